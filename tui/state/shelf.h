/* The tables and figures that the worker has made for the screen. An old one stands in until its successor comes. */
#pragma once

#include "core/present/changes.h"
#include "workspace/order.h"
#include "workspace/worker.h"

typedef struct Product {
	Job job;
	Arena arena;
	Order order;
	const char *kin; /* equal for products that can stand in for each other */
	Data *data;      /* which its rows point into */

	/* By the order: a table of the first metric, a figure, or with a format a table's first lines. */
	Table *table;
	const Figure *figure;
	const char *preview;
	NameList column_keys; /* beside a preview */
	const char *problem;  /* why there is none */

	Changes changes; /* since the table that it replaced */
	unsigned id, serial, generation, last_frame;
} Product;

typedef struct Shelf {
	VEC(Product *) products;
	JobList wanted;
	unsigned serial;          /* of the latest wish */
	unsigned snapshot_serial; /* of the wish that the latest snapshot answers */
	unsigned generation;      /* counts snapshots, of which --watch gives many for one wish */
	unsigned frame, last_id;
	bool lacks_table, lacks_figure; /* of this frame, even an old one */
} Shelf;

typedef struct Result {
	const Product *product; /* NULL until the first has come */
	bool stale;
} Result;

/* Notes the order as wanted, unless the shelf has it from the latest snapshot. */
Result shelf_get(Shelf *shelf, Order order);
/* Whether that table could not be built when it was last tried. */
bool shelf_refuses(const Shelf *shelf, const TableSpec *spec);
/* Between these two, all that the screen needs is asked for. */
void shelf_begin_frame(Shelf *shelf);
void shelf_end_frame(Shelf *shelf, Worker *worker);
/* Takes a finished job over. */
const Product *shelf_receive(Shelf *shelf, Job *job);
/* Whether it has the tables that keys act on. It always keeps some version of them. */
bool shelf_has_essentials(Shelf *shelf);
void shelf_free(Shelf *shelf);

static inline const Table *result_table(Result result)
{
	return result.product ? result.product->table : NULL;
}

static inline const Figure *result_figure(Result result)
{
	return result.product ? result.product->figure : NULL;
}
