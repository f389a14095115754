#include "tui/screen.h"

#include "core/present/method.h"
#include "tui/dialogs/dialog.h"
#include "tui/requests/navigate.h"
#include "tui/state/pages.h"
#include "tui/views/views.h"

enum { LEAST_WIDTH = 50, LEAST_HEIGHT = 14, BAR_GAP = 2 };

static const char *reading_words(Scene *scene, const Progress *progress)
{
	return SCENE_TEXT(scene, "Reading: %zu files, %zu MB", (size_t)progress->files, progress->bytes / 1000000);
}

static void lay_title_line(const Workbench *bench, Scene *scene, Rect line, bool waits)
{
	Arena *arena = &scene->arena;
	const Analysis *analysis = bench_analysis(bench);
	Extent horizons = analysis_horizons(analysis);
	size_t configs = analysis->configs.count, targets = analysis->scopes.count, trials = analysis->members.count;
	const char *counts =
	    arena_printf(arena, " · %zu %s%s · %zu target%s · %zu trial%s%s%s", configs,
	                 analysis->settings->history && !bench->lens ? "version" : "config", plural(configs), targets,
	                 plural(targets), trials, plural(trials), known(horizons.low) ? " · " : "",
	                 known(horizons.low) ? words_extent(arena, horizons, number_duration) : "");
	const Progress *progress = worker_reading(bench->worker);
	scene_text(scene, &line, "fuzzstat  ", INK_TITLE);
	scene_text_right(scene, &line,
	                 progress ? SCENE_TEXT(scene, " %s; Esc cancels", reading_words(scene, progress))
	                 : waits  ? " computing…"
	                          : "",
	                 INK_WARNING);
	Rect title = rect_take_left(
	    &line, MIN(scene_measure(scene, analysis->campaign->title), MAX(line.width - scene_measure(scene, counts), 8)));
	scene_text(scene, &title, analysis->campaign->title, INK_TEXT);
	scene_text(scene, &line, counts, INK_QUIET);
}

/* Where room is short, tabs take their short titles, then four letters, and then keep only their numbers. */
typedef enum Brevity { BREVITY_NONE, BREVITY_SHORT, BREVITY_CUT, BREVITY_NUMBER } Brevity;

static const char *tab_label(Scene *scene, const View *view, Brevity brevity)
{
	const char *title = brevity && view->short_title ? view->short_title : view->title;
	if (brevity == BREVITY_NUMBER)
		return SCENE_TEXT(scene, " %c ", view_key(view->id));
	return SCENE_TEXT(scene, " %c %.*s ", view_key(view->id), brevity == BREVITY_CUT ? 4 : 20, title);
}

static void lay_tabs(const Workbench *bench, Scene *scene, Rect line)
{
	const char *labels[TAB_COUNT];
	for (Brevity brevity = BREVITY_NONE; brevity <= BREVITY_NUMBER; brevity++) {
		int width = 0;
		for (ViewId id = 0; id < (ViewId)TAB_COUNT; id++) {
			labels[id] = !view_has_tab(bench, id)
			                 ? ""
			                 : tab_label(scene, views[id],
			                             id == bench->view->tab && brevity > BREVITY_SHORT ? BREVITY_NONE : brevity);
			width += scene_measure(scene, labels[id]);
		}
		if (width <= line.width)
			break;
	}
	for (ViewId id = 0; id < (ViewId)TAB_COUNT; id++) {
		bool current = id == bench->view->tab;
		Rect tab = scene_text(scene, &line, labels[id], current ? INK_CURRENT_TAB : INK_TAB);
		scene_spot(scene, tab, (Request){REQUEST_VIEW, id, .page = SIZE_MAX});
		if (current)
			continue;
		scene_fill(scene, (Rect){tab.x + 1, tab.y, tab.width > 1, 1}, (uint32_t)view_key(id), INK_KEY);
		if (views[id]->has_content && !views[id]->has_content(bench_analysis(bench)))
			scene_dim(scene, tab);
	}
}

static const char *interim_words(Arena *arena, const Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	size_t running = 0;
	VEC_EACH (trial, campaign->trials)
		running += trial->running;
	return arena_printf(arena, "Interim, %zu of %zu running: %s", running, campaign->trials.count,
	                    analysis->settings->trial_budget ? "each target's test allows for the planned looks"
	                                                     : "stopping when p looks good inflates false positives");
}

static void lay_banner(Scene *scene, Rect *area, const char *text, Request click)
{
	Rect lines = rect_take_top(area, CLAMP(scene_lines(scene, text, area->width - 2), 1, area->height / 4));
	scene_fill(scene, lines, ' ', INK_BANNER);
	scene_spot(scene, lines, click);
	scene_paragraph(scene, inset(lines), text, INK_BANNER);
}

