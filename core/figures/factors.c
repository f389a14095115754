/* What each factor gives, with its interval. */
#include "core/claims/effects.h"
#include "core/figures/forest.h"
#include "core/present/method.h"

bool build_factors_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	EffectList effects;
	if (subject.target)
		return error_set(error, "this plot is over all targets, so it takes no --target; --targets chooses among them");
	if (!effects_analyse(arena, analysis, one_metric(subject.metric), &effects, error))
		return false;
	Panel panel = forest_panel("", subject.metric);
	NameList sizeless = {0};
	bool has_interactions = false, has_intervals = false;
	for (size_t i = effects.count; i-- > 0;) {
		const Effect *effect = &effects.at[i];
		const char *name = effect->claim.config;
		if (!effect->other && !factor_is_switch(effect->factor))
			name = arena_printf(arena, "%s=%s", effect->factor->name, effect->level);
		if (!known(effect->ratio.value)) {
			VEC_PUSH(arena, sizeless, name);
			continue;
		}
		forest_add_line(arena, &panel, name, effect->ratio, effect->other ? -1 : 0);
		has_interactions |= effect->other != NULL;
		has_intervals |= known(effect->ratio.range.low);
	}
	if (!panel.y.names.count)
		return error_set(error, "no term has a size; see `table factors`");
	forest_finish(figure, &panel);
	figure->caption = arena_printf(
	    arena, "The change in the %s of %s that each level brings against its factor's first%s.%s%s",
	    words_center(analysis->settings), words_metrics(arena, analysis, one_metric(subject.metric)),
	    has_intervals ? arena_printf(arena, ": the geometric mean over targets, and Student's %g%% interval",
	                                 100 * (1 - analysis->settings->alpha))
	                  : "; an interval needs targets that differ",
	    has_interactions ? " A term a:b is what the two give together beyond their percentages multiplied." : "",
	    sizeless.count ? arena_printf(arena, " Not drawn, for want of a size: %s.", names_in_words(arena, sizeless, 8))
	                   : "");
	return true;
}
