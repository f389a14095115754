/* The rows behind a paper's main table: each config on each target or bug, with its totals over all of them. */
#include "config.h"

#include "core/analysis/bugs.h"
#include "core/analysis/ranking.h"
#include "core/claims/overall.h"
#include "core/present/center_interval.h"
#include "core/present/design_words.h"
#include "core/present/left_out.h"
#include "core/present/method.h"
#include "core/tables/ablation.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"bug", "bug", COLUMN_LABEL, ESSENTIAL},
    {"baseline", "baseline", COLUMN_NAME, USEFUL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"unit", "unit", COLUMN_NAME},
    {"n", "n", COLUMN_NUMBER, USEFUL},
    {"found", "found", COLUMN_NUMBER, USEFUL},
    {"median", "median", COLUMN_NUMBER, ESSENTIAL},
    {"mean", "mean", COLUMN_NUMBER, USEFUL},
    {"iqr", "IQR", COLUMN_NUMBER, USEFUL},
    {"sd", "SD", COLUMN_NUMBER},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
    {"speedup", "speed-up", COLUMN_FIXED, ESSENTIAL},
    {"a12", "Â12", COLUMN_FIXED, IMPORTANT},
    {"p_adj", "p adj", COLUMN_P, IMPORTANT},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"caveats", "caveats", COLUMN_CAVEATS, OPTIONAL},
    {"best", "best", COLUMN_NAME},
    {"overall_change_pct", "change", COLUMN_CHANGE, DATA_ONLY, "overall"},
    {"overall_speedup", "speed-up", COLUMN_FIXED, DATA_ONLY, "overall"},
    {"overall_low", "low", COLUMN_CHANGE, DATA_ONLY, "overall"},
    {"overall_high", "high", COLUMN_CHANGE, DATA_ONLY, "overall"},
    {"overall_verdict", "verdict", COLUMN_VERDICT, DATA_ONLY, "overall"},
    {"wins", "wins", COLUMN_NUMBER, DATA_ONLY, "overall"},
    {"ties", "ties", COLUMN_NUMBER, DATA_ONLY, "overall"},
    {"losses", "losses", COLUMN_NUMBER, DATA_ONLY, "overall"},
    {"mean_rank", "mean rank", COLUMN_FIXED, DATA_ONLY, "overall"},
};

/* What a config brings to the choice of the best. */
typedef struct Contender {
	const char *config;
	double merit; /* higher is better; unknown for one that is out of the running */
	bool beaten;
} Contender;

typedef VEC(Contender) Contenders;

bool main_is_of_bugs(const Analysis *analysis)
{
	return names_find(analysis->settings->cells, "time") >= 0 ||
	       (!analysis->has_metric[METRIC_FINAL] && analysis_has_bugs(analysis) &&
	        !metrics_asked_for(analysis->settings));
}

/* The first that the cells show decides what is best. */
static Center shown_center(const Settings *settings, Center otherwise)
{
	VEC_EACH (cell, settings->cells)
		if (text_among(*cell, "median mean center time"))
			return text_equal(*cell, "mean") ? CENTER_MEAN : text_equal(*cell, "median") ? CENTER_MEDIAN : otherwise;
	return otherwise;
}

/* Where all are level, none is best. */
static void mark_best(Table *table, size_t first_row, Contenders contenders, Center center)
{
	Extent merits = no_extent();
	VEC_EACH (contender, contenders)
		extent_add(&merits, contender->merit);
	for (Row *row = table->rows.at + first_row; row <= &VEC_LAST(table->rows); row++) {
		bool best = false;
		VEC_EACH (contender, contenders)
			best |= text_equal(contender->config, row->config) && contender->merit == merits.high &&
			        merits.low < merits.high && !contender->beaten;
		row_entry(table, row, "best")->text = best ? "yes" : "no";
		row_entry(table, row, center == CENTER_MEAN ? "mean" : "median")->strong = best;
	}
}

static void put_tally(const Table *table, Row *row, size_t wins, size_t ties, size_t losses)
{
	*row_entry(table, row, "wins") = (Entry){"", (double)wins, .is_count = true};
	*row_entry(table, row, "ties") = (Entry){"", (double)ties, .is_count = true};
	*row_entry(table, row, "losses") = (Entry){"", (double)losses, .is_count = true};
}

static bool is_of_pair(const Row *row, const char *config, const char *baseline)
{
	return row->claim && text_equal(row->config, config) && text_equal(row->claim->baseline, baseline);
}

