/* The whole screen: the title, the tabs, the banners and the bar around a view, and the dialogs over it. */
#pragma once

#include "tui/state/state.h"

/* Makes the workbench's scene anew, and notes on its shelf what that still lacks. */
void lay_screen(Workbench *bench, Rect area);
