#include "tui/news.h"

#include "core/analysis/bugs.h"
#include "core/analysis/paired.h"
#include "tui/dialogs/dialogs.h"
#include "tui/requests/decide.h"
#include "tui/requests/navigate.h"
#include "tui/state/errand.h"
#include "tui/state/rows.h"
#include "workspace/say.h"
#include <string.h>

/* A campaign that is watched may not have written its first row yet. */
static bool take_refusal(Workbench *bench, const News *news, Error *error)
{
	History *history = &bench->history;
	if (!history->accepted && !(bench->setup.watches && news->error.code == CODE_NO_TRIALS)) {
		*error = news->error;
		return false;
	}
	if (news->wish.serial != bench->shelf.serial)
		return true;
	if (bench->lens && history->done == history->accepted_done) {
		show_view(bench, VIEW_TREND);
	} else if (history->accepted && bench->shelf.serial != bench->shelf.snapshot_serial) {
		/* Stored decisions that no longer fit must not be merged back in at the next save. */
		history->sets_aside |= history->resuming;
		take_back(bench);
	}
	workbench_say(bench, INK_BAD, "%.*s", (int)strcspn(news->error.message, "\n"), news->error.message);
	return true;
}

static void take_acceptance(Workbench *bench, News *news)
{
	History *history = &bench->history;
	if (news->wish.saves || !history->accepted)
		buffer_set(&history->unsaved, news->error.message);
	if (news->stored) {
		history->stored = news->stored;
		news->stored = NULL;
	}
	study_free(history->accepted);
	history->accepted = study_copy(news->wish.study);
	if (news->wish.serial == bench->shelf.serial) {
		history->accepted_done = history->done;
		history->resuming = false;
	}
	if (!news->merged || studies_agree(news->merged, news->wish.study) || bench->leaving)
		return;
	study_apply_changes(history->study, news->wish.study, news->merged);
	buffer_set(&history->aside, "Another workbench changed this study too; its changes are merged in.");
	wish_study(bench, REREAD_NOTHING, true);
}

static bool adds_anything(const Study *stored, const Study *current)
{
	bool adds = stored->notes.count;
	VEC_EACH (entry, stored->settings->entries)
		adds |= !settings_given(current->settings, entry->id, entry->key);
	return adds;
}

/* Seeds that a manifest records pair the trials too, but its plan asked for the comparison of configs. */
static ViewId first_view(const Workbench *bench)
{
	Analysis *analysis = bench->snapshot->analysis;
	if (analysis->settings->history)
		return VIEW_TREND;
	if (bench->setup.watches)
		return VIEW_LIVE;
	if (!analysis->has_metric[METRIC_FINAL] && analysis_has_bugs(analysis))
		return VIEW_BUGS;
	return analysis_has_seeds(analysis) && !analysis->campaign->runs.count ? VIEW_MORE : VIEW_OVERVIEW;
}

static bool begin(Workbench *bench, Error *error)
{
	Analysis *analysis = bench->snapshot->analysis;
	Arena arena = {0};
	bool permitted = !bench->setup.tolerance.strict ||
	                 notices_permit(analysis_notices(&arena, analysis), bench->setup.tolerance, error);
	arena_free(&arena);
	if (!permitted ||
	    (settings_given(analysis->settings, SETTING_METRIC, NULL) && !analysis_check_metrics(analysis, error)))
		return false;
	bench->listed_metrics = analysis->metrics;
	buffer_set(&bench->filter, bench->setup.filter);
	buffer_cut(&bench->message, 0);
	bench->home = first_view(bench);
	show_view(bench, bench->home);
	VEC_EACH (notice, analysis->notices)
		if (notice->code == CODE_STALE_STUDY)
			workbench_say(bench, INK_WARNING, "Warning: %s.", notice->text);
	if (bench->history.stored && adds_anything(bench->history.stored, bench->history.study))
		dialog_open(bench, resume_dialog_new());
	else if (analysis->campaign->doubtful)
		dialog_open(bench, readings_dialog_new());
	return true;
}