static void add_side(Table *table, const Comparison *comparison, const Side *side)
{
	MetricId metric = comparison->reading.metric;
	Description about = side->sample.about;
	table_add_row(table, comparison->scope->target, side->config)->metric = metric;
	put_count(table, "n", about.count);
	bool covers = side->cell && metrics[metric].of_coverage;
	if (covers && side->cell->mixed_units)
		return;
	if (covers)
		put_text(table, "unit", side->cell->unit);
	Entry *const values[] = {put_value(table, "median", metric, about.median),
	                         put_value(table, "mean", metric, about.mean), put_value(table, "iqr", metric, about.iqr),
	                         put_value(table, "sd", metric, standard_deviation(side->sample.values))};
	/* Small shares and large counts stand in one column, so each row has the decimals that its size calls for. */
	bool is_share = covers && !metric_is_whole(METRIC_FINAL, side->cell->unit) && about.max <= 100;
	if (!table->print.has_decimals && !metrics[metric].is_time && (is_share || about.min >= 100))
		EACH (value, values, COUNT_OF(values))
			(*value)->shown = number_fixed(table->arena, (*value)->number,
			                               !is_share       ? fabs((*value)->number) < 1 && (*value)->number != 0
			                               : about.max < 1 ? 3
			                                               : 2);
	if (covers && side->cell->off_scale && about.count)
		values[0]->mark = values[1]->mark = "*";
}

typedef VEC(const Side *) SideList;

static bool has_side(SideList sides, const char *config)
{
	VEC_EACH (side, sides)
		if (text_equal((*side)->config, config))
			return true;
	return false;
}

static bool is_on_scale(const Side *side, MetricId metric)
{
	return side->cell && !(metrics[metric].of_coverage && (side->cell->off_scale || side->cell->mixed_units));
}

/* Against every other config, and uncorrected, since doubt should count against bold type. */
static bool is_beaten(const Analysis *analysis, const Side *side, SideList sides, MetricId metric)
{
	VEC_EACH (other, sides) {
		if (*other == side || !is_on_scale(*other, metric))
			continue;
		MannWhitney test =
		    compare_values(analysis, side->sample.values, (*other)->sample.values, metrics[metric].direction);
		if (test.a12 < 0.5 && test.p < analysis->settings->alpha)
			return true;
	}
	return false;
}

static void mark_best_side(Table *table, const Analysis *analysis, size_t first_row, SideList sides, MetricId metric)
{
	Center center = shown_center(analysis->settings, analysis->settings->center);
	Direction direction = metrics[metric].direction;
	Contenders contenders = {0};
	double highest = NAN;
	VEC_EACH (side, sides) {
		double merit = (direction == LOWER_IS_BETTER ? -1 : 1) * description_center((*side)->sample.about, center);
		VEC_PUSH(table->arena, contenders,
		         (Contender){(*side)->config, direction != NO_BETTER_SIDE && is_on_scale(*side, metric) ? merit : NAN});
		highest = fmax(highest, VEC_LAST(contenders).merit);
	}
	for (size_t i = 0; i < contenders.count; i++)
		contenders.at[i].beaten = contenders.at[i].merit == highest && is_beaten(analysis, sides.at[i], sides, metric);
	mark_best(table, first_row, contenders, center);
}

/* A config that is only ever a baseline gets a row without a comparison. */
static void add_target(Table *table, const Analysis *analysis, const Comparison *rows, size_t count)
{
	size_t first_row = table->rows.count;
	SideList sides = {0};
	EACH (row, rows, count)
		if (row->config.config && !has_side(sides, row->config.config))
			VEC_PUSH(table->arena, sides, &row->config);
	EACH (row, rows, count)
		if (!has_side(sides, row->baseline.config)) {
			VEC_PUSH(table->arena, sides, &row->baseline);
			add_side(table, row, &row->baseline);
		}
	EACH (row, rows, count)
		if (row->config.config) {
			add_side(table, row, &row->config);
			put_text(table, "baseline", row->baseline.config);
			put_claim(table, &row->claim);
		}
	mark_best_side(table, analysis, first_row, sides, rows->reading.metric);
}

static void add_overall(Table *table, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	Interval range = overall->ratio.range;
	if (metrics[claim->outcome.metric].direction == LOWER_IS_BETTER)
		range = (Interval){1 / range.high, 1 / range.low};
	VEC_EACH (row, table->rows) {
		if (!overall->tested.count || !is_of_pair(row, claim->config, claim->baseline))
			continue;
		row_entry(table, row, "overall_change_pct")->number = claim->change_pct;
		row_entry(table, row, "overall_low")->number = 100 * (range.low - 1);
		row_entry(table, row, "overall_high")->number = 100 * (range.high - 1);
		*row_entry(table, row, "overall_verdict") =
		    (Entry){verdict_name(claim->verdict), NAN, verdict_label(claim->verdict)};
		put_tally(table, row, overall->wins.count, overall->tested.count - overall->wins.count - overall->losses.count,
		          overall->losses.count);
	}
}

