/* From a key or a click to a request, and from that to whoever handles it: a dialog, the view, or the workbench. */
#pragma once

#include "tui/state/state.h"

/* A click is looked up in the workbench's scene. */
void dispatch_input(Workbench *bench, Input input);
/* Past any dialog. */
void dispatch_request(Workbench *bench, Request request);
