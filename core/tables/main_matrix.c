/* The main table as papers print it: targets down, configs across, and totals below. */
#include "config.h"

#include "core/analysis/bugs.h"
#include "core/claims/effects.h"
#include "core/present/method.h"
#include "core/tables/ablation.h"
#include "core/tables/tables.h"

enum { FIRST_LANE = 2 };

typedef struct Matrix {
	Pivot pivot;
	const Analysis *analysis;
	bool of_bugs, by_mean;
	bool has_bold, has_marks, has_off_scale, has_gaps; /* for the legend */
} Matrix;

static const char *key_of_cell(const Matrix *matrix, const char *cell)
{
	NameList cells = matrix->analysis->settings->cells;
	if (text_among(cell, "center time"))
		return matrix->by_mean ? "mean" : "median";
	if (text_equal(cell, "spread"))
		return names_find(cells, "mean") >= 0 || (matrix->by_mean && names_find(cells, "median") < 0) ? "sd" : "iqr";
	if (text_equal(cell, "change"))
		return matrix->of_bugs ? "speedup" : "change_pct";
	return text_equal(cell, "p") ? "p_adj" : cell;
}

static void add_lanes(Matrix *matrix, const char *config, const char *baseline, const char *cells)
{
	VEC_EACH (cell, matrix->analysis->settings->cells) {
		const char *key = key_of_cell(matrix, *cell);
		bool repeated = false;
		VEC_EACH (lane, matrix->pivot.lanes)
			repeated |= lane->config == config && lane->baseline == baseline && text_equal(lane->key, key);
		if (repeated || !text_among(*cell, cells))
			continue;
		Column column = *table_column(matrix->pivot.data, key);
		const char *title = text_equal(key, "speedup") ? "×" : column.title;
		if (baseline && !matrix->analysis->baseline)
			title = arena_printf(matrix->pivot.table->arena, "%s vs. %s", title, baseline);
		pivot_add_lane(&matrix->pivot, (Lane){config, baseline, key},
		               (Column){"", title, column.type, ESSENTIAL, config});
	}
}

static void add_config(Matrix *matrix, const char *config)
{
	size_t first = matrix->pivot.lanes.count, pairs = 0;
	bool marks = names_find(matrix->analysis->settings->cells, "mark") >= 0;
	VEC_EACH (pair, matrix->analysis->pairs)
		pairs += text_equal(pair->config, config);
	add_lanes(matrix, config, NULL, "center median mean time spread n");
	size_t own = matrix->pivot.lanes.count;
	VEC_EACH (pair, matrix->analysis->pairs) {
		if (!text_equal(pair->config, config))
			continue;
		size_t before = matrix->pivot.lanes.count;
		add_lanes(matrix, config, pair->baseline, "change a12 p");
		if (matrix->pivot.lanes.count > before) {
			matrix->pivot.lanes.at[before].marked = marks;
		} else if (pairs == 1 && own > first) {
			matrix->pivot.lanes.at[first].marked = marks;
		} else {
			/* Marks and totals against several baselines need a column each. */
			pivot_add_lane(&matrix->pivot, (Lane){config, pair->baseline, "verdict", marks},
			               (Column){"", arena_printf(matrix->pivot.table->arena, "vs. %s", pair->baseline),
			                        COLUMN_FIXED, ESSENTIAL, config});
		}
	}
}

static Entry entry_of(Matrix *matrix, const Lane *lane, const Row *row)
{
	Arena *arena = matrix->pivot.table->arena;
	Entry entry = *row_entry(matrix->pivot.data, row, lane->key);
	double found = row_entry(matrix->pivot.data, row, "found")->number,
	       trials = row_entry(matrix->pivot.data, row, "n")->number;
	matrix->has_off_scale |= entry.mark != NULL;
	matrix->has_bold |= entry.strong;
	if (text_equal(lane->key, "verdict"))
		entry = (Entry){"", NAN, ""};
	if (found == 0 && text_among(lane->key, "median mean iqr sd"))
		entry = (Entry){"", NAN, ""};
	if (!*entry.shown && !lane->baseline && (trials > 0 || !matrix->of_bugs)) {
		entry.shown = "–";
		matrix->has_gaps = true;
	}
	if (found > 0 && found < trials && text_among(lane->key, "median mean"))
		entry.mark = arena_printf(arena, "%.0f/%.0f", found, trials);
	const char *mark = lane->marked && row->claim ? verdict_mark(row->claim->verdict) : NULL;
	if (mark) {
		entry.mark = arena_printf(arena, "%s%s", entry.mark ? entry.mark : "", mark);
		entry.tone = verdict_tone(row->claim->verdict);
	}
	matrix->has_marks |= lane->marked;
	return entry;
}

