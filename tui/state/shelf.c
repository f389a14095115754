#include "tui/state/shelf.h"

#include "core/present/arrange.h"
#include "tui/state/screen_table.h"

enum { MOST_PRODUCTS = 48, MOST_ROWS_PREVIEWED = 60 };

static void make_listing(Product *product, Analysis *analysis, Error *error)
{
	Order order = product->order;
	Table *table = table_new(&product->arena, order.listing->title, order.listing->title, analysis->settings->alpha);
	if (!order.listing->build(table, analysis, order.target, order.bug, error))
		return;
	table_format(table);
	table_trim_counts(table);
	table_prepare_search(table);
	product->table = table;
}

/* LaTeX is previewed as the table that it will print. */
static void make_preview(Product *product, Analysis *analysis, Error *error)
{
	Order order = product->order;
	Table *table = table_build(&product->arena, order.table, analysis, error);
	if (!table)
		return;
	VEC_EACH (column, table->columns)
		if (column->type != COLUMN_SPARK)
			VEC_PUSH(&product->arena, product->column_keys, column->key);
	table = order_arrange(table, order, analysis, error);
	if (!table)
		return;
	Buffer out = {0};
	table->rows.count = MIN(table->rows.count, MOST_ROWS_PREVIEWED);
	table->findings.count = 0;
	(order.table_format->write == write_latex_table ? write_text_table : order.table_format->write)(
	    &out, table, (TableStyle){order.glyphs});
	product->preview = buffer_finish(&out, &product->arena);
}

static void make(Job *job, Snapshot *snapshot)
{
	Product *product = (Product *)job;
	Error error = {""};
	product->data = data_hold(snapshot->data);
	if (product->order.figure)
		product->figure = order_figure(&product->arena, product->order, snapshot->analysis, &error);
	else if (product->order.listing)
		make_listing(product, snapshot->analysis, &error);
	else if (product->order.table_format)
		make_preview(product, snapshot->analysis, &error);
	else
		product->table = screen_table(&product->arena, product->order, snapshot->analysis, &error);
	if (!product->table && !product->figure && !product->preview)
		product->problem = arena_string(&product->arena, error.message);
}

static void release(Job *job)
{
	Product *product = (Product *)job;
	data_release(product->data);
	arena_free(&product->arena);
	free(product);
}

static Product *product_new(Order order)
{
	Product *product = NEW(Product, 1);
	Arena *arena = &product->arena;
	product->job = (Job){make, release, order_key(arena, order)};
	product->order = order_copy(arena, order);
	product->kin = order_key(arena, (Order){.table = order.table,
	                                        .table_format = order.table_format ? table_formats : NULL,
	                                        .listing = order.listing,
	                                        .figure = order.figure,
	                                        .target = order.target,
	                                        .bug = order.bug,
	                                        .trial = order.figure == &trial_figure_spec ? order.trial : NULL});
	return product;
}

static Product *find(const Shelf *shelf, const Product *like)
{
	Product *kin = NULL;
	VEC_EACH (product, shelf->products) {
		if (text_equal((*product)->job.key, like->job.key))
			return *product;
		kin = text_equal((*product)->kin, like->kin) ? *product : kin;
	}
	return kin;
}

Result shelf_get(Shelf *shelf, Order order)
{
	Product *wanted = product_new(order), *found = find(shelf, wanted);
	bool current = found && text_equal(found->job.key, wanted->job.key) && found->serial == shelf->serial;
	bool needless = current && found->generation == shelf->generation;
	VEC_EACH (job, shelf->wanted)
		needless |= text_equal((*job)->key, wanted->job.key);
	if (needless)
		release(&wanted->job);
	else
		VEC_PUSH(NULL, shelf->wanted, &wanted->job);
	if (found)
		found->last_frame = shelf->frame;
	else
		*(order.figure ? &shelf->lacks_figure : &shelf->lacks_table) = true;
	return (Result){found, found && !current};
}

bool shelf_refuses(const Shelf *shelf, const TableSpec *spec)
{
	VEC_EACH (entry, shelf->products) {
		const Product *product = *entry;
		if (product->order.table == spec && !product->order.table_format && product->problem)
			return true;
	}
	return false;
}

static bool is_essential(const Product *product)
{
	return !product->order.table_format &&
	       (product->order.table == &overview_spec || product->order.table == table_named("trials"));
}

bool shelf_has_essentials(Shelf *shelf)
{
	size_t count = 0;
	VEC_EACH (product, shelf->products)
		count += is_essential(*product);
	if (count < 2) {
		shelf_get(shelf, (Order){.table = &overview_spec});
		shelf_get(shelf, (Order){.table = table_named("trials")});
	}
	return count == 2;
}

void shelf_begin_frame(Shelf *shelf)
{
	VEC_EACH (job, shelf->wanted)
		release(*job);
	shelf->wanted.count = 0;
	shelf->frame++;
	shelf->lacks_table = shelf->lacks_figure = false;
}

/* What is off the screen goes once it is out of date, and figures also when there are many. */
void shelf_end_frame(Shelf *shelf, Worker *worker)
{
	size_t kept = 0, count = shelf->products.count;
	VEC_EACH (entry, shelf->products) {
		Product *product = *entry;
		bool spare = product->generation != shelf->generation || (count > MOST_PRODUCTS && !product->table);
		if (spare && product->last_frame != shelf->frame && !is_essential(product))
			release(&product->job);
		else
			shelf->products.at[kept++] = product;
	}
	shelf->products.count = kept;
	worker_want(worker, shelf->wanted);
	shelf->wanted.count = 0;
}

const Product *shelf_receive(Shelf *shelf, Job *job)
{
	Product *product = (Product *)job;
	product->id = ++shelf->last_id;
	product->serial = shelf->snapshot_serial;
	product->generation = shelf->generation;
	size_t kept = 0;
	VEC_EACH (entry, shelf->products) {
		Product *old = *entry;
		if (!text_equal(old->job.key, job->key)) {
			shelf->products.at[kept++] = old;
		} else if (old->generation == product->generation) {
			release(job);
			return old;
		} else {
			if (old->table && product->table)
				product->changes = table_mark_changes(product->table, old->table);
			release(&old->job);
		}
	}
	shelf->products.count = kept;
	VEC_PUSH(NULL, shelf->products, product);
	return product;
}

void shelf_free(Shelf *shelf)
{
	shelf_begin_frame(shelf);
	VEC_EACH (product, shelf->products)
		release(&(*product)->job);
	free(shelf->products.at);
	free(shelf->wanted.at);
}
