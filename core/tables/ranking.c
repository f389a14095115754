#include "core/analysis/ranking.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"mean_rank", "mean rank", COLUMN_FIXED, ESSENTIAL},
    {"score_pct", "score", COLUMN_FIXED, ESSENTIAL},
    {"wins", "wins", COLUMN_NUMBER, ESSENTIAL},
    {"losses", "losses", COLUMN_NUMBER, ESSENTIAL},
    {"friedman_p", "Friedman p", COLUMN_P},
    {"critical_difference", "critical difference", COLUMN_FIXED},
    {"targets", "targets", COLUMN_NUMBER, IMPORTANT},
    {"caveats", "caveats", COLUMN_CAVEATS, IMPORTANT},
};

static void add_findings(Table *table, const Ranking *ranking)
{
	Arena *arena = table->arena;
	const Rank *best = ranking->ranks.at;
	NameList behind = {0};
	VEC_EACH (rank, ranking->ranks)
		if (rank_is_ahead(ranking, best, rank))
			VEC_PUSH(arena, behind, rank->config);
	if (ranking->friedman_p < table->alpha && !ranking->differ)
		table_add_finding(
		    table, "No config is shown to be ahead over %zu targets: the order rests on which trials ended short.",
		    ranking->used.count);
	else
		table_add_finding(table,
		                  "%s ranks first over %zu targets, with a mean rank of %.2f. Friedman's test %s that the "
		                  "configs differ (%s).",
		                  best->config, ranking->used.count, best->mean_rank,
		                  ranking->differ ? "shows" : "does not show",
		                  words_p(arena, ranking->friedman_p, table->alpha));
	if (ranking->differ)
		table_add_finding(table, "It is ahead of %s by more than the critical difference of %.2f.",
		                  behind.count ? names_in_words(arena, behind, 12) : "no config", ranking->critical_difference);
	size_t unscored = ranking->used.count - ranking->scored;
	if (unscored)
		table_add_note(table, "The score leaves out %zu target%s on which every config has 0.", unscored,
		               plural(unscored));
	if (ranking->passed_over.count)
		table_add_note(table, "Not ranked, since some config lacks them or counts in another unit: %s.",
		               names_in_words(arena, ranking->passed_over, 30));
}

bool build_ranking(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	Ranking ranking;
	if (!ranking_analyse(arena, analysis, &ranking, error))
		return false;
	ranking_count_wins(arena, analysis, &ranking);
	TABLE_COLUMNS(table, columns);
	VEC_EACH (rank, ranking.ranks) {
		table_add_row(table, NULL, rank->config);
		put_number(table, "mean_rank", rank->mean_rank)->strong = rank->mean_rank == ranking.ranks.at->mean_rank;
		put_number(table, "score_pct", rank->score_pct);
		put_count(table, "wins", rank->wins);
		put_count(table, "losses", rank->losses);
		put_number(table, "friedman_p", ranking.friedman_p);
		put_number(table, "critical_difference", ranking.critical_difference);
		put_count(table, "targets", rank->targets);
		put_caveats(table, "caveats", ranking.denied_by_deaths ? BIT(CAVEAT_RESTS_ON_LEFT_OUT) : 0);
	}
	if (!ranking.denied_by_deaths)
		table_column(table, "caveats")->priority = DATA_ONLY;
	add_findings(table, &ranking);
	if (ranking.ranks.count < analysis->configs.count)
		table_add_note(table, "Only the configs that --compare names are ranked.");
	Design design = design_of(ranking.pairs);
	const char *center = words_center(analysis->settings),
	           *title = words_metrics(arena, analysis, one_metric(ranking.metric));
	table->brief =
	    arena_printf(arena, "%s %s on %zu targets · Friedman %s · CD %.2f", center, metric_names[ranking.metric],
	                 ranking.used.count, words_p(arena, ranking.friedman_p, table->alpha), ranking.critical_difference);
	table->method = arena_printf(
	    arena,
	    "Configs ranked by %s %s (1 is %s) on the %zu targets that all have, %s, with %s each. The score is "
	    "the mean percentage of the best %s. Friedman's %s; Nemenyi's critical difference is %.2f. Wins and losses "
	    "count significant results among %s, by %s and %s.",
	    center, title, metrics[ranking.metric].direction == NO_BETTER_SIDE ? "highest" : "best", ranking.used.count,
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials), center,
	    words_p(arena, ranking.friedman_p, table->alpha), ranking.critical_difference,
	    analysis->baseline ? "all pairs" : "the pairs of --compare", words_test(design.exact, design.asymptotic),
	    words_correction(arena, analysis->settings, design.m));
	return true;
}