static const char *watch_news(Arena *arena, const Campaign *before, const Campaign *after)
{
	NameList stopped = {0}, started = {0};
	Map earlier = {0};
	VEC_EACH (trial, before->trials)
		map_put(&earlier, trial->id, trial);
	VEC_EACH (trial, after->trials) {
		const Trial *was = map_get(&earlier, trial->id);
		if (!was)
			VEC_PUSH(arena, started, trial->id);
		else if (was->running && !trial->running)
			VEC_PUSH(arena, stopped, trial->id);
	}
	map_free(&earlier);
	return arena_printf(arena, "%s%s",
	                    stopped.count ? arena_printf(arena, "Stopped: %s. ", names_in_words(arena, stopped, 4)) : "",
	                    started.count ? arena_printf(arena, "New: %s.", names_in_words(arena, started, 4)) : "");
}

static bool take_snapshot(Workbench *bench, News *news, Error *error)
{
	Snapshot *before = bench->snapshot, *after = bench->snapshot = news->snapshot;
	news->snapshot = before;
	bench->shelf.generation++;
	bench->shelf.snapshot_serial = news->wish.serial;
	if (!analysis_scope(after->analysis, buffer_text(&bench->target))) {
		buffer_set(&bench->target, after->analysis->scopes.at->target);
		rows_forget(bench);
	}
	if (!before)
		return begin(bench, error);
	if (before->analysis->settings->history != after->analysis->settings->history) {
		bench->home = first_view(bench);
		show_view(bench, bench->home);
	}
	if (before->data == after->data || settings_differ(before->data->settings, after->data->settings, REACH_ASSEMBLY))
		return true;
	Arena arena = {0};
	const char *words = watch_news(&arena, before->data->campaign, after->data->campaign);
	if (*words && bench->history.deed.length)
		buffer_set(&bench->history.aside, words);
	else if (*words)
		workbench_say(bench, INK_WARNING, "%s", words);
	arena_free(&arena);
	return true;
}

/* A decision's effect is told by the table on the screen if that has verdicts, and else by the overview. */
static void tell_effect(Workbench *bench, const Product *product)
{
	History *history = &bench->history;
	if (!history->deed.length || product->serial != bench->shelf.serial || product->order.table_format)
		return;
	const Table *shown = result_table(current_result(bench));
	Order telling = shown && shown->claims.count ? current_result(bench).product->order : (Order){&overview_spec};
	if (product->order.table != telling.table || product->order.listing != telling.listing)
		return;
	Arena arena = {0};
	const char *changes = words_changes(&arena, product->changes);
	workbench_say(bench, product->changes.altered.count ? INK_WARNING : INK_TEXT, "%s.%s%s%s%s", history->deed.bytes,
	              history->aside.length ? " " : "", buffer_text(&history->aside), *changes ? " " : "", changes);
	arena_free(&arena);
	buffer_cut(&history->deed, 0);
	buffer_cut(&history->aside, 0);
}

static void take_errand(Workbench *bench, Errand *errand)
{
	if (!errand->done) {
		buffer_cut(&bench->history.deed, 0);
		buffer_set(&bench->failure, errand->error.message);
		workbench_say(bench, INK_BAD, "%s", errand->error.message);
	} else if (errand->conclude) {
		errand->conclude(errand, bench);
	}
}

bool take_news(Workbench *bench, Error *error)
{
	bool fine = true;
	for (News news; fine && worker_take_news(bench->worker, &news); news_free(&news)) {
		if (news.kind == NEWS_REFUSED) {
			fine = take_refusal(bench, &news, error);
		} else if (news.kind == NEWS_ACCEPTED) {
			take_acceptance(bench, &news);
		} else if (news.kind == NEWS_SNAPSHOT) {
			fine = take_snapshot(bench, &news, error);
		} else if (news.kind == NEWS_ERRAND) {
			take_errand(bench, (Errand *)news.job);
		} else {
			tell_effect(bench, shelf_receive(&bench->shelf, news.job));
			news.job = NULL;
		}
	}
	return fine;
}
