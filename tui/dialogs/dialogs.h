/* The dialogs that serve one purpose. */
#pragma once

#include "tui/dialogs/dialog.h"

Dialog *help_dialog_new(void);
Dialog *settings_dialog_new(void);
Dialog *readings_dialog_new(void);
/* Offers the decisions that were stored for these sources. */
Dialog *resume_dialog_new(void);
/* Asks whether a run is to go on. */
Dialog *farewell_dialog_new(void);
