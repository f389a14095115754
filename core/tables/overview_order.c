#include "core/tables/overview_order.h"

#include "core/present/arrange.h"

/* So many keep the order of their names. */
enum { FEW_PAIRS = 2, FEW_TARGETS = 8 };

/* Over all targets, or on some. */
typedef enum Urgency { URGENCY_LOSS, URGENCY_SOME_LOSS, URGENCY_GAIN, URGENCY_SOME_GAIN, URGENCY_NONE } Urgency;

typedef struct PairNews {
	size_t pair;
	Urgency urgency;
	double size; /* of the change that makes it so */
} PairNews;

static Urgency urgency_of(const Row *row)
{
	if (!row->claim || !verdict_has_side(row->claim->verdict))
		return URGENCY_NONE;
	if (row->claim->verdict == VERDICT_WORSE || row->claim->verdict == VERDICT_LOWER)
		return row->is_total ? URGENCY_LOSS : URGENCY_SOME_LOSS;
	return row->is_total ? URGENCY_GAIN : URGENCY_SOME_GAIN;
}

static int by_urgency(const void *a, const void *b)
{
	const PairNews *first = a, *second = b;
	if (first->urgency != second->urgency)
		return ORDER(first->urgency, second->urgency);
	return first->size != second->size ? ORDER(second->size, first->size) : ORDER(first->pair, second->pair);
}

static void rank_pairs(Table *table, size_t count)
{
	PairNews *news = NEW(PairNews, count);
	size_t *places = NEW(size_t, count);
	for (size_t i = 0; i < count; i++)
		news[i] = (PairNews){i, URGENCY_NONE};
	VEC_EACH (row, table->rows) {
		if (urgency_of(row) == URGENCY_NONE)
			continue;
		PairNews own = {row->claim->outcome.pair, urgency_of(row), known_or(fabs(row->claim->change_pct), INFINITY)};
		if (by_urgency(&own, &news[own.pair]) < 0)
			news[own.pair] = own;
	}
	if (count > FEW_PAIRS)
		sort_items(news, count, sizeof *news, by_urgency);
	for (size_t i = 0; i < count; i++)
		places[news[i].pair] = i;
	VEC_EACH (row, table->rows) {
		row->rank = row->claim ? (double)places[row->claim->outcome.pair] : -1;
		row->needs_a_look = row->claim && news[(size_t)row->rank].urgency != URGENCY_NONE;
	}
	free(places);
	free(news);
}

void overview_order(Table *table, const Analysis *analysis)
{
	rank_pairs(table, analysis->pairs.count);
	const Row *rows = table->rows.at;
	size_t count = table->rows.count;
	RowKey *keys = NEW(RowKey, count);
	for (size_t first = 0, end = 0; first < count; first = end) {
		Urgency urgency = URGENCY_NONE;
		for (; end < count && text_equal(rows[end].target, rows[first].target); end++)
			urgency = MIN(urgency, urgency_of(&rows[end]));
		if (rows[first].is_total || analysis->scopes.count <= FEW_TARGETS)
			urgency = URGENCY_LOSS;
		/* Chosen pairs stay under their own baselines. */
		for (size_t i = first; i < end; i++) {
			double within = analysis->baseline || rows[i].is_total ? rows[i].rank + 1 : (double)(i - first);
			keys[i] = (RowKey){
			    ((double)urgency * (double)count + (double)first) * (double)(count + analysis->pairs.count) + within,
			    "", i, 1};
		}
	}
	table_sort_by_keys(table, keys);
	free(keys);
}
