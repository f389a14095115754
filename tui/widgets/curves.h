/* The curves of the workbench's target, with a cursor that reads them off and a zoom. */
#pragma once

#include "tui/state/rows.h"

Order curves_order(const Workbench *bench);
/* `selected` may be NULL. */
void lay_curves(Workbench *bench, Scene *scene, Rect area, Result result, const Row *selected);
/* Takes the requests of the cursor and the zoom, and passes on the rest. */
Request curves_handle(Workbench *bench, Request request);
