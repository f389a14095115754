/* How a table or figure is to look on a page. No number depends on it. */
#pragma once

#include "core/model/settings.h"

/* A name that LaTeX is to print with one of the author's macros. */
typedef struct NameMacro {
	const char *name, *macro;
} NameMacro;

typedef VEC(NameMacro) NameMacros;

/* Zeroed, it is the default. */
typedef struct Print {
	PaperId paper;
	WidthChoice width;
	double width_pt;
	const char *caption, *label; /* NULL for fuzzstat's own */
	NameMacros macros;
	bool bare; /* a tabular without its float */
	bool has_decimals;
	int decimals, panels;
	AxisLabels axis_labels;
	LegendPlace legend;
} Print;

/* It borrows nothing from the settings. */
Print print_of(Arena *arena, const Settings *settings);
