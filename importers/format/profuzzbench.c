/* ProFuzzBench: a run's cov_over_time.csv, and results.csv for many. Each kind of coverage is a measurement. */
#include "importers/format/table_reader.h"

enum { TIME, SUBJECT, FUZZER, RUN, KIND, VALUE, RESULTS_COLUMNS };
static const char *const results_keys[RESULTS_COLUMNS] = {"time", "subject", "fuzzer", "run", "cov_type", "cov"};

static const struct Kind {
	const char *name;
	Unit unit;
} kinds[] = {{"b_abs", UNIT_BRANCHES}, {"l_abs", UNIT_LINES}, {"b_per", UNIT_PERCENT}, {"l_per", UNIT_PERCENT}};

static const struct Kind *kind_named(Span name)
{
	EACH (kind, kinds, COUNT_OF(kinds))
		if (span_among(name, kind->name))
			return kind;
	return NULL;
}

static void add_value(TableReader *table, Parse *parse, const Span *label, const struct Kind *kind, Span time,
                      Span value)
{
	static const Key like[] = {{"fuzzer", NULL, ROLE_CONFIG, FORCE_DEFINES},
	                           {"subject", NULL, ROLE_TARGET, FORCE_DEFINES},
	                           {"run", NULL, ROLE_TRIAL, FORCE_DEFINES}};
	Draft *draft =
	    series_set_draft(&table->set, parse, (Keys){like, label ? COUNT_OF(like) : 0}, label, span_of(kind->name));
	Sighting row = sighting_at(NAN);
	if (!draft)
		return;
	/* Papers report branches, unless --column edges= names another kind. */
	const char *chosen = settings_given(parse->settings, SETTING_COLUMN, "edges");
	const struct Kind *wanted = chosen ? kind_named(span_of(chosen)) : NULL;
	parse->used.columns |= wanted ? 1U << ROLE_COVERAGE : 0;
	draft->record.preference = kind == (wanted ? wanted : kinds) ? PREFER_REPORTED : PREFER_NONE;
	draft->record.neutral = true;
	draft->timing = TIMING_FILE_DATES;
	draft->record.unit = kind->unit;
	draft->rule = RULE_STEP;
	if (read_number(table->sheet.style, parse, time, &row.time_s) &&
	    read_number(table->sheet.style, parse, value, &row.value[QUANTITY_COVERAGE]) &&
	    known(row.time_s + row.value[QUANTITY_COVERAGE]))
		draft_add_row(draft, &row, parse->line);
}

static size_t filled_width(Cells cells)
{
	while (cells.count && !cells.at[cells.count - 1].length)
		cells.count--;
	return cells.count;
}

static bool is_run_header(Cells cells, const void *unused)
{
	(void)unused;
	return filled_width(cells) == 1 + COUNT_OF(kinds) && cells_find(cells, "time") >= 0 &&
	       cells_find(cells, "b_abs") >= 0 && cells_find(cells, "l_abs") >= 0;
}

static void read_run_row(void *state, Parse *parse, Cells cells)
{
	TableReader *table = state;
	if (is_run_header(cells, NULL)) {
		table->width = filled_width(cells);
		table->column[TIME] = cells_find(cells, "time");
		for (size_t i = 0; i < COUNT_OF(kinds); i++)
			table->column[1 + i] = cells_find(cells, kinds[i].name);
	} else if (table->width && table_row_fits(table, parse, cells, table->width)) {
		for (size_t i = 0; i < COUNT_OF(kinds); i++)
			add_value(table, parse, NULL, &kinds[i], cell_at(cells, table->column[TIME]),
			          cell_at(cells, table->column[1 + i]));
	}
}

static Bid bid_run(const Preview *preview)
{
	return sheet_find_header(preview->head, is_run_header, NULL) ? BID_CERTAIN : BID_NONE;
}

static void start_run(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_run_header, NULL), read_run_row, state);
}

static bool is_results_header(Cells cells)
{
	EACH (key, results_keys, RESULTS_COLUMNS)
		if (cells_find(cells, *key) < 0)
			return false;
	return true;
}

/* A file that was begun in append mode has no header. */
static bool begins_results(Cells cells, const void *unused)
{
	(void)unused;
	return is_results_header(cells) ||
	       (filled_width(cells) == RESULTS_COLUMNS && kind_named(cells.at[KIND]) && cells_find(cells, "time") < 0);
}

static void read_results_row(void *state, Parse *parse, Cells cells)
{
	TableReader *table = state;
	int *column = table->column;
	const struct Kind *kind = kind_named(cell_at(cells, column[KIND]));
	if (kind && table_row_fits(table, parse, cells, table->width)) {
		const Span label[ID_ROLES] = {cell_at(cells, column[FUZZER]), cell_at(cells, column[SUBJECT]),
		                              cell_at(cells, column[RUN])};
		add_value(table, parse, label, kind, cell_at(cells, column[TIME]), cell_at(cells, column[VALUE]));
	} else if (is_results_header(cells)) {
		table_take_header(table, parse, cells);
		for (int i = 0; i < RESULTS_COLUMNS; i++)
			column[i] = cells_find(cells, results_keys[i]);
	} else if (!kind && table->set.drafts.count) {
		parse_complain(parse, "the row's cov_type is none of b_abs, l_abs, b_per and l_per");
	}
}

static Bid bid_results(const Preview *preview)
{
	return sheet_find_header(preview->head, begins_results, NULL) ? BID_CERTAIN : BID_NONE;
}

static void start_results(void *state, Parse *parse, Span head)
{
	TableReader *table = state;
	sheet_start(state, parse, head, sheet_find_header(head, begins_results, NULL), read_results_row, state);
	table->width = RESULTS_COLUMNS;
	for (int i = 0; i < RESULTS_COLUMNS; i++)
		table->column[i] = i;
}

const Format profuzzbench_run_format = {.name = "profuzzbench",
                                        .own_name = "cov_over_time.csv",
                                        .kind = KIND_PART,
                                        .feeds = FEED_LINES,
                                        .state_size = sizeof(TableReader),
                                        .bid = bid_run,
                                        .start = start_run,
                                        .feed = sheet_feed,
                                        .finish = table_finish,
                                        .release = table_release};
const Format profuzzbench_results_format = {.name = "profuzzbench",
                                            .kind = KIND_RESULTS,
                                            .feeds = FEED_LINES,
                                            .state_size = sizeof(TableReader),
                                            .bid = bid_results,
                                            .start = start_results,
                                            .feed = sheet_feed,
                                            .finish = table_finish,
                                            .release = table_release};
