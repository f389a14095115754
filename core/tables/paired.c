#include "core/analysis/paired.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/stats/signed_rank.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"pairs", "pairs", COLUMN_NUMBER, OPTIONAL},
    {"wins", "won", COLUMN_NUMBER, ESSENTIAL},
    {"losses", "lost", COLUMN_NUMBER, ESSENTIAL},
    {"ties", "tied", COLUMN_NUMBER, ESSENTIAL},
    {"median_diff", "median", COLUMN_NUMBER, ESSENTIAL, "difference"},
    {"diff_low", "low", COLUMN_NUMBER, IMPORTANT, "difference"},
    {"diff_high", "high", COLUMN_NUMBER, IMPORTANT, "difference"},
    {"p_sign", "sign", COLUMN_P, USEFUL, "p"},
    {"p_wilcoxon", "rank", COLUMN_P, USEFUL, "p"},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"caveats", "caveats", COLUMN_CAVEATS, OPTIONAL},
};

static const char *sentence(const Table *table, const PairedRow *row)
{
	Arena *arena = table->arena;
	const Comparison *pair = row->comparison;
	if (!known(row->claim.outcome.p))
		return arena_printf(arena, "On %s, %s and %s have fewer than 2 trials that match.", pair->scope->target,
		                    pair->config.config, pair->baseline.config);
	const char *bound = !known(row->interval.low) ? "Too few pairs to bound the difference."
	                                              : arena_printf(arena, "The median difference lies between %s and %s.",
	                                                             number_round(arena, row->interval.low),
	                                                             number_round(arena, row->interval.high));
	return arena_printf(arena, "On %s, %s wins %zu, loses %zu and ties %zu of %zu pairs with %s (adjusted %s). %s",
	                    pair->scope->target, pair->config.config, row->wins, row->losses, row->ties,
	                    row->differences.count, pair->baseline.config,
	                    words_p(arena, row->claim.outcome.p_adjusted, table->alpha), bound);
}

static void add_row(Table *table, const PairedRow *row)
{
	add_pair_row(table, row->comparison)->detail = sentence(table, row);
	put_count(table, "pairs", row->differences.count);
	put_count(table, "wins", row->wins);
	put_count(table, "losses", row->losses);
	put_count(table, "ties", row->ties);
	put_number(table, "median_diff", row->median);
	put_number(table, "diff_low", row->interval.low);
	put_number(table, "diff_high", row->interval.high);
	put_number(table, "p_sign", row->claim.p);
	put_number(table, "p_wilcoxon", row->p_wilcoxon);
	put_claim(table, &row->claim);
}

bool build_paired(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	PairedList rows = paired_analyse(arena, analysis, analysis_summary(analysis));
	Extent pairs = no_extent(), m = no_extent();
	size_t unmatched = 0;
	bool by_seed = false, bounded = false;
	add_pair_columns(table, analysis);
	TABLE_COLUMNS(table, columns);
	VEC_EACH (row, rows) {
		add_row(table, row);
		extent_add(&pairs, (double)row->differences.count);
		extent_add(&m, (double)row->claim.outcome.m);
		unmatched += row->claim.outcome.metric == analysis->metrics.at[0] ? row->unmatched : 0;
		by_seed |= row->by_seed;
		bounded |= known(row->interval.low);
	}
	if (!(pairs.high > 0))
		return error_set(error, "there are no pairs: no trial of a config has the seed, or the name, of one of its "
		                        "baseline's; a seed column in a table gives them");
	table->findings = conclusions(arena, analysis, table->claims);
	if (unmatched)
		table_add_note(table, "%zu time%s a trial had no partner, and is not counted.", unmatched, plural(unmatched));
	if (!by_seed)
		table_add_note(table, "No seeds are recorded, so trials are matched by name; that means something only if "
		                      "equal names shared a seed or a machine.");
	const char *key = by_seed ? "seed" : "name";
	table->brief = arena_printf(arena, "%s %s, paired by %s · sign test · %s", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), key,
	                            words_correction_briefly(arena, analysis->settings, m));
	table->method = arena_printf(
	    arena,
	    "%s %s, %s, in n = %s pairs of trials matched by %s. The sign test (ties dropped) and Wilcoxon's signed-rank "
	    "test are two-sided and exact%s; the sign test's p is adjusted by %s. %s interval for the median difference.",
	    words_capital(arena, words_metrics(arena, analysis, analysis->metrics)), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_extent(arena, pairs, number_round), key,
	    pairs.high > MOST_PAIRS_FOR_EXACT_TEST ? " (the latter up to 400 pairs)" : "",
	    words_correction(arena, analysis->settings, m),
	    bounded ? "Low and high are that test's" : "There are too few pairs for an");
	return true;
}