/* What must not be missed stays on top of every view. */
static void lay_banners(const Workbench *bench, Scene *scene, Rect *area)
{
	const Campaign *campaign = bench_campaign(bench);
	if (bench->history.unsaved.length)
		lay_banner(scene, area, SCENE_TEXT(scene, "NOT SAVED: %s", bench->history.unsaved.bytes), (Request){0});
	VEC_EACH (notice, campaign->notices)
		if (notice->severity == SEVERITY_DAMAGE) {
			lay_banner(scene, area, SCENE_TEXT(scene, "INCOMPLETE: %s", notice->text),
			           (Request){REQUEST_VIEW, VIEW_CHECKS});
			break;
		}
	if (campaign->interim)
		lay_banner(scene, area, interim_words(&scene->arena, bench_analysis(bench)), (Request){0});
	if (bench->lens)
		lay_banner(scene, area, "Each side pools its versions. The change was found in them, so p is too small.",
		           (Request){REQUEST_TREND});
	else if (bench_analysis(bench)->baseline_guessed && bench->view->id != VIEW_TREND && area->height >= 18)
		lay_banner(scene, area,
		           SCENE_TEXT(scene, "The baseline, %s, is a guess. Press B to confirm or change it.",
		                      bench_analysis(bench)->baseline),
		           (Request){REQUEST_PICK_BASELINE});
}

/* Nothing, if it does not fit. */
static void lay_bar_key(Scene *scene, Rect *line, const char *key, const char *label, Request click)
{
	int width = scene_measure(scene, key) + 1 + scene_measure(scene, label);
	if (width > line->width)
		return;
	scene_spot(scene, (Rect){line->x, line->y, width, 1}, click);
	scene_text(scene, line, key, INK_KEY);
	scene_text(scene, line, SCENE_TEXT(scene, " %s", label), INK_QUIET);
	rect_take_left(line, BAR_GAP);
}

static void lay_bar_request(Scene *scene, Rect *line, RequestId id)
{
	const RequestSpec *spec = &request_specs[id];
	lay_bar_key(scene, line, spec->pair ? spec->pair : key_name(&scene->arena, spec->keys[0]), spec->label,
	            (Request){id});
}

static void lay_bar(const Workbench *bench, Scene *scene, Rect line)
{
	static const RequestId everywhere[] = {REQUEST_FIND_ACTION, REQUEST_HELP};
	if (bench->dialog) {
		for (const BarKey *key = bench->dialog->keys; key->key; key++)
			lay_bar_key(scene, &line, key_name(&scene->arena, key->key), key->label, (Request){REQUEST_KEY, key->key});
		return;
	}
	Rect right = rect_take_right(&line, (int)strlen(": all  ? help  q quit"));
	rect_take_right(&line, BAR_GAP);
	EACH (id, bench->view->bar, MOST_IN_BAR)
		if (*id)
			lay_bar_request(scene, &line, *id);
	EACH (id, everywhere, COUNT_OF(everywhere))
		lay_bar_request(scene, &right, *id);
	lay_bar_key(scene, &right, "q", has_way_back(bench) ? "back" : "quit", (Request){REQUEST_CLOSE});
}

static void lay_waiting(const Workbench *bench, Scene *scene, Rect area)
{
	const Progress *progress = worker_reading(bench->worker);
	bool lacks_trials = bench->message.length;
	Rect inside = lay_frame(scene, area, 60, lacks_trials ? 6 : 2, "fuzzstat"), bar = rect_take_bottom(&inside, 1);
	lay_bar_key(scene, &bar, "Esc", "cancel", (Request){0});
	scene_paragraph(scene, inside,
	                lacks_trials ? SCENE_TEXT(scene, "Waiting for trials. So far: %s", bench->message.bytes)
	                : progress   ? reading_words(scene, progress)
	                             : "Computing…",
	                INK_TEXT);
}

/* Only the topmost takes clicks, and has the caret. */
static void lay_dialogs(Workbench *bench, Scene *scene, Rect area, Dialog *dialog)
{
	if (!dialog)
		return;
	lay_dialogs(bench, scene, area, dialog->below);
	scene->spots.count = 0;
	scene->caret_x = -1;
	dialog->lay_out(dialog, bench, scene, area);
}

static bool has_stale_pieces(const Scene *scene)
{
	VEC_EACH (piece, scene->pieces)
		if (piece->stale)
			return true;
	return false;
}

void lay_screen(Workbench *bench, Rect area)
{
	Scene *scene = &bench->scene;
	scene_begin(scene, area, bench->glyphs);
	shelf_begin_frame(&bench->shelf);
	if (bench->snapshot) {
		/* It tells which verdicts a decision changed, whatever is on the screen. */
		shelf_get(&bench->shelf, (Order){.table = &overview_spec});
		shelf_has_essentials(&bench->shelf);
	}
	if (area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT) {
		scene_paragraph(scene, area, SCENE_TEXT(scene, "Too small: fuzzstat needs %dx%d.", LEAST_WIDTH, LEAST_HEIGHT),
		                INK_WARNING);
		return;
	}
	if (!bench->snapshot || !shelf_has_essentials(&bench->shelf)) {
		lay_waiting(bench, scene, area);
		return;
	}
	Rect title = inset(rect_take_top(&area, 1)), tabs = rect_take_top(&area, 1),
	     bar = inset(rect_take_bottom(&area, 1)), body = area;
	lay_tabs(bench, scene, tabs);
	lay_banners(bench, scene, &area);
	pages_settle(bench);
	bench->view->lay_out(bench, scene, area);
	scene->stale = false;
	lay_dialogs(bench, scene, body, bench->dialog);
	pages_probe(bench);
	lay_title_line(bench, scene, title, has_stale_pieces(scene));
	lay_bar(bench, scene, bar);
}
