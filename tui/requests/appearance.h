/* The theme and the glyphs. */
#pragma once

#include "tui/state/state.h"

/* By the options, else as last chosen, else the defaults. False for a theme that the options name and that is bad. */
bool appearance_begin(Workbench *bench, Error *error);

Performer use_theme, next_theme, next_glyphs, repaint;
