/* A preset stands for the conventions of another tool. Only its row in preset.c knows which. */
#pragma once

#include "core/stats/mann_whitney.h"

typedef enum PresetId { PRESET_NONE, PRESET_SMITE, PRESET_COUNT } PresetId;

/* In the order of the ids. */
#define PRESET_NAMES "none smite"

typedef struct Preset {
	const char *family; /* the default of --family; NULL for the usual one */
	bool has_own_test;
	TestChoice test;        /* where --test is not given */
	bool ends_at_last_row;  /* whatever a trial's totals or command line say */
	bool has_no_guards;     /* a verdict rests on the U test alone */
	bool has_no_short;      /* the horizon is never past the earliest end */
	int grid_points;        /* if above 0, coverage is interpolated, and its area summed over so many times */
	bool rate_as_written;   /* execs/s is the fuzzer's own figure */
	bool has_script_files;  /* the summary's CSV has the script's columns, and a report has its files */
	const char *disclosure; /* for the methods; NULL for none */
} Preset;

extern const Preset presets[PRESET_COUNT];
