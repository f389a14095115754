/* One table or figure as someone wants it, in words that any snapshot can answer. */
#pragma once

#include "core/figures/figures.h"
#include "exporters/figure/figure_format.h"
#include "exporters/table/table_format.h"
#include "workspace/listing.h"

/* It has a table or a figure. What it does not need is NULL or 0. */
typedef struct Order {
	const TableSpec *table;
	const char *sort, *filter;
	const char *columns; /* in place of the study's; empty for all */
	const TableFormat *table_format;

	const FigureSpec *figure;
	const char *target, *bug, *trial;
	Interval stretch;
	double cursor;
	const FigureFormat *figure_format;

	Glyphs glyphs;
	bool standalone;
	const Listing *listing; /* for the screen, in place of the table; `bug` is then a file */
} Order;

Order order_copy(Arena *arena, Order order);
const char *order_name(Order order);
/* Equal for orders that ask for the same. */
const char *order_key(Arena *arena, Order order);

/* These are NULL or false when the data cannot support the order. */
Figure *order_figure(Arena *arena, Order order, Analysis *analysis, Error *error);
/* Gives a table that is built already its filter, order and columns. */
Table *order_arrange(Table *table, Order order, const Analysis *analysis, Error *error);
/* In its format, as the command line gives it. */
bool order_write(Buffer *out, Order order, Analysis *analysis, Error *error);
