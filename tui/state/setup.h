/* What the command line says to the workbench, beside the study. */
#pragma once

#include "themes/glyphs.h"
#include "workspace/say.h"

typedef struct WorkbenchSetup {
	const char *study_path, *filter, *theme; /* each may be NULL */
	Glyphs glyphs;
	Tolerance tolerance;
	int jobs;
	bool glyphs_chosen, watches, standalone, takes_mouse;
} WorkbenchSetup;
