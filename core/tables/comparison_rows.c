#include "core/tables/comparison_rows.h"

#include "core/analysis/caveats.h"
#include "core/analysis/unions.h"
#include "core/present/method.h"
#include "core/present/sentences.h"

void add_pair_columns(Table *table, const Analysis *analysis)
{
	bool alone = !analysis->pairs.at[0].config;
	const Column columns[] = {
	    {"target", "target", COLUMN_LABEL, ESSENTIAL},
	    {"metric", "metric", COLUMN_LABEL, analysis->metrics.count > 1 ? ESSENTIAL : DATA_ONLY},
	    {"baseline", alone ? "config" : "baseline", COLUMN_NAME, analysis->baseline && !alone ? DATA_ONLY : ESSENTIAL},
	    {"config", "config", COLUMN_NAME, ESSENTIAL},
	};
	TABLE_COLUMNS(table, columns);
}

Row *add_pair_row(Table *table, const Comparison *comparison)
{
	Row *row = table_add_row(table, comparison->scope->target, comparison->config.config);
	row->metric = comparison->reading.metric;
	put_text(table, "metric", metric_names[row->metric]);
	put_text(table, "baseline", comparison->baseline.config);
	return row;
}

void add_summary_columns(Table *table, const Analysis *analysis)
{
	Extent horizons = analysis_horizons(analysis);
	bool means = analysis->settings->center == CENTER_MEAN;
	Priority median = means ? DATA_ONLY : ESSENTIAL;
	const Column columns[] = {
	    {"horizon_s", "horizon", COLUMN_SECONDS, horizons.low < 0.99 * horizons.high ? USEFUL : DATA_ONLY},
	    {"n_baseline", "base", COLUMN_NUMBER, USEFUL, "n"},
	    {"n_config", "new", COLUMN_NUMBER, USEFUL, "n"},
	    {"median_baseline", "base", COLUMN_NUMBER, median, "median"},
	    {"median_config", "new", COLUMN_NUMBER, median, "median"},
	    {"iqr_baseline", "base", COLUMN_NUMBER, means ? DATA_ONLY : IMPORTANT, "IQR"},
	    {"iqr_config", "new", COLUMN_NUMBER, means ? DATA_ONLY : IMPORTANT, "IQR"},
	    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
	    {"u", "U", COLUMN_NUMBER},
	    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
	    {"a12_low", "low", COLUMN_FIXED, DATA_ONLY, "Â12"},
	    {"a12_high", "high", COLUMN_FIXED, DATA_ONLY, "Â12"},
	    {"p", "p", COLUMN_P, OPTIONAL},
	    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
	    {"m", "m", COLUMN_NUMBER},
	    {"test", "test", COLUMN_NAME},
	    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
	    {"caveats", "caveats", COLUMN_CAVEATS, ESSENTIAL},
	    {"union_baseline", "base", COLUMN_NUMBER, DATA_ONLY, "union"},
	    {"union_config", "new", COLUMN_NUMBER, DATA_ONLY, "union"},
	    {"execs_baseline", "base", COLUMN_NUMBER, DATA_ONLY, "execs/s"},
	    {"execs_config", "new", COLUMN_NUMBER, DATA_ONLY, "execs/s"},
	};
	const Column mean_columns[] = {{"mean_baseline", "base", COLUMN_NUMBER, ESSENTIAL, "mean"},
	                               {"mean_config", "new", COLUMN_NUMBER, ESSENTIAL, "mean"}};
	enum { BEFORE_MEANS = 5 };
	add_pair_columns(table, analysis);
	table_add_columns(table, columns, BEFORE_MEANS);
	if (means)
		TABLE_COLUMNS(table, mean_columns);
	table_add_columns(table, columns + BEFORE_MEANS, COUNT_OF(columns) - BEFORE_MEANS);
}

static void put_side(Table *table, const Analysis *analysis, const Comparison *comparison, const Side *side,
                     const char *suffix)
{
	Arena *arena = table->arena;
	MetricId metric = comparison->reading.metric;
	Description about = side->sample.about;
	bool ahead = comparison->claim.verdict == (side == &comparison->config ? VERDICT_BETTER : VERDICT_WORSE);
	put_count(table, arena_printf(arena, "n_%s", suffix), about.count);
	put_value(table, arena_printf(arena, "median_%s", suffix), metric, about.median)->strong = ahead;
	put_value(table, arena_printf(arena, "mean_%s", suffix), metric, about.mean)->strong = ahead;
	put_value(table, arena_printf(arena, "iqr_%s", suffix), metric, about.iqr);
	/* Bitmaps hold the fuzzer's own edges. */
	if (text_equal(analysis->measurement, OWN_MEASUREMENT))
		put_number(table, arena_printf(arena, "union_%s", suffix), cell_union(side->cell, comparison->selection));
	put_number(table, arena_printf(arena, "execs_%s", suffix), side_rate(comparison, side));
}

Row *add_summary_row(Table *table, const Analysis *analysis, const Comparison *comparison)
{
	Row *row = add_pair_row(table, comparison);
	row->detail = comparison_sentence(table->arena, analysis, comparison);
	put_number(table, "horizon_s", comparison->reading.horizon_s);
	put_side(table, analysis, comparison, &comparison->baseline, "baseline");
	if (comparison->config.config)
		put_side(table, analysis, comparison, &comparison->config, "config");
	put_claim(table, &comparison->claim);
	if (known(comparison->test.p)) {
		put_number(table, "u", comparison->test.u);

		put_text(table, "test", comparison->test.exact ? "exact" : "asymptotic");
	}
	return row;
}

void hide_columns(Table *table, const char *keys)
{
	VEC_EACH (column, table->columns)
		if (text_among(column->key, keys))
			column->priority = DATA_ONLY;
}

bool require_comparisons(const Table *table, const Analysis *analysis, Error *error)
{
	if (!analysis->pairs.at[0].config)
		return error_set(
		    error, "the table %s compares configs, and %s is the only one; if the paths were misread, see --layout",
		    table->name, analysis->baseline);
	return analysis_check_metrics(analysis, error);
}
