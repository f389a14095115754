/* The time to bug for a paper: bugs down, configs across. */
#include "core/analysis/bugs.h"
#include "core/present/arrange.h"
#include "core/present/name_order.h"
#include "core/tables/tables.h"

/* A config's times, or its speed-ups over one baseline. Lane i fills column i + FIRST_LANE. */
typedef struct BugLane {
	const char *config;
	const char *baseline; /* NULL for the times */
	double found, sum;    /* of the times, or of the speed-ups' logarithms */
} BugLane;

enum { FIRST_LANE = 2 };

typedef struct BugMatrix {
	Table *table;
	const Table *data;
	const char *time_key;
	VEC(BugLane) lanes;
	size_t configs, averaged;
	NameList unshared; /* targets that the totals leave out */
} BugMatrix;

static double number_of(const BugMatrix *matrix, const Row *row, const char *key)
{
	return row_entry(matrix->data, row, key)->number;
}

static bool lane_has(const BugMatrix *matrix, const BugLane *lane, const Row *row)
{
	return text_equal(row->config, lane->config) &&
	       (!lane->baseline || (text_equal(row_entry(matrix->data, row, "baseline")->text, lane->baseline) &&
	                            known(number_of(matrix, row, "compared_s"))));
}

static void add_lane(BugMatrix *matrix, BugLane lane, const char *title)
{
	VEC_EACH (row, matrix->data->rows)
		if (lane_has(matrix, &lane, row)) {
			table_add_columns(
			    matrix->table,
			    &(Column){"", title, lane.baseline ? COLUMN_FIXED : COLUMN_SECONDS, ESSENTIAL, row->config}, 1);
			VEC_PUSH(matrix->table->arena, matrix->lanes, lane);
			matrix->configs += !lane.baseline;
			return;
		}
}

static void add_columns(BugMatrix *matrix, const Analysis *analysis)
{
	const Column names[FIRST_LANE] = {
	    {"target", "target", COLUMN_LABEL, ESSENTIAL},
	    {"bug", "bug", COLUMN_NAME, table_column(matrix->data, "bug")->priority == ESSENTIAL ? ESSENTIAL : DATA_ONLY}};
	TABLE_COLUMNS(matrix->table, names);
	NameList ordered = ordered_configs(matrix->table->arena, analysis);
	VEC_EACH (config, ordered) {
		add_lane(matrix, (BugLane){.config = *config}, "time");
		VEC_EACH (pair, analysis->pairs)
			if (text_equal(pair->config, *config))
				add_lane(matrix, (BugLane){.config = *config, .baseline = pair->baseline},
				         analysis->baseline ? "×" : arena_printf(matrix->table->arena, "× %s", pair->baseline));
	}
}

static Entry time_entry(const BugMatrix *matrix, const Row *row)
{
	double found = number_of(matrix, row, "found"), trials = number_of(matrix, row, "n");
	Entry time = *row_entry(matrix->data, row, matrix->time_key);
	if (found == 0 || !known(time.number))
		time.shown = trials > 0 ? "–" : "";
	if (found > 0 && found < trials)
		time.mark = arena_printf(matrix->table->arena, "%.0f/%.0f", found, trials);
	return time;
}

static Entry speedup_entry(const BugMatrix *matrix, const Row *row)
{
	Verdict verdict = verdict_named(row_entry(matrix->data, row, "verdict")->text);
	Entry speedup = *row_entry(matrix->data, row, "speedup");
	speedup.mark = verdict == VERDICT_BETTER ? "▲" : verdict == VERDICT_WORSE ? "▼" : NULL;
	if (!*speedup.shown) {
		speedup.number = NAN;
		speedup.shown = speedup.mark ? "–" : "";
	}
	return speedup;
}

static double share_found(const BugMatrix *matrix, const Row *row)
{
	return number_of(matrix, row, "found") / number_of(matrix, row, "n");
}

/* `sources` has each lane's row of the data, or NULL. A quick time is no merit if it comes of fewer finds or a shorter
 * run. */
static void mark_quickest(const BugMatrix *matrix, Entry *entries, const Row *const *sources)
{
	Extent times = no_extent(), shares = no_extent(), horizons = no_extent();
	size_t ran = 0;
	for (size_t i = 0; i < matrix->lanes.count; i++)
		if (sources[i] && !matrix->lanes.at[i].baseline) {
			ran++;
			extent_add(&times, entries[i].number);
			extent_add(&shares, share_found(matrix, sources[i]));
			extent_add(&horizons, number_of(matrix, sources[i], "horizon_s"));
		}
	for (size_t i = 0; i < matrix->lanes.count; i++)
		if (sources[i] && !matrix->lanes.at[i].baseline)
			entries[i].strong = ran > 1 && shares.high > 0 && entries[i].number == times.low &&
			                    share_found(matrix, sources[i]) == shares.high &&
			                    number_of(matrix, sources[i], "horizon_s") == horizons.high;
}

