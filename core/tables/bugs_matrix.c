/* The time to bug for a paper: bugs down, configs across. */
#include "core/present/arrange.h"
#include "core/tables/tables.h"

/* Each config has a time and, if it is compared, a speed-up. */
typedef struct Lane {
	const char *config;
	size_t column;
	bool compared;
	double found, time_sum, times, log_speedup_sum, speedups;
} Lane;

typedef VEC(Lane) LaneList;

static LaneList add_columns(Table *matrix, const Table *data, const Analysis *analysis)
{
	const Column names[] = {
	    {"target", "target", COLUMN_LABEL, ESSENTIAL},
	    {"bug", "bug", COLUMN_NAME, table_column(data, "bug")->priority == ESSENTIAL ? ESSENTIAL : DATA_ONLY}};
	TABLE_COLUMNS(matrix, names);
	LaneList lanes = {0};
	VEC_EACH (config, analysis->configs) {
		Lane lane = {.column = matrix->columns.count};
		VEC_EACH (row, data->rows)
			if (text_equal(row->config, *config)) {
				lane.config = row->config;
				lane.compared |= known(row_entry(data, row, "speedup")->number);
			}
		if (!lane.config)
			continue;
		const Column pair[] = {{"", "time", COLUMN_SECONDS, ESSENTIAL, lane.config},
		                       {"", "×", COLUMN_FIXED, ESSENTIAL, lane.config}};
		table_add_columns(matrix, pair, lane.compared ? 2 : 1);
		VEC_PUSH(data->arena, lanes, lane);
	}
	return lanes;
}

static void fill_lane(Row *line, Lane *lane, const Table *data, const Row *row)
{
	double found = row_entry(data, row, "found")->number, trials = row_entry(data, row, "n")->number;
	Entry *time = &line->entries[lane->column];
	if (known(time->number))
		return;
	*time = *row_entry(data, row, "mean_s");
	if (found == 0)
		time->shown = trials > 0 ? "–" : "";
	else if (found < trials)
		time->mark = arena_printf(data->arena, "%.0f/%.0f", found, trials);
	lane->found += found > 0;
	if (!lane->compared)
		return;
	Verdict verdict = verdict_named(row_entry(data, row, "verdict")->text);
	time[1] = *row_entry(data, row, "speedup");
	time[1].mark = verdict == VERDICT_BETTER ? "▲" : verdict == VERDICT_WORSE ? "▼" : NULL;
}

/* Marks the quickest, and adds the line to the averages if someone found the bug and every config has a time. */
static void close_line(Row *line, LaneList lanes)
{
	double quickest = INFINITY, sum = 0;
	VEC_EACH (lane, lanes) {
		const Entry *time = &line->entries[lane->column];
		quickest = time->tone == TONE_QUIET ? quickest : fmin(quickest, time->number);
		sum += time->number;
	}
	VEC_EACH (lane, lanes) {
		Entry *time = &line->entries[lane->column];
		time->strong = lanes.count > 1 && time->number == quickest;
		if (!isfinite(quickest + sum))
			continue;
		lane->time_sum += time->number;
		lane->times++;
		if (lane->compared && time[1].number > 0) {
			lane->log_speedup_sum += log(time[1].number);
			lane->speedups++;
		}
	}
}

static void add_totals(Table *matrix, LaneList lanes, bool labelled)
{
	Row *found = table_add_row(matrix, labelled ? "bugs found" : "found", NULL);
	found->is_total = true;
	VEC_EACH (lane, lanes)
		found->entries[lane->column].shown = number_round(matrix->arena, lane->found);
	Row *average = table_add_row(matrix, "average", NULL);
	average->is_total = true;
	VEC_EACH (lane, lanes) {
		average->entries[lane->column].number = lane->time_sum / lane->times;
		if (lane->compared)
			average->entries[lane->column + 1].number = exp(lane->log_speedup_sum / lane->speedups);
	}
}

Table *shape_bugs(const Table *data, const Analysis *analysis)
{
	Table *matrix = table_like(data);
	LaneList lanes = add_columns(matrix, data, analysis);
	VEC_EACH (row, data->rows) {
		size_t place = matrix->rows.count;
		while (place && !(text_equal(matrix->rows.at[place - 1].target, row->target) &&
		                  text_equal(matrix->rows.at[place - 1].bug, row->bug)))
			place--;
		Row *line = place ? &matrix->rows.at[place - 1] : table_add_row(matrix, row->target, NULL);
		line->bug = line->entries[1].text = row->bug;
		VEC_EACH (lane, lanes)
			if (text_equal(lane->config, row->config))
				fill_lane(line, lane, data, row);
	}
	VEC_EACH (line, matrix->rows)
		close_line(line, lanes);
	add_totals(matrix, lanes, matrix->columns.at[1].priority == ESSENTIAL);
	matrix->method = arena_printf(data->arena,
	                              "%s Cells give the mean time, the quickest in bold, and the speed-up (×); – means "
	                              "never, a fraction is the share of trials that found it, "
	                              "and ▲ and ▼ mark significance. The average is the mean of the times and the "
	                              "geometric mean of the speed-ups, over the rows with a find that all configs have.",
	                              data->method);
	if (table_caveats(data) & BIT(CAVEAT_CANNOT_REJECT))
		table_add_note(
		    matrix,
		    "With so few trials, not even complete separation would be significant in some or all of these tests.");
	table_format(matrix);
	return matrix;
}
