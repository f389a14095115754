/* All that the workbench knows. */
#pragma once

#include "exporters/table/cell_table.h"
#include "tui/state/companion.h"
#include "tui/state/scene.h"
#include "tui/state/setup.h"
#include "tui/state/shelf.h"

typedef enum ViewId {
	VIEW_OVERVIEW,
	VIEW_TARGET,
	VIEW_TRIALS,
	VIEW_GROUPS,
	VIEW_BUGS,
	VIEW_RANKING,
	VIEW_CHECKS,
	VIEW_MORE,
	VIEW_CODE,
	VIEW_LIVE,
	VIEW_TREND,
	/* These have no tab: Enter leads to them. */
	VIEW_CELL,
	VIEW_TRIAL,
	VIEW_CRASH,
	VIEW_FUNCTIONS,
	VIEW_SOURCE,
	VIEW_CHECK,
	VIEW_COUNT,
} ViewId;

enum { TAB_COUNT = VIEW_CELL };

/* Where the user is in a view. */
typedef struct Place {
	size_t page, cursor, top;
	bool page_is_chosen;
	size_t left; /* the grid's first column */
	int visible_rows;
	Buffer sort;      /* as --sort takes it */
	long sorted_pair; /* the grid's column that this applies to */
	Buffer row_key;   /* of the selected row, to find it again in a new table */

	/* All rows of the view, and the columns that fit them, which so stay put while a filter is typed. */
	Arena arena;
	const Table *all_rows;
	unsigned product_id; /* 0 once they must be chosen again */
	CellLayout columns;
	int columns_room;

	/* Those rows as they are shown. */
	Table *rows;
	Error filter_problem;
	bool is_arranged;
} Place;

typedef struct Decision {
	Study *before, *after;
} Decision;

/* The study and how it came about. */
typedef struct History {
	Study *study;    /* as it is wished; the worker may not have seen it yet */
	Study *accepted; /* the last that the worker found sound */
	VEC(Decision) decisions;
	size_t done;               /* those after it were undone */
	size_t accepted_done;      /* the same, when that study was accepted */
	Study *stored;             /* from an earlier session, while that is on offer */
	bool resuming, sets_aside; /* it was taken, and is not yet found sound; it was declined */
	Buffer unsaved;            /* why the last decision is not on disk */
	Buffer deed;               /* the last decision in words, until its effect is told */
	Buffer aside;              /* to be said with it */
} History;

typedef struct TrialName {
	const char *id, *id_as_read;
} TrialName;

typedef VEC(TrialName) TrialNames;

typedef struct Workbench {
	WorkbenchSetup setup;
	Companion *companion; /* may be NULL */
	Glyphs glyphs;
	Buffer theme_name;

	Worker *worker;
	History history;
	Settings *lens;            /* laid over the study while the sides of a change are compared; else NULL */
	MetricList listed_metrics; /* those that were asked for; m puts one in front of them */
	Snapshot *snapshot;        /* NULL until the sources are read */
	Shelf shelf;

	const struct View *view;
	const struct View *listing; /* whose rows it shows: itself, except for one trial */
	ViewId home;                /* the first view, from which q quits */
	VEC(ViewId) trail;          /* where Esc goes back to */
	Place places[VIEW_COUNT];
	Buffer target, config; /* of the Target view, and of one cell's trials */
	Buffer file;           /* of the views of functions and of source; or the check that is open */
	Buffer filter;
	VEC(Interval) zooms; /* of the curves, the one in force last */
	double curve_cursor;
	Rect dragged_area; /* of the curves, while the button is down in them */
	int dragged_from_x;
	Map marked;         /* the ids of trials; one that is marked has a value */
	Arena choice_arena; /* holds `chosen` */
	TrialNames chosen;  /* the trials that the open question is about */
	bool plots_toggled, grid_toggled, shows_grid, shows_gaps;

	Scene scene;
	struct Dialog *dialog;
	Buffer message; /* until the next key */
	Ink message_ink;
	Buffer failure; /* of the last errand that failed */
	bool leaving;
} Workbench;

/* Returns whether the ink is not that of an error, so that a request can end with it. */
bool workbench_say(Workbench *bench, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* Does what a request asks for. False if that failed; a dialog then stays open. */
typedef bool Performer(Workbench *bench, Request request);

static inline const Analysis *bench_analysis(const Workbench *bench)
{
	return bench->snapshot->analysis;
}

static inline const Campaign *bench_campaign(const Workbench *bench)
{
	return bench->snapshot->data->campaign;
}

static inline const Settings *bench_settings(const Workbench *bench)
{
	return bench->history.study->settings;
}

static inline void buffer_set(Buffer *buffer, const char *text)
{
	buffer_cut(buffer, 0);
	buffer_add(buffer, text ? text : "");
}