static void add_mean_ranks(Table *table, const Analysis *analysis)
{
	Ranking ranking;
	if (!ranking_analyse(table->arena, analysis, &ranking, NULL))
		return;
	VEC_EACH (rank, ranking.ranks)
		VEC_EACH (row, table->rows)
			if (text_equal(row->config, rank->config))
				row_entry(table, row, "mean_rank")->number = rank->mean_rank;
	if (ranking.passed_over.count && names_find(analysis->settings->footers, "rank") >= 0)
		table_add_note(table, "The mean rank leaves out %s, which some config lacks or counts otherwise.",
		               names_in_words(table->arena, ranking.passed_over, 8));
}

static const char *title_of(Arena *arena, const Analysis *analysis, const char *what, Extent horizons)
{
	const char *when = known(horizons.low)
	                       ? arena_printf(arena, "in %s", words_extent(arena, horizons, number_duration))
	                       : "at the end of each trial";
	return arena_printf(arena, "%s %s, %s%s", what, when, analysis->baseline ? "" : "in comparisons ",
	                    words_baseline(arena, analysis));
}

static bool add_values(Table *table, Analysis *analysis, Error *error)
{
	if (!analysis_check_metrics(analysis, error))
		return false;
	Arena *arena = table->arena;
	MetricId metric = analysis->metrics.at[0];
	ComparisonList all = analysis_summary(analysis), rows = {0};
	VEC_EACH (row, all)
		if (row->reading.metric == metric)
			VEC_PUSH(arena, rows, *row);
	for (size_t first = 0, end; first < rows.count; first = end) {
		for (end = first + 1; end < rows.count && rows.at[end].scope == rows.at[first].scope;)
			end++;
		add_target(table, analysis, rows.at + first, end - first);
	}
	OverallList overalls = analysis_overall(analysis);
	VEC_EACH (overall, overalls)
		if (overall->claim.outcome.metric == metric)
			add_overall(table, overall);
	add_mean_ranks(table, analysis);
	left_out_add_all(table, analysis);
	Design design = design_of(rows);
	table->findings = design_headlines(arena, analysis);
	table->title = title_of(arena, analysis, words_capital(arena, words_metrics(arena, analysis, one_metric(metric))),
	                        analysis_horizons(analysis));
	table->brief = brief_of_comparisons(arena, analysis, rows, metric);
	const Settings *settings = analysis->settings;
	table->method = arena_printf(arena, "%s, with %s each%s.", table->title, words_trials(arena, design.trials),
	                             known(settings->horizon_s)   ? ", at a chosen horizon"
	                             : settings->shortest_horizon ? ", at the earliest end of any"
	                                                          : "");
	if (design.exact || design.asymptotic)
		table->method =
		    arena_printf(arena, "%s The change compares %ss. Significance is by %s, with %s.", table->method,
		                 words_center(analysis->settings), words_test(design.exact, design.asymptotic),
		                 words_correction(arena, analysis->settings, design.m));
	return true;
}

static void add_bug_row(Table *table, const BugRow *bug)
{
	const BugSide *side = &bug->side;
	Row *row = table_add_row(table, bug->scope->target, side->cell->config);
	row->bug = put_text(table, "bug", bug->claim.bug)->text;
	put_text(table, "unit", "seconds");
	put_count(table, "n", side->count);
	put_count(table, "found", side->found);
	put_number(table, "median", side->median_s);
	put_number(table, "mean", known_or(side->mean_s, side->rmst_s));
	if (!side->short_misses.count) {
		put_number(table, "iqr", describe(side->times).iqr);
		put_number(table, "sd", standard_deviation(side->times));
	}
	if (!bug->claim.baseline)
		return;
	put_text(table, "baseline", bug->claim.baseline);
	put_claim(table, &bug->claim);
	/* Against a side that never found it, the number would say more of the horizon than of the fuzzer. */
	put_number(table, "speedup", bug->both_found ? bug->speedup : NAN);
}

