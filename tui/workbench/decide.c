#include "tui/workbench/decide.h"

#include "core/present/sentences.h"
#include "tui/workbench/results.h"

bool adopt(Workbench *bench, Data *data, Study *study, Error *error)
{
	Analysis *analysis = data ? analysis_new(data->campaign, study->settings, &bench->cache, error) : NULL;
	if (!analysis) {
		data_release(data);
		study_free(study);
		return false;
	}
	results_forget(bench);
	analysis_free(bench->analysis);
	data_release(bench->data);
	study_free(bench->study);
	bench->analysis = analysis;
	bench->data = data;
	bench->study = study;
	return true;
}

/* Settings that change what is read are rare, and are worth the wait. */
static Data *data_for(Workbench *bench, const Study *study, Error *error)
{
	bool watching = bench->options->value[OPTION_WATCH];
	if (!settings_differ(bench->study->settings, study->settings, REACH_ASSEMBLY))
		return data_hold(bench->data);
	loader_free(bench->loader);
	bench->loader = NULL;
	if (!settings_differ(bench->study->settings, study->settings, REACH_READING))
		return data_new(inventory_share(bench->data->inventory), study->settings, watching, error);
	if (names_find(study->sources, "-") >= 0) {
		error_set(error, "standard input cannot be read again; start anew with that option");
		return NULL;
	}
	ReadOptions options = {study->settings, &(Progress){0}, bench->options->jobs, watching};
	return data_new(inventory_read(study->sources, &options, NULL, error), study->settings, watching, error);
}

void save_study(Workbench *bench)
{
	Study *merged;
	Error error;
	buffer_set(&bench->unsaved, store_save(&bench->store, bench->study, &merged, &error) ? "" : error.message);
	if (!merged)
		return;
	Study *ours = study_copy(bench->study);
	if (adopt(bench, data_for(bench, merged, &error), merged, &error)) {
		study_free(ours);
		buffer_add(&bench->message, " Another workbench changed this study too; its changes are merged in.");
	} else {
		/* Later saves then carry only our own changes over to theirs. */
		study_free(bench->store.last);
		bench->store.last = ours;
		buffer_printf(&bench->message,
		              " Another workbench changed this study; its changes are kept there, but do not apply here: %s.",
		              error.message);
	}
	bench->message_ink = INK_WARNING;
}

static const char *subject_of(Arena *arena, const Analysis *analysis, const Comparison *row)
{
	return analysis->pairs.count > 1 && row->config.config
	           ? arena_printf(arena, "%s on %s", row->config.config, row->scope->target)
	           : arena_string(arena, row->scope->target);
}

/* The verdicts on the screen, by what they are about. With `earlier`, the changes since then in words. */
static NameList note_verdicts(Arena *arena, Analysis *analysis, Map *verdicts, bool earlier, size_t *compared)
{
	NameList changes = {0};
	ComparisonList rows = analysis_summary(analysis);
	VEC_EACH (row, rows) {
		if (row->reading.metric != analysis->metrics.at[0] || !row->config.config)
			continue;
		const char *key = arena_printf(arena, "%d/%s/%s/%s", row->reading.metric, row->scope->target,
		                               row->baseline.config, row->config.config);
		const Verdict *before = map_get(verdicts, key);
		*compared += before != NULL;
		if (!earlier)
			map_put(verdicts, key, ARENA_COPY(arena, &row->claim.verdict, 1));
		else if (before && *before != row->claim.verdict)
			VEC_PUSH(arena, changes,
			         arena_printf(arena, "%s: %s → %s", subject_of(arena, analysis, row), words_verdict(*before),
			                      words_verdict(row->claim.verdict)));
	}
	return changes;
}

static bool apply(Workbench *bench, Study *next, const char *what)
{
	Arena arena = {0};
	Map verdicts = {0};
	Error error;
	size_t compared = 0;
	what = arena_string(&arena, what);
	note_verdicts(&arena, bench->analysis, &verdicts, false, &compared);
	bool applied = adopt(bench, data_for(bench, next, &error), next, &error);
	NameList changes = applied ? note_verdicts(&arena, bench->analysis, &verdicts, true, &compared) : (NameList){0};
	if (!applied)
		workbench_say(bench, INK_BAD, "%s", error.message);
	else if (changes.count)
		workbench_say(bench, INK_WARNING, "%s. %s", what, names_in_words(&arena, changes, 3));
	else
		workbench_say(bench, INK_TEXT, "%s.%s", what, compared ? " No verdict changed." : "");
	if (applied)
		save_study(bench);
	map_free(&verdicts);
	arena_free(&arena);
	return applied;
}

bool decide(Workbench *bench, Study *next, const char *what)
{
	Decision decision = {study_copy(bench->study), study_copy(next)};
	bool applied = apply(bench, next, what);
	if (applied && !studies_agree(decision.before, decision.after)) {
		VEC_PUSH(NULL, bench->decisions, decision);
	} else {
		study_free(decision.before);
		study_free(decision.after);
	}
	return applied;
}

bool decide_setting(Workbench *bench, SettingId id, const char *text)
{
	const SettingSpec *spec = &setting_specs[id];
	Study *next = study_copy(bench->study);
	Error error;
	bool to_default = !spec->keyed && (!*text || text_equal(text, spec->fallback)) &&
	                  !(next->settings->preset == PRESET_SMITE && (id == SETTING_FAMILY || id == SETTING_TEST));
	if (!(to_default ? settings_put(next->settings, (SettingEntry){.id = id}, &error)
	                 : settings_set(next->settings, id, text, &error))) {
		workbench_say(bench, INK_BAD, "%s", error.message);
		study_free(next);
		return false;
	}
	if (id == SETTING_BASELINE)
		settings_set(next->settings, SETTING_COMPARE, "", NULL);
	return decide(bench, next,
	              arena_printf(&next->arena, "%s: %s", spec->name,
	                           *text             ? text
	                           : *spec->fallback ? spec->fallback
	                                             : "automatic"));
}

void undo_decision(Workbench *bench)
{
	if (!bench->decisions.count) {
		workbench_say(bench, INK_TEXT, "There is nothing to undo.");
		return;
	}
	/* Only that decision is taken back, not what another workbench has added since. */
	Decision last = bench->decisions.at[--bench->decisions.count];
	Study *next = study_copy(bench->study);
	study_apply_changes(next, last.after, last.before);
	apply(bench, next, "Undone");
	study_free(last.before);
	study_free(last.after);
}

void cycle_setting(Workbench *bench, SettingId id, int step)
{
	Arena arena = {0};
	NameList choices = names_split(&arena, setting_specs[id].choices, ' ');
	size_t index = (size_t)(names_find(choices, settings_text(bench->study->settings, id)) + step) + choices.count;
	decide_setting(bench, id, choices.at[index % choices.count]);
	arena_free(&arena);
}
