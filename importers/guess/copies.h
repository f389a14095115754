/* Files that repeat others: backups, stray copies, and a campaign's own bundle or tarball within it. */
#pragma once

#include "core/base/map.h"
#include "importers/format/input_file.h"

/* Why each copy is one, by its path. Equal trials that lie side by side are no copies, and are flagged later. */
Map find_copies(Arena *arena, FileList all);
