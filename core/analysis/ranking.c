#include "core/analysis/ranking.h"

#include "core/analysis/deaths.h"
#include "core/stats/friedman.h"

PairList all_pairs(Arena *arena, const Analysis *analysis)
{
	if (!analysis->baseline)
		return analysis->pairs;
	PairList pairs = {0};
	NameList configs = analysis->configs;
	for (size_t i = 0; i < configs.count; i++)
		for (size_t j = i + 1; j < configs.count; j++)
			VEC_PUSH(arena, pairs, (Pair){configs.at[j], configs.at[i]});
	return pairs;
}

static double center_of(const Analysis *analysis, const Cell *cell, MetricId metric)
{
	if (!cell || (metrics[metric].of_coverage && cell->off_scale))
		return NAN;
	return description_center(cell_describe_metric(analysis, cell, metric), analysis->settings->center);
}

double percent_of_best(double value, double best)
{
	return value == best ? 100 : 100 * fmin(value, best) / fmax(value, best);
}

/* Adds a row of centres, signed so that higher is better, unless some config lacks the target. */
static bool add_block(Arena *arena, const Analysis *analysis, const Scope *scope, Ranking *ranking, NumberList *blocks)
{
	size_t start = blocks->count, present = 0;
	double sign = metrics[ranking->metric].direction == LOWER_IS_BETTER ? -1 : 1, best = -INFINITY;
	bool all_zero = true;
	VEC_EACH (rank, ranking->ranks) {
		double center = sign * center_of(analysis, scope_cell(scope, rank->config), ranking->metric);
		VEC_PUSH(arena, *blocks, center);
		best = fmax(best, center);
		all_zero &= center == 0;
		rank->targets += known(center);
		present += known(center);
	}
	if (present < ranking->ranks.count) {
		blocks->count = start;
		return false;
	}
	for (size_t i = 0; i < present; i++)
		ranking->ranks.at[i].score_pct += all_zero ? 0 : percent_of_best(fabs(blocks->at[start + i]), fabs(best));
	ranking->scored += !all_zero;
	return true;
}

static bool has_deaths(const Scope *scope, const Ranking *ranking)
{
	VEC_EACH (rank, ranking->ranks)
		if (cell_has_deaths(scope_cell(scope, rank->config), ranking->metric))
			return true;
	return false;
}

/* Each config's lead over all the others, each two trials taken at the last time that both reached. */
static void put_back_short(const Analysis *analysis, const Scope *scope, const Ranking *ranking, double *block)
{
	Arena arena = {0};
	size_t count = ranking->ranks.count;
	MetricPoint reading = {ranking->metric, analysis->settings->preset, scope->horizon_s, NAN, NAN};
	Sample *samples = ARENA_NEW(&arena, Sample, count);
	for (size_t i = 0; i < count; i++) {
		samples[i] = cell_sample(&arena, scope_cell(scope, ranking->ranks.at[i].config), (Selection){0}, member_metric,
		                         &ranking->metric);
		block[i] = 0;
		for (size_t j = 0; j < i; j++) {
			double lead = lead_with_short_trials(&samples[i], &samples[j], reading).value;
			block[i] += lead;
			block[j] -= lead;
		}
	}
	EACH (lead, block, count)
		*lead = round(*lead * 1e9); /* equal leads tie */
	arena_free(&arena);
}

bool rank_is_ahead(const Ranking *ranking, const Rank *first, const Rank *second)
{
	return fmin(second->mean_rank - first->mean_rank, second->rank_with_short - first->rank_with_short) >
	       ranking->critical_difference;
}

