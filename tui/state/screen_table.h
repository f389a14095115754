/* A table as the screen shows it. Its words count the rows that it has, and no others. */
#pragma once

#include "workspace/order.h"

/* Of the first metric alone, unless one correction spans several. NULL when the data cannot support it. */
Table *screen_table(Arena *arena, Order order, Analysis *analysis, Error *error);
