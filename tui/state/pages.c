#include "tui/state/pages.h"

#include "tui/state/rows.h"

/* Its table, where only building that tells whether the page applies. */
static const TableSpec *table_to_try(const Page *page)
{
	const TableSpec *spec = page->table && !page->listing && !page->applies ? table_named(page->table) : NULL;
	return spec && !spec->applies ? spec : NULL;
}

bool page_may_apply(const Workbench *bench, const Page *page)
{
	if (!page->table)
		return true;
	const TableSpec *spec = table_named(page->table);
	const Analysis *analysis = bench_analysis(bench);
	return spec && (!spec->applies || spec->applies(analysis)) && (!page->applies || page->applies(analysis));
}

bool page_is_listed(const Workbench *bench, const Page *page)
{
	const TableSpec *spec = table_to_try(page);
	return page_may_apply(bench, page) && !(spec && shelf_refuses(&bench->shelf, spec));
}

void pages_probe(Workbench *bench)
{
	bool lacks_table = bench->shelf.lacks_table;
	EACH (page, bench->view->pages, bench->view->page_count)
		if (bench->view->page_count > 1 && table_to_try(page))
			shelf_get(&bench->shelf, (Order){.table = table_to_try(page)});
	/* No key waits for these. */
	bench->shelf.lacks_table = lacks_table;
}

size_t page_beside(Workbench *bench, bool to_the_left)
{
	size_t count = bench->listing->page_count, current = current_place(bench)->page;
	for (size_t step = 1; step < count; step++) {
		size_t page = (current + (to_the_left ? count - step : step)) % count;
		if (page_is_listed(bench, &bench->listing->pages[page]))
			return page;
	}
	return current;
}

static void set_page(Place *place, size_t page)
{
	if (page == place->page)
		return;
	place->page = page;
	place->cursor = place->top = 0;
	buffer_cut(&place->sort, 0);
	buffer_cut(&place->row_key, 0);
	place->product_id = 0;
}

void pages_settle(Workbench *bench)
{
	const View *view = bench->listing;
	Place *place = current_place(bench);
	if (place->page_is_chosen)
		return;
	for (size_t page = 0; page < view->page_count; page++)
		if (page_is_listed(bench, &view->pages[page])) {
			set_page(place, page);
			return;
		}
}

void page_choose(Place *place, size_t page)
{
	set_page(place, page);
	place->page_is_chosen = true;
}
