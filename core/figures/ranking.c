#include "core/analysis/ranking.h"
#include "core/figures/figures.h"
#include "core/present/method.h"
#include "core/present/sentences.h"

bool build_ranking_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	if (subject.target)
		return error_set(error, "a ranking is over all targets, so it takes no --target");
	Arena *arena = figure->arena;
	Ranking ranking;
	if (!ranking_analyse(arena, analysis, &ranking, error))
		return false;
	double half = ranking.critical_difference / 2, count = (double)ranking.ranks.count;
	Panel panel = {.title = arena_printf(arena, "critical difference %.2f", ranking.critical_difference),
	               .x.label = "mean rank (1 is best)",
	               .y = {"", SCALE_NAMES, -0.5, count - 0.5}};
	for (size_t i = ranking.ranks.count; i-- > 0;) {
		const Rank *rank = &ranking.ranks.at[i];
		int style = analysis_config_index(analysis, rank->config);
		double y = (double)panel.y.names.count;
		Mark *bar = panel_add_mark(arena, &panel, MARK_LINE, style);
		VEC_PUSH(arena, bar->points, (Point){rank->mean_rank - half, y});
		VEC_PUSH(arena, bar->points, (Point){rank->mean_rank + half, y});
		Mark *dot = panel_add_mark(arena, &panel, MARK_DOTS, style);
		VEC_PUSH(arena, dot->points, (Point){rank->mean_rank, y});
		VEC_PUSH(arena, panel.y.names, rank->config);
	}
	Mark *rule = panel_add_mark(arena, &panel, MARK_RULE, -1);
	VEC_PUSH(arena, rule->points, (Point){ranking.ranks.at->mean_rank + half, panel.y.low});
	VEC_PUSH(arena, rule->points, (Point){ranking.ranks.at->mean_rank + half, panel.y.high});
	panel_fit_x(&panel);
	figure_add_panel(figure, panel);
	figure->caption = arena_printf(
	    arena,
	    "Mean ranks by %s %s over %zu targets (Friedman's %s). Each bar is as long as Nemenyi's critical "
	    "difference at α = %g%s.",
	    words_center(analysis->settings), words_metrics(arena, analysis, one_metric(ranking.metric)),
	    ranking.used.count, words_p(arena, ranking.friedman_p, analysis->settings->alpha), analysis->settings->alpha,
	    ranking.denied_by_deaths
	        ? ", but a gap between bars shows nothing here, since the order rests on which trials ended short"
	        : ", so two configs differ when their bars do not overlap");
	return true;
}