static Contender bug_contender(const BugRow *bug, const BugRow *rows, size_t count, Center center)
{
	const BugSide *side = &bug->side;
	double time_s = center == CENTER_MEAN ? known_or(side->mean_s, side->rmst_s) : side->median_s;
	Contender contender = {side->cell->config, !side->count ? NAN : side->found && known(time_s) ? -time_s : -INFINITY};
	/* A quick time is no merit if it comes of fewer finds or a shorter run. */
	EACH (other, rows, count)
		contender.beaten |=
		    other->side.found * side->count > side->found * other->side.count ||
		    other->side.horizon_s > side->horizon_s ||
		    (other->claim.verdict == VERDICT_WORSE && other->side.cell == side->cell) ||
		    (other->claim.verdict == VERDICT_BETTER && text_equal(other->claim.baseline, contender.config));
	return contender;
}

static void add_bug_totals(Table *table, const Pair *pair)
{
	NumberList logs = {0};
	size_t wins = 0, losses = 0, tested = 0;
	VEC_EACH (row, table->rows) {
		if (!is_of_pair(row, pair->config, pair->baseline))
			continue;
		double speedup = row_entry(table, row, "speedup")->number;
		if (speedup > 0)
			VEC_PUSH(table->arena, logs, log(speedup));
		tested += claim_tested(row->claim);
		wins += row->claim->verdict == VERDICT_BETTER;
		losses += row->claim->verdict == VERDICT_WORSE;
	}
	Estimate speedup =
	    logs.count ? geometric_mean(logs.at, logs.count, table->alpha) : (Estimate){NAN, {NAN, NAN}, NAN};
	/* The interval of two values spans orders of magnitude. */
	if (logs.count < 3)
		speedup.range = no_extent();
	VEC_EACH (row, table->rows)
		if (tested && is_of_pair(row, pair->config, pair->baseline)) {
			row_entry(table, row, "overall_speedup")->number = speedup.value;
			row_entry(table, row, "overall_low")->number = speedup.range.low;
			row_entry(table, row, "overall_high")->number = speedup.range.high;
			put_tally(table, row, wins, tested - wins - losses, losses);
		}
}

/* Its notes and its list of trials left out are those of the table bugs. */
static bool add_times_to_bugs(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	Table *bugs = table_new(arena, "bugs", "", table->alpha);
	BugReport report;
	if (!build_bugs(bugs, analysis, error) || !bugs_analyse(arena, analysis, &report, error))
		return false;
	VEC_EACH (column, table->columns)
		column->type = text_among(column->key, "median mean iqr sd")         ? COLUMN_SECONDS
		               : text_among(column->key, "overall_low overall_high") ? COLUMN_FIXED
		                                                                     : column->type;
	if (!report.labelled)
		table_column(table, "bug")->priority = DATA_ONLY;
	Center center = shown_center(analysis->settings, bugs_by_median(analysis->settings) ? CENTER_MEDIAN : CENTER_MEAN);
	Extent horizons = no_extent();
	const BugRow *rows = report.rows.at;
	for (size_t first = 0, end; first < report.rows.count; first = end) {
		for (end = first + 1; end < report.rows.count && rows[end].scope == rows[first].scope &&
		                      text_equal(rows[end].claim.bug, rows[first].claim.bug);)
			end++;
		Contenders contenders = {0};
		EACH (row, rows + first, end - first) {
			add_bug_row(table, row);
			extent_add(&horizons, row->side.horizon_s);
			VEC_PUSH(arena, contenders, bug_contender(row, rows + first, end - first, center));
		}
		mark_best(table, first, contenders, center);
	}
	VEC_EACH (pair, analysis->pairs)
		add_bug_totals(table, pair);
	table->title = title_of(arena, analysis, report.labelled ? "Time to bug" : "Time to the first crash", horizons);
	table->method = bugs->method;
	table->brief = bugs->brief;
	table->findings = bugs->findings;
	table->notes = bugs->notes;
	table->left_out = bugs->left_out;
	return true;
}

/* A paper may have several main tables. */
static const char *label_of(Arena *arena, const Analysis *analysis)
{
	MetricId metric = analysis->metrics.at[0];
	const char *subject = main_is_of_bugs(analysis) ? "time-to-bug"
	                      : metric == METRIC_FINAL  ? ""
	                                                : metric_names[metric];
	return arena_printf(arena, "tab:fuzzstat-main%s%s%s", *subject ? "-" : "", subject,
	                    analysis->baseline ? "" : "-pairs");
}

bool build_main(Table *table, Analysis *analysis, Error *error)
{
	TABLE_COLUMNS(table, columns);
	if (!table->print.label)
		table->print.label = label_of(table->arena, analysis);
	add_factor_columns(table, analysis);
	if (!(main_is_of_bugs(analysis) ? add_times_to_bugs : add_values)(table, analysis, error))
		return false;
	put_factor_levels(table, analysis);
	return true;
}
