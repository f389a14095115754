/* The time to bug for a paper: a lane for each config's times, and one for its speed-ups over each baseline. */
#include "core/analysis/bugs.h"
#include "core/tables/pivot.h"
#include "core/tables/tables.h"

typedef struct BugMatrix {
	Pivot pivot;
	double *found, *sums; /* for each lane; the sums are of the times, or of the speed-ups' logarithms */
	size_t configs, averaged;
	NameList unshared; /* targets that the totals leave out */
} BugMatrix;

static double number_of(const Pivot *pivot, const Row *row, const char *key)
{
	return row_entry(pivot->data, row, key)->number;
}

static bool is_shown(const Pivot *pivot, const Lane *lane, const Row *row)
{
	return row && lane_has(lane, row) && (!lane->baseline || known(number_of(pivot, row, "compared_s")));
}

static void add_lanes(BugMatrix *matrix, const Analysis *analysis)
{
	Pivot *pivot = &matrix->pivot;
	NameList configs = pivot_configs(pivot, analysis);
	matrix->configs = configs.count;
	VEC_EACH (config, configs) {
		pivot_add_lane(pivot, (Lane){*config, NULL, bugs_by_median(analysis->settings) ? "median_s" : "mean_s"},
		               (Column){"", "time", COLUMN_SECONDS, ESSENTIAL, *config});
		VEC_EACH (pair, analysis->pairs) {
			Lane lane = {*config, pair->baseline, "speedup"};
			bool is_filled = false;
			if (text_equal(pair->config, *config))
				VEC_EACH (row, pivot->data->rows)
					is_filled = is_filled || is_shown(pivot, &lane, row);
			if (is_filled)
				pivot_add_lane(
				    pivot, lane,
				    (Column){"", analysis->baseline ? "×" : arena_printf(pivot->table->arena, "× %s", pair->baseline),
				             COLUMN_FIXED, ESSENTIAL, *config});
		}
	}
}

static void dress_time(const Pivot *pivot, const Row *row, Entry *time)
{
	double found = number_of(pivot, row, "found"), trials = number_of(pivot, row, "n");
	if (found == 0 || !known(time->number))
		time->shown = trials > 0 ? "–" : "";
	if (found > 0 && found < trials)
		time->mark = arena_printf(pivot->table->arena, "%.0f/%.0f", found, trials);
}

static void dress_speedup(const Row *row, Entry *speedup)
{
	speedup->mark = verdict_mark(row->claim->verdict);
	if (!*speedup->shown) {
		speedup->number = NAN;
		speedup->shown = speedup->mark ? "–" : "";
	}
}

static double share_found(const Pivot *pivot, const Row *row)
{
	return number_of(pivot, row, "found") / number_of(pivot, row, "n");
}

/* A quick time is no merit if it comes of fewer finds or a shorter run. */
static void mark_quickest(const Pivot *pivot, Entry *entries, const Row *const *sources)
{
	Extent times = no_extent(), shares = no_extent(), horizons = no_extent();
	size_t ran = 0;
	for (size_t i = 0; i < pivot->lanes.count; i++)
		if (sources[i] && !pivot->lanes.at[i].baseline) {
			ran++;
			extent_add(&times, entries[i].number);
			extent_add(&shares, share_found(pivot, sources[i]));
			extent_add(&horizons, number_of(pivot, sources[i], "horizon_s"));
		}
	for (size_t i = 0; i < pivot->lanes.count; i++)
		if (sources[i] && !pivot->lanes.at[i].baseline)
			entries[i].strong = ran > 1 && shares.high > 0 && entries[i].number == times.low &&
			                    share_found(pivot, sources[i]) == shares.high &&
			                    number_of(pivot, sources[i], "horizon_s") == horizons.high;
}

