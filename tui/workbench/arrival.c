#include "tui/workbench/arrival.h"

#include "core/analysis/bugs.h"
#include "core/analysis/paired.h"
#include "tui/cli/dataset.h"
#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/views/views.h"

static bool has_news(const Study *stored, const Study *current)
{
	bool news = stored->notes.count;
	VEC_EACH (entry, stored->settings->entries)
		news |= !settings_given(current->settings, entry->id, entry->key);
	return news;
}

static void open_store(Workbench *bench)
{
	Store *store = &bench->store;
	Error error;
	if (!store_open(store, bench->options->value[OPTION_STUDY], bench->study->sources, bench->data->campaign, &error))
		buffer_set(&bench->unsaved, error.message);
	else if (store->is_named && !store->last)
		save_study(bench);
	else if (!store->is_named && store->last && has_news(store->last, bench->study))
		open_resume_offer(bench);
}

static bool begin(Workbench *bench, Error *error)
{
	Analysis *analysis = bench->analysis;
	NoticeList notices = analysis_notices(&bench->derived, analysis);
	if (bench->options->value[OPTION_STRICT] && !notices_permit(notices, bench->options, error))
		return false;
	if (settings_given(analysis->settings, SETTING_METRIC, NULL) && !analysis_check_metrics(analysis, error))
		return false;
	bench->listed_metrics = analysis->metrics;
	buffer_set(&bench->filter, bench->options->value[OPTION_FILTER]);
	buffer_cut(&bench->message, 0);
	if (!analysis->has_metric[METRIC_FINAL] && analysis_has_bugs(analysis))
		bench->view = VIEW_BUGS;
	else if (analysis_has_seeds(analysis))
		bench->view = VIEW_MORE;

	VEC_EACH (notice, analysis->notices)
		if (notice->code == CODE_STALE_STUDY)
			workbench_say(bench, INK_WARNING, "Warning: %s.", notice->text);
	open_store(bench);
	if (bench->data->campaign->doubtful && !bench->dialog)
		open_readings(bench);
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

bool take_arrival(Workbench *bench, Error *error)
{
	Loader *loader = bench->loader;
	bench->loader = NULL;
	bool first = !bench->data, quiet = loader->quiet, unchanged = !loader->data && !loader->error.message[0];
	Arena arena = {0};
	const char *news = loader->data && !first ? watch_news(&arena, bench->data->campaign, loader->data->campaign) : "";
	*error = loader->error;
	bool adopted = loader->data && adopt(bench, data_hold(loader->data), study_copy(bench->study), error);
	loader_free(loader);
	if (!adopted && !unchanged)
		workbench_say(bench, INK_BAD, "%s", error->message);
	else if (adopted && !first && (*news || !quiet))
		workbench_say(bench, INK_WARNING, "%s%s", quiet ? "" : "Read again. ", news);
	arena_free(&arena);
	/* A campaign that is watched may not have written its first row yet. */
	return !first ||
	       (adopted ? begin(bench, error) : bench->options->value[OPTION_WATCH] && error->code == CODE_NO_TRIALS);
}