/* Ranks the blocks again, which it changes. */
static void guard_against_deaths(const Analysis *analysis, Ranking *ranking, double *blocks)
{
	size_t configs = ranking->ranks.count, targets = ranking->used.count;
	double alpha = analysis->settings->alpha, *mean_ranks = NEW(double, configs), p = ranking->friedman_p;
	bool any = false;
	for (size_t i = 0; i < targets && !analysis->settings->preset.has_no_guards; i++) {
		const Scope *scope = analysis_scope(analysis, ranking->used.at[i]);
		if (has_deaths(scope, ranking)) {
			put_back_short(analysis, scope, ranking, blocks + i * configs);
			any = true;
		}
	}
	if (any)
		p = friedman_p(blocks, targets, configs, mean_ranks);
	for (size_t i = 0; i < configs; i++)
		ranking->ranks.at[i].rank_with_short = any ? mean_ranks[i] : ranking->ranks.at[i].mean_rank;
	free(mean_ranks);
	ranking->differ = fmax(ranking->friedman_p, p) < alpha;
	ranking->denied_by_deaths = ranking->friedman_p < alpha && !ranking->differ;
	VEC_EACH (first, ranking->ranks)
		VEC_EACH (second, ranking->ranks)
			ranking->denied_by_deaths |= second->mean_rank - first->mean_rank > ranking->critical_difference &&
			                             !rank_is_ahead(ranking, first, second);
}

const char *comparison_winner(const Comparison *row)
{
	if (!verdict_significant(row->claim.verdict) || row->claim.verdict == VERDICT_NEGLIGIBLE)
		return NULL;
	return row->test.a12 > 0.5 ? row->config.config : row->baseline.config;
}

void ranking_count_wins(Arena *arena, const Analysis *analysis, Ranking *ranking)
{
	Analysis common = *analysis;
	common.scopes.at = NULL;
	common.scopes.count = common.scopes.capacity = 0;
	VEC_EACH (target, ranking->used)
		VEC_PUSH(arena, common.scopes, *analysis_scope(analysis, *target));
	ranking->pairs = compare(arena, &common,
	                         (Question){.metrics = one_metric(ranking->metric), .pairs = all_pairs(arena, analysis)});
	VEC_EACH (row, ranking->pairs) {
		const char *winner = comparison_winner(row);
		VEC_EACH (rank, ranking->ranks)
			if (winner &&
			    (text_equal(rank->config, row->config.config) || text_equal(rank->config, row->baseline.config)))
				++*(text_equal(rank->config, winner) ? &rank->wins : &rank->losses);
	}
}

static int by_rank(const void *a, const void *b)
{
	const Rank *first = a, *second = b;
	if (first->mean_rank != second->mean_rank)
		return ORDER(first->mean_rank, second->mean_rank);
	int by_score = ORDER(second->score_pct, first->score_pct);
	return by_score ? by_score : text_order(first->config, second->config);
}

bool ranking_analyse(Arena *arena, const Analysis *analysis, Ranking *ranking, Error *error)
{
	NameList names = analysis_paired_configs(arena, analysis);
	size_t configs = names.count;
	if (!analysis_check_metrics(analysis, error))
		return false;
	if (configs < 2 || configs > MOST_CONFIGS_RANKED)
		return error_set(error, "a ranking takes from 2 to %d configs, and this campaign has %zu", MOST_CONFIGS_RANKED,
		                 configs);
	*ranking = (Ranking){.metric = analysis->metrics.at[0]};
	VEC_EACH (config, names)
		VEC_PUSH(arena, ranking->ranks, (Rank){.config = *config});
	NumberList blocks = {0};
	VEC_EACH (scope, analysis->scopes) {
		NameList *list = add_block(arena, analysis, scope, ranking, &blocks) ? &ranking->used : &ranking->passed_over;
		VEC_PUSH(arena, *list, scope->target);
	}
	size_t targets = ranking->used.count;
	if (targets < 2 || !blocks.at)

		return error_set(
		    error,
		    "a ranking needs two targets that every config has on one scale, and this campaign has %s; try "
		    "`fuzzstat table pairs`%s",
		    targets ? "one" : "none", ranking->passed_over.count ? ", or choose configs with --configs" : "");
	double *mean_ranks = ARENA_NEW(arena, double, configs);
	ranking->friedman_p = friedman_p(blocks.at, targets, configs, mean_ranks);
	ranking->critical_difference = nemenyi_difference(targets, configs, analysis->settings->alpha);
	VEC_EACH (rank, ranking->ranks) {
		rank->mean_rank = *mean_ranks++;
		rank->score_pct = ranking->scored ? rank->score_pct / (double)ranking->scored : NAN;
	}
	guard_against_deaths(analysis, ranking, blocks.at);
	VEC_SORT(ranking->ranks, by_rank);
	return true;
}