static void add_to_totals(BugMatrix *matrix, const char *target, const Entry *entries, const Row *const *sources)
{
	Extent horizons = no_extent();
	size_t ran = 0;
	bool complete = true;
	for (size_t i = 0; i < matrix->lanes.count; i++) {
		bool is_time = !matrix->lanes.at[i].baseline;
		complete &= sources[i] && number_of(matrix, sources[i], "found") > 0 &&
		            (is_time ? known(entries[i].number) : entries[i].number > 0);
		if (is_time && sources[i] && number_of(matrix, sources[i], "n") > 0) {
			ran++;
			extent_add(&horizons, number_of(matrix, sources[i], "horizon_s"));
		}
	}
	if (ran < matrix->configs) {
		if (names_find(matrix->unshared, target) < 0)
			VEC_PUSH(matrix->table->arena, matrix->unshared, target);
		return;
	}
	complete &= horizons.low == horizons.high;
	matrix->averaged += complete;
	for (size_t i = 0; i < matrix->lanes.count; i++) {
		BugLane *lane = &matrix->lanes.at[i];
		lane->found += sources[i] && number_of(matrix, sources[i], "found") > 0;
		if (complete)
			lane->sum += lane->baseline ? log(entries[i].number) : entries[i].number;
	}
}

/* For each row of the data, the next one about its bug, or 0. --sort may have put that anywhere after it. */
static const size_t *link_rows(const Table *data)
{
	size_t *next = ARENA_NEW(data->arena, size_t, data->rows.count);
	Map later = {0};
	Buffer key = {0};
	for (size_t i = data->rows.count; i-- > 0;) {
		Row *row = &data->rows.at[i];
		buffer_cut(&key, 0);
		buffer_append(&key, row->target, strlen(row->target) + 1);
		buffer_add(&key, row->bug);
		MapEntry *entry = map_entry(&later, span_of_buffer(&key));
		next[i] = entry->value ? (size_t)((Row *)entry->value - data->rows.at) : 0;
		entry->value = row;
	}
	buffer_free(&key);
	map_free(&later);
	return next;
}

/* From the first row of the data that is about its bug. */
static void add_line(BugMatrix *matrix, const Row *first, const size_t *next, bool *taken)
{
	const Table *data = matrix->data;
	Row *line = table_add_row(matrix->table, first->target, NULL);
	line->bug = line->entries[1].text = first->bug;
	Entry *entries = line->entries + FIRST_LANE;
	const Row **sources = ARENA_NEW(data->arena, const Row *, matrix->lanes.count);
	for (const Row *row = first, *following; row; row = following) {
		size_t place = (size_t)(row - data->rows.at);
		following = next[place] ? &data->rows.at[next[place]] : NULL;
		taken[place] = true;
		for (size_t i = 0; i < matrix->lanes.count; i++)
			if (lane_has(matrix, &matrix->lanes.at[i], row)) {
				sources[i] = row;
				entries[i] = matrix->lanes.at[i].baseline ? speedup_entry(matrix, row) : time_entry(matrix, row);
			}
	}
	mark_quickest(matrix, entries, sources);
	add_to_totals(matrix, first->target, entries, sources);
}

static void add_totals(const BugMatrix *matrix)
{
	Table *table = matrix->table;
	size_t lines_shared = 0;
	VEC_EACH (line, table->rows)
		lines_shared += names_find(matrix->unshared, line->target) < 0;
	if (matrix->unshared.count)
		table_add_note(table, "The totals leave out the targets that not every config ran: %s.",
		               names_in_words(table->arena, matrix->unshared, 30));
	if (!lines_shared)
		return;
	Row *found = table_add_row(table, table->columns.at[1].priority == ESSENTIAL ? "bugs found" : "found", NULL);
	found->is_total = true;
	for (size_t i = 0; i < matrix->lanes.count; i++)
		if (!matrix->lanes.at[i].baseline)
			found->entries[FIRST_LANE + i].shown = number_round(table->arena, matrix->lanes.at[i].found);
	if (!matrix->averaged)
		return;
	Row *average = table_add_row(table, "average", NULL);
	average->is_total = true;
	for (size_t i = 0; i < matrix->lanes.count; i++) {
		double mean = matrix->lanes.at[i].sum / (double)matrix->averaged;
		average->entries[FIRST_LANE + i].number = matrix->lanes.at[i].baseline ? exp(mean) : mean;
	}
}

Table *shape_bugs(const Table *data, const Analysis *analysis)
{
	bool by_median = bugs_by_median(analysis->settings);
	BugMatrix matrix = {.table = table_like(data), .data = data, .time_key = by_median ? "median_s" : "mean_s"};
	add_columns(&matrix, analysis);
	const size_t *next = link_rows(data);
	bool *taken = ARENA_NEW(data->arena, bool, data->rows.count);
	for (size_t i = 0; i < data->rows.count; i++)
		if (!taken[i])
			add_line(&matrix, &data->rows.at[i], next, taken);
	add_totals(&matrix);
	matrix.table->method = arena_printf(
	    data->arena,
	    "%s Cells give the %s time, and the speed-up (×) where both sides found the bug. Bold marks the quickest, "
	    "unless "
	    "another found it more often or ran longer; – means %s, a fraction is the share of trials that found it, and ▲ "
	    "and ▼ mark "
	    "significance. The average is the mean of the times and the geometric mean of the speed-ups, over the %zu "
	    "row%s in which every config has a time at one horizon.",
	    data->method, by_median ? "median" : "mean", by_median ? "that under half found it" : "never", matrix.averaged,
	    plural(matrix.averaged));
	if (table_caveats(data) & BIT(CAVEAT_CANNOT_REJECT))
		table_add_note(
		    matrix.table,
		    "With so few trials, not even complete separation would be significant in some or all of these tests.");
	table_format(matrix.table);
	return matrix.table;
}
