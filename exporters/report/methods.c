#include "exporters/report/methods.h"

#include "core/present/method.h"

static const char *rule_for_short_trials(const Settings *settings)
{
	if (settings->shortest_horizon || settings->preset == PRESET_SMITE)
		return "The horizon is never past the earliest end of a target's trials, so none counts as short.";
	if (settings->short_policy == SHORT_CARRY)
		return "A trial that ended before 95% of its target's length is kept at its last value.";
	return "A trial that ended before 95% of its target's length is left out.";
}

const char *methods_paragraph(Arena *arena, const Analysis *analysis, const Table *main_table)
{
	size_t trials = analysis->members.count, configs = analysis->configs.count, targets = analysis->scopes.count;
	bool of_bugs = text_equal(main_table->name, "bugs");
	Buffer text = {0};
	buffer_printf(
	    &text, "We analysed %zu trial%s of %zu configuration%s on %zu target%s with fuzzstat " PACKAGE_VERSION ". %s",
	    trials, plural(trials), configs, plural(configs), targets, plural(targets), main_table->method);
	if (!of_bugs && known(analysis_horizons(analysis).low))
		buffer_printf(&text, " %s", rule_for_short_trials(analysis->settings));
	if (configs > 1)
		buffer_printf(&text,
		              " We call a result better or worse when the adjusted p is under %g and Vargha and Delaney's Â12 "
		              "is above 0.56 or below 0.44.",
		              analysis->settings->alpha);
	if (main_table->left_out.count)
		buffer_printf(
		    &text,
		    " Trials left out: %zu; each is listed with its reason and with the verdicts when they are put back.",
		    main_table->left_out.count);
	else
		buffer_add(&text, " No trial was left out.");
	VEC_EACH (note, main_table->notes)
		buffer_printf(&text, " %s", *note);
	return buffer_finish(&text, arena);
}
