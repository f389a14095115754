/* The views. A new one is a row in views.c, and a file here unless it is a table with a figure. */
#pragma once

#include "tui/workbench/results.h"

typedef struct Page {
	const char *table;  /* NULL for the overview */
	const char *figure; /* of the selected row; may be NULL */
} Page;

enum { MOST_PAGES = 8 };

typedef void ViewPainter(Workbench *bench, Canvas *canvas, Rect area);

typedef struct View {
	const char *title;
	ViewPainter *draw;
	Page pages[MOST_PAGES];
	size_t page_count;
	const char *keys; /* those that the bottom bar names, the most useful first */
} View;

extern const View views[VIEW_COUNT];
ViewPainter draw_overview, draw_target, draw_trials, draw_trial, draw_checks, draw_table_view;

/* Empty in the Target view, which shows all of a target's rows. */
const char *current_filter(const Workbench *bench);
/* A single trial's view shares its tab and its place with Trials. */
ViewId current_tab(const Workbench *bench);
Place *current_place(Workbench *bench);
const Page *current_page(Workbench *bench);
const TableSpec *current_spec(Workbench *bench);
/* The rows on the screen, filtered and sorted. */
Result current_rows(Workbench *bench);
/* NULL if there is none. */
const Row *selected_row(Workbench *bench);
void select_row(Workbench *bench, long index);
/* NULL unless a trial is selected. */
const Member *selected_member(Workbench *bench);
/* It keeps to the selected target and config where the new view has a row for them. */
void open_view(Workbench *bench, ViewId view);
/* To the next page of the view, or in the Target view to the next target. */
void turn_page(Workbench *bench, int step);