static void add_lines(Matrix *matrix)
{
	Pivot *pivot = &matrix->pivot;
	pivot_fill(pivot);
	for (size_t line = 0; line < pivot->sources.count; line++)
		for (size_t i = 0; i < pivot->lanes.count; i++)
			if (pivot->sources.at[line][i])
				pivot_entries(pivot, line)[i] = entry_of(matrix, &pivot->lanes.at[i], pivot->sources.at[line][i]);
}

/* A footer's entry for the config of a row of the data; it shows nothing where there is none. */
typedef Entry FooterEntry(const Matrix *matrix, const Row *row);

static const char *shown(const Matrix *matrix, const Row *row, const char *key)
{
	return row_entry(matrix->pivot.data, row, key)->shown;
}

static Entry change_footer(const Matrix *matrix, const Row *row)
{
	Entry entry = *row_entry(matrix->pivot.data, row, matrix->of_bugs ? "overall_speedup" : "overall_change_pct");
	if (matrix->has_marks && *entry.shown)
		entry.mark = verdict_mark(verdict_named(row_entry(matrix->pivot.data, row, "overall_verdict")->text));
	return entry;
}

static Entry interval_footer(const Matrix *matrix, const Row *row)
{
	const char *low = shown(matrix, row, "overall_low"), *high = shown(matrix, row, "overall_high");
	return (Entry){"", NAN,
	               *low ? arena_printf(matrix->pivot.table->arena, "[%.*s, %.*s]", (int)strcspn(low, "%"), low,
	                                   (int)strcspn(high, "%"), high)
	                    : ""};
}

static Entry tally_footer(const Matrix *matrix, const Row *row)
{
	const char *wins = shown(matrix, row, "wins");
	return (Entry){"", NAN,
	               *wins ? arena_printf(matrix->pivot.table->arena, "%s/%s/%s", wins, shown(matrix, row, "ties"),
	                                    shown(matrix, row, "losses"))
	                     : ""};
}

static Entry rank_footer(const Matrix *matrix, const Row *row)
{
	return *row_entry(matrix->pivot.data, row, "mean_rank");
}

/* Its column of changes if it has one, else the last of its pair, or of its config. */
static bool takes_footer(const Matrix *matrix, const Lane *lane, bool of_pair)
{
	bool ends_config = lane == &VEC_LAST(matrix->pivot.lanes) || lane[1].config != lane->config;
	VEC_EACH (other, matrix->pivot.lanes)
		if (of_pair && other->config == lane->config && other->baseline == lane->baseline &&
		    text_among(other->key, "change_pct speedup"))
			return other == lane;
	return ends_config || (of_pair && lane->baseline && lane[1].baseline != lane->baseline);
}

/* False if there is none to show. */
static bool add_footer(Matrix *matrix, const char *title, FooterEntry *footer, bool of_pair)
{
	Table *table = matrix->pivot.table;
	Entry *entries = pivot_add_total(&matrix->pivot, title);
	bool filled = false;
	VEC_EACH (lane, matrix->pivot.lanes) {
		bool alone = lane == &VEC_LAST(matrix->pivot.lanes) || lane[1].config != lane->config;
		if (!takes_footer(matrix, lane, of_pair))
			continue;
		VEC_EACH (other, matrix->pivot.lanes)
			alone &= !of_pair || other->config != lane->config || !other->baseline || other->baseline == lane->baseline;
		Entry *entry = &entries[lane - matrix->pivot.lanes.at];
		for (size_t i = 0; i < matrix->pivot.data->rows.count && !(entry->shown && *entry->shown); i++)
			if (lane_has(lane, &matrix->pivot.data->rows.at[i]))
				*entry = footer(matrix, &matrix->pivot.data->rows.at[i]);
		entry->spans = alone && entry->shown && *entry->shown;
		filled |= entry->shown && *entry->shown;
	}
	table->rows.count -= !filled;
	return filled;
}

