/* The current rows, and under them the page's figure of the selected one. */
#pragma once

#include "tui/widgets/list.h"

/* It has no figure where the page or the selection has none. */
Order selected_figure(Workbench *bench);
/* Without `by_default` the figure shows only where there is plenty of room. */
void lay_list_and_plot(Workbench *bench, Scene *scene, Rect area, bool by_default);