static void add_to_totals(BugMatrix *matrix, const char *target, const Entry *entries, const Row *const *sources)
{
	const Pivot *pivot = &matrix->pivot;
	Extent horizons = no_extent();
	size_t ran = 0;
	bool complete = true;
	for (size_t i = 0; i < pivot->lanes.count; i++) {
		bool is_time = !pivot->lanes.at[i].baseline;
		complete &= sources[i] && number_of(pivot, sources[i], "found") > 0 &&
		            (is_time ? known(entries[i].number) : entries[i].number > 0);
		if (is_time && sources[i] && number_of(pivot, sources[i], "n") > 0) {
			ran++;
			extent_add(&horizons, number_of(pivot, sources[i], "horizon_s"));
		}
	}
	if (ran < matrix->configs) {
		if (names_find(matrix->unshared, target) < 0)
			VEC_PUSH(pivot->table->arena, matrix->unshared, target);
		return;
	}
	complete &= horizons.low == horizons.high;
	matrix->averaged += complete;
	for (size_t i = 0; i < pivot->lanes.count; i++) {

		matrix->found[i] += sources[i] && number_of(pivot, sources[i], "found") > 0;
		if (complete)
			matrix->sums[i] += pivot->lanes.at[i].baseline ? log(entries[i].number) : entries[i].number;
	}
}

static void dress_line(BugMatrix *matrix, size_t line)
{
	const Pivot *pivot = &matrix->pivot;
	const Row **sources = pivot->sources.at[line];
	Entry *entries = pivot_entries(pivot, line);
	for (size_t i = 0; i < pivot->lanes.count; i++)
		if (!is_shown(pivot, &pivot->lanes.at[i], sources[i])) {
			sources[i] = NULL;
			entries[i] = (Entry){"", NAN};
		} else if (pivot->lanes.at[i].baseline) {
			dress_speedup(sources[i], &entries[i]);
		} else {
			dress_time(pivot, sources[i], &entries[i]);
		}
	mark_quickest(pivot, entries, sources);
	add_to_totals(matrix, pivot->table->rows.at[line].target, entries, sources);
}

static void add_totals(BugMatrix *matrix)
{
	Pivot *pivot = &matrix->pivot;
	Table *table = pivot->table;
	size_t lines_shared = 0;
	VEC_EACH (line, table->rows)
		lines_shared += names_find(matrix->unshared, line->target) < 0;
	if (matrix->unshared.count)
		table_add_note(table, "The totals leave out the targets that not every config ran: %s.",
		               names_in_words(table->arena, matrix->unshared, 30));
	if (!lines_shared)
		return;
	Entry *found = pivot_add_total(pivot, table->columns.at[1].priority == ESSENTIAL ? "bugs found" : "found");
	for (size_t i = 0; i < pivot->lanes.count; i++)
		if (!pivot->lanes.at[i].baseline)
			found[i].shown = number_round(table->arena, matrix->found[i]);
	if (!matrix->averaged)
		return;
	Entry *averages = pivot_add_total(pivot, "average");
	for (size_t i = 0; i < pivot->lanes.count; i++) {
		double mean = matrix->sums[i] / (double)matrix->averaged;
		averages[i].number = pivot->lanes.at[i].baseline ? exp(mean) : mean;
	}
}

Table *shape_bugs(const Table *data, const Analysis *analysis)
{
	const Column labels[] = {
	    {"target", "target", COLUMN_LABEL, ESSENTIAL},
	    {"bug", "bug", COLUMN_NAME, table_column(data, "bug")->priority == ESSENTIAL ? ESSENTIAL : DATA_ONLY}};
	bool by_median = bugs_by_median(analysis->settings);
	BugMatrix matrix = {pivot_new(data, labels, COUNT_OF(labels))};
	add_lanes(&matrix, analysis);
	pivot_fill(&matrix.pivot);
	matrix.found = ARENA_NEW(data->arena, double, matrix.pivot.lanes.count);
	matrix.sums = ARENA_NEW(data->arena, double, matrix.pivot.lanes.count);
	for (size_t line = 0; line < matrix.pivot.sources.count; line++)
		dress_line(&matrix, line);
	add_totals(&matrix);
	matrix.pivot.table->method = arena_printf(
	    data->arena,
	    "%s Cells give the %s time, and the speed-up (×) where both sides found the bug. Bold marks the quickest, "
	    "unless "
	    "another found it more often or ran longer; – means %s, a fraction is the share of trials that found it, and ▲ "
	    "and ▼ mark "
	    "significance. The average is the mean of the times and the geometric mean of the speed-ups, over the %zu "
	    "row%s in which every config has a time at one horizon.",
	    data->method, by_median ? "median" : "mean", by_median ? "that under half found it" : "never", matrix.averaged,
	    plural(matrix.averaged));
	return pivot_finish(&matrix.pivot);
}
