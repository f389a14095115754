#include "tui/requests/decide.h"

#include "tui/dialogs/prompt.h"

/* The settings that say who is compared with whom, which are the lens's to set. */
static const SettingId pairings[] = {SETTING_BASELINE, SETTING_COMPARE, SETTING_CONFIGS, SETTING_RENAME,
                                     SETTING_HISTORY};

Study *shown_study(const Workbench *bench)
{
	Study *study = next_study(bench);
	if (!bench->lens)
		return study;
	settings_put(study->settings, (SettingEntry){.id = SETTING_BASELINE}, NULL);
	settings_put(study->settings, (SettingEntry){.id = SETTING_COMPARE}, NULL);
	VEC_EACH (entry, bench->lens->entries)
		settings_put(study->settings, *entry, NULL);
	return study;
}

void wish_study(Workbench *bench, Rereading rereading, bool saves)
{
	/* A round of --watch changes no setting, so nothing is dimmed for it. */
	bench->shelf.serial += rereading != REREAD_CHANGES;
	worker_wish(bench->worker, (Wish){next_study(bench), bench->shelf.serial, rereading, saves,
	                                  bench->history.sets_aside, bench->lens ? shown_study(bench) : NULL});
	bench->history.sets_aside = false;
}

void drop_lens(Workbench *bench)
{
	if (!bench->lens)
		return;
	settings_free(bench->lens);
	bench->lens = NULL;
	wish_study(bench, REREAD_NOTHING, false);
}

static bool pairs_anew(const Settings *before, const Settings *after)
{
	VEC_EACH (entry, after->entries)
		EACH (id, pairings, COUNT_OF(pairings))
			if (entry->id == *id && !text_equal(entry->value, settings_given(before, entry->id, entry->key)))
				return true;
	return false;
}

static void replace_study(Workbench *bench, Study *next)
{
	const Settings *before = bench_settings(bench), *after = next->settings;
	/* The zoom and the cursor count in the old axis's unit. */
	if (before->axis != after->axis ||
	    (before->metrics.at[0] == METRIC_FINAL_AT_EXECS) != (after->metrics.at[0] == METRIC_FINAL_AT_EXECS)) {
		bench->zooms.count = 0;
		bench->curve_cursor = 0;
	}
	study_free(bench->history.study);
	bench->history.study = next;
}

static bool apply(Workbench *bench, Study *next, const char *deed)
{
	buffer_set(&bench->history.deed, deed);
	replace_study(bench, next);
	wish_study(bench, REREAD_NOTHING, true);
	return workbench_say(bench, INK_TEXT, "%s…", bench->history.deed.bytes);
}

static void forget_undone(History *history)
{
	while (history->decisions.count > history->done) {
		Decision decision = history->decisions.at[--history->decisions.count];
		study_free(decision.before);
		study_free(decision.after);
	}
	history->accepted_done = MIN(history->accepted_done, history->done);
}

bool decide(Workbench *bench, Study *next, const char *deed)
{
	History *history = &bench->history;
	if (bench->lens &&
	    (pairs_anew(bench_settings(bench), next->settings) || pairs_anew(next->settings, bench_settings(bench)))) {
		study_free(next);
		return workbench_say(bench, INK_BAD,
		                     "The change decides what is compared here. Press H for all versions first.");
	}
	if (!studies_agree(history->study, next)) {
		forget_undone(history);
		VEC_PUSH(NULL, history->decisions, (Decision){next_study(bench), study_copy(next)});
		history->done++;
	}
	return apply(bench, next, deed);
}

bool decide_setting(Workbench *bench, SettingId id, const char *text)
{
	const SettingSpec *spec = &setting_specs[id];
	Study *next = next_study(bench);
	Error error;
	bool to_default =
	    !spec->keyed && (!*text || text_equal(text, spec->fallback)) && !settings_preset_decides(next->settings, id);
	if (!(to_default ? settings_put(next->settings, (SettingEntry){.id = id}, &error)
	                 : settings_set(next->settings, id, text, &error))) {
		study_free(next);
		return workbench_say(bench, INK_BAD, "%s", error.message);
	}
	if (id == SETTING_BASELINE)
		settings_set(next->settings, SETTING_COMPARE, "", NULL);
	return decide(bench, next,
	              arena_printf(&next->arena, "%s: %s", spec->name,
	                           *text             ? text
	                           : *spec->fallback ? spec->fallback
	                                             : "automatic"));
}

void take_back(Workbench *bench)
{
	History *history = &bench->history;
	bool is_new = history->done > history->accepted_done, keeps_some = history->done > history->accepted_done + 1;
	history->done = keeps_some ? history->done - 1 : history->accepted_done;
	replace_study(bench, study_copy(keeps_some ? history->decisions.at[history->done].before : history->accepted));
	if (is_new)
		forget_undone(history);
	buffer_cut(&history->deed, 0);
	buffer_cut(&history->aside, 0);
	wish_study(bench, REREAD_NOTHING, keeps_some);
}

void history_free(History *history)
{
	history->done = 0;
	forget_undone(history);
	free(history->decisions.at);
	study_free(history->study);
	study_free(history->accepted);
	study_free(history->stored);
	buffer_free(&history->unsaved);
	buffer_free(&history->deed);
	buffer_free(&history->aside);
}

/* Only that decision is taken back, or made again, not what another workbench has added since. */
bool undo(Workbench *bench, Request request)
{
	(void)request;
	History *history = &bench->history;
	if (!history->done)
		return workbench_say(bench, INK_TEXT, "There is nothing to undo.");
	Decision last = history->decisions.at[--history->done];
	Study *next = next_study(bench);
	study_apply_changes(next, last.after, last.before);
	return apply(bench, next, "Undone");
}

bool redo(Workbench *bench, Request request)
{
	(void)request;
	History *history = &bench->history;
	if (history->done == history->decisions.count)
		return workbench_say(bench, INK_TEXT, "There is nothing to redo.");
	Decision undone = history->decisions.at[history->done++];
	Study *next = next_study(bench);
	study_apply_changes(next, undone.before, undone.after);
	return apply(bench, next, "Redone");
}

bool resume(Workbench *bench, Request request)
{
	History *history = &bench->history;
	history->resuming = request.number;
	history->sets_aside = !request.number;
	if (history->sets_aside)
		return true;
	Study *next = study_new(history->study->sources, history->stored->settings, history->stored->notes);
	study_add_outputs_of(next, history->stored);
	VEC_EACH (entry, history->study->settings->entries)
		settings_put(next->settings, *entry, NULL);
	if (settings_given(next->settings, SETTING_METRIC, NULL))
		bench->listed_metrics = next->settings->metrics;
	return decide(bench, next, "Your earlier decisions are in force");
}

bool ask_note(Workbench *bench, Request request)
{
	(void)request;
	return dialog_open(
	    bench,
	    prompt_new((Prompt){"Note", "It is kept in the study, and printed in the report.", "", {REQUEST_ADD_NOTE}}));
}

bool add_note(Workbench *bench, Request request)
{
	if (!*request.text)
		return true;
	Study *next = next_study(bench);
	VEC_PUSH(&next->arena, next->notes, arena_string(&next->arena, request.text));
	return decide(bench, next, "The note is in the study");
}

bool reload(Workbench *bench, Request request)
{
	(void)request;
	if (names_find(bench->history.study->sources, "-") >= 0)
		return workbench_say(bench, INK_TEXT, "Standard input cannot be read again.");
	buffer_set(&bench->history.deed, "Read again");
	wish_study(bench, REREAD_ALL, false);
	return true;
}