static void add_footers(Matrix *matrix, Buffer *legend)
{
	Arena *arena = matrix->pivot.table->arena;
	VEC_EACH (footer, matrix->analysis->settings->footers) {
		if (text_equal(*footer, "change") && add_footer(matrix, "overall", change_footer, true)) {
			buffer_add(legend, matrix->of_bugs ? " Overall is the geometric mean over the bugs that both sides found"
			                                   : " Overall is the geometric mean over the targets with a test");
			if (add_footer(matrix, arena_printf(arena, "%g%% CI", 100 * (1 - matrix->pivot.table->alpha)),
			               interval_footer, true))
				buffer_add(legend, ", with Student's interval");
			buffer_add(legend, matrix->has_marks && !matrix->of_bugs
			                       ? "; its mark is from a stratified rank test of these targets."
			                       : ".");
		}
		if (text_equal(*footer, "wins") && add_footer(matrix, "win/tie/loss", tally_footer, true))
			buffer_add(legend, " A tie is a test that shows neither side to be ahead.");
		if (text_equal(*footer, "rank") && !add_footer(matrix, "mean rank", rank_footer, false) &&
		    settings_given(matrix->analysis->settings, SETTING_FOOTERS, NULL))
			buffer_add(legend, matrix->of_bugs ? " Times to bugs are not ranked."
			                                   : " A mean rank needs two targets that all configs have.");
	}
}

static void add_legend(const Matrix *matrix, Buffer *legend, bool is_ablation)
{
	bool sided = matrix->of_bugs || metrics[matrix->analysis->metrics.at[0]].direction != NO_BETTER_SIDE;
	if (matrix->has_marks)
		buffer_printf(legend, " ▲ and ▼ mark significantly %s.", sided ? "better and worse" : "higher and lower");
	if (matrix->has_bold)
		buffer_printf(legend, " Bold is the best, unless it is significantly worse than another%s.",
		              matrix->of_bugs ? ", found the bug less often or ran less long" : "");
	if (matrix->of_bugs)
		buffer_add(legend, " A fraction is the share of trials that found the bug, and × the speed-up.");
	if (matrix->has_gaps)
		buffer_add(legend, matrix->of_bugs ? " – means that too few found it." : " – means that no trial has a value.");
	if (matrix->has_off_scale)
		buffer_printf(legend, " * counts in another unit or on another scale than the rest of its %s.",
		              is_ablation ? "column" : "row");
}

/* One column to a config needs no second line of titles. */
static void lift_lone_titles(const Matrix *matrix, Buffer *legend)
{
	VEC_EACH (lane, matrix->pivot.lanes)
		if (!text_equal(lane->key, matrix->pivot.lanes.at->key) || (lane->baseline && !matrix->analysis->baseline))
			return;
	if (matrix->pivot.lanes.count)
		buffer_printf(legend, " Cells give the %s.",
		              table_column(matrix->pivot.data, matrix->pivot.lanes.at->key)->title);
	EACH (column, matrix->pivot.table->columns.at + FIRST_LANE, matrix->pivot.lanes.count)
		*column = (Column){"", column->heading, column->type, ESSENTIAL};
}

Table *shape_main(const Table *data, const Analysis *analysis)
{
	Matrix matrix = {pivot_new(data, data->columns.at, FIRST_LANE), analysis, .of_bugs = main_is_of_bugs(analysis)};
	matrix.by_mean = matrix.of_bugs ? !bugs_by_median(analysis->settings) : analysis->settings->center == CENTER_MEAN;
	Table *table = matrix.pivot.table;
	table_column(table, "bug")->type = COLUMN_NAME;
	NameList configs = pivot_configs(&matrix.pivot, analysis);
	VEC_EACH (config, configs)
		add_config(&matrix, *config);
	add_lines(&matrix);
	bool is_ablation = analysis->baseline && analysis_has_factors(analysis);
	Buffer legend = {0};
	buffer_add(&legend, data->method);
	lift_lone_titles(&matrix, &legend);
	add_legend(&matrix, &legend, is_ablation);
	if (table->rows.count > 1)
		add_footers(&matrix, &legend);
	table->method = buffer_finish(&legend, data->arena);
	pivot_finish(&matrix.pivot);
	return is_ablation ? pivot_as_ablation(&matrix.pivot, analysis) : table;
}
