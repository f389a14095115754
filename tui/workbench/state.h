/* All that the workbench knows. */
#pragma once

#include "core/tables/tables.h"
#include "tui/cli/options.h"
#include "tui/workbench/loader.h"
#include "tui/workbench/store.h"
#include "tui/workbench/terminal.h"

typedef enum ViewId {
	VIEW_OVERVIEW,
	VIEW_TARGET,
	VIEW_TRIALS,
	VIEW_GROUPS,
	VIEW_BUGS,
	VIEW_RANKING,
	VIEW_CHECKS,
	VIEW_MORE,
	VIEW_TRIAL, /* has no tab: it opens from Trials */
	VIEW_COUNT,
} ViewId;

/* Where the user is in a view. */
typedef struct Place {
	size_t page, cursor, top;
	int visible_rows;
	Buffer sort;       /* as --sort takes it */
	Buffer row_key;    /* of the selected row, to find it again in a new table */
	const Table *rows; /* as shown; NULL until they are arranged again */
} Place;

typedef struct Decision {
	Study *before, *after;
} Decision;

typedef struct Workbench {
	const Options *options;
	Glyphs glyphs;
	const char *theme_name;

	Study *study;
	Store store;
	VEC(Decision) decisions;
	MetricList listed_metrics; /* those that were asked for; m puts one in front of them */

	Data *data; /* NULL until the sources are read, like the analysis */
	Loader *loader;
	Analysis *analysis;
	RankCache cache;
	Arena derived; /* what is made from the analysis, and goes with it */
	Map made;      /* tables and figures in it, by name */
	VEC(struct TableJob *) jobs;

	ViewId view, came_from;
	Place places[VIEW_COUNT];
	Buffer target; /* of the Target view */
	Buffer filter;
	bool plots_toggled;
	struct Dialog *dialog;
	Buffer message; /* until the next key */
	Ink message_ink;
	Buffer unsaved; /* why the last decision is not on disk */
	bool leaving;
} Workbench;

void workbench_say(Workbench *bench, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

static inline void buffer_set(Buffer *buffer, const char *text)
{
	buffer_cut(buffer, 0);
	buffer_add(buffer, text ? text : "");
}
