/* Figures in a scene. */
#pragma once

#include "tui/state/scene.h"
#include "tui/state/shelf.h"

/* Returns where its data are drawn. */
Rect lay_panel(Scene *scene, Rect area, const Panel *panel);
/* A copy for a pane whose title names it already. */
const Panel *untitled(Scene *scene, const Panel *panel);
/* Takes the lines that it needs, `most` at most, off the bottom of the area. */
void lay_legend(Scene *scene, Rect *area, const Figure *figure, int most);
/* All panels in a grid with the legend under it, as far as there is room; dimmed if it is stale. It may be absent. */
void lay_figure(Scene *scene, Rect area, Result result);
