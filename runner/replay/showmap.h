/* Edges over time, from afl-showmap. */
#pragma once

#include "runner/replay/binary.h"
#include "runner/replay/queue.h"
#include "runner/replay/replay.h"

/* False unless afl-showmap can be found. */
bool showmap_check(Error *error);
/* Sets each input's fate. The curve, on the heap, is empty if none ran; without times it is one point with no x. */
bool showmap_replay(const Binary *binary, InputList inputs, double end_s, const ReplayOptions *options,
                    PointList *curve, Error *error);
