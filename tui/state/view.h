/* A view is a table of operations. A new one is a file in views/ and a row in views.c. */
#pragma once

#include "core/analysis/comparison.h"
#include "tui/state/state.h"

typedef struct Page {
	const char *table;      /* NULL for the overview */
	const char *figure;     /* of the selected row; may be NULL */
	const Listing *listing; /* is shown in place of the table, which is then only what is exported */
	/* For a table that is too slow to be built only to see whether it can be; may be NULL. */
	bool (*applies)(const Analysis *analysis);
	bool shows_one_panel; /* of its figure: the first */
} Page;

enum { MOST_PAGES = 9, MOST_IN_BAR = 10 };

typedef struct View {
	ViewId id, tab;
	const char *title, *short_title;
	Page pages[MOST_PAGES];
	size_t page_count;
	RequestId bar[MOST_IN_BAR]; /* the most useful first */
	const char *hidden_columns;
	const char *lesser_columns; /* they give way to the curves */
	bool ignores_filter;
	bool wraps; /* the last column of a row that needs a look goes on in further lines */

	void (*lay_out)(Workbench *bench, Scene *scene, Rect area);
	/* These may be NULL. */
	/* The room to the right of a row, or with no row of the header. */
	void (*lay_margin)(Workbench *bench, Scene *scene, Rect area, const Row *row);
	bool (*has_tab)(const Workbench *bench);       /* its key works anyway */
	bool (*has_content)(const Analysis *analysis); /* else its tab is dimmed */
	bool (*shows)(const Workbench *bench, const Row *row);
	/* Returns what is left to do: the request itself, another, or none. */
	Request (*handle)(Workbench *bench, Request request);
	/* The figure on the screen, where that is what one would export, and not the table. */
	Order (*exported)(Workbench *bench);
} View;

static inline char view_key(ViewId id)
{
	return (char)(id == VIEW_TREND ? 'H' : '0' + (id + 1) % 10);
}

static inline const char *page_name(const Page *page)
{
	return page->listing ? page->listing->title : page->table;
}

/* For has_content and applies. */
static inline bool has_results(const Analysis *analysis)
{
	return analysis->metrics.count && analysis_check_metrics(analysis, NULL);
}

static inline bool has_comparisons(const Analysis *analysis)
{
	return has_results(analysis) && analysis->pairs.at[0].config;
}
