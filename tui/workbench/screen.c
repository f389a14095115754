#include "tui/workbench/screen.h"

#include "core/present/method.h"
#include "tui/workbench/actions.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/widgets/parts.h"

enum { LEAST_WIDTH = 50, LEAST_HEIGHT = 14 };

static void draw_title(const Workbench *bench, Canvas *canvas, Rect line)
{
	Arena *arena = canvas->arena;
	const Analysis *analysis = bench->analysis;
	Extent horizons = analysis_horizons(analysis);
	size_t configs = analysis->configs.count, targets = analysis->scopes.count, trials = analysis->members.count;
	const char *counts =
	    arena_printf(arena, " · %zu config%s · %zu target%s · %zu trial%s%s%s", configs, plural(configs), targets,
	                 plural(targets), trials, plural(trials), known(horizons.low) ? " · " : "",
	                 known(horizons.low) ? words_extent(arena, horizons, number_duration) : "");
	int x = canvas_text(canvas, line.x, line.y, line.width, "fuzzstat", INK_TITLE) + 2;
	x = canvas_text(canvas, x, line.y, MAX(rect_right(line) - x - canvas_measure(canvas, counts), 8),
	                analysis->campaign->title, INK_TEXT);
	canvas_text(canvas, x, line.y, rect_right(line) - x, counts, INK_QUIET);
}

static void draw_tabs(const Workbench *bench, Canvas *canvas, Rect line)
{
	int x = line.x;
	ViewId tab = current_tab(bench);
	for (ViewId view = 0; view < VIEW_TRIAL; view++) {
		bool current = view == tab;
		const char *text = current || line.width >= 76
		                       ? arena_printf(canvas->arena, "%d %s", view + 1, views[view].title)
		                       : arena_printf(canvas->arena, "%d", view + 1);
		if (current || line.width >= 84)
			text = arena_printf(canvas->arena, " %s ", text);
		else if (!view || view != tab + 1)
			x++;
		int start = x + (current || line.width >= 84);
		x = canvas_text(canvas, x, line.y, rect_right(line) - x, text, current ? INK_CURRENT_TAB : INK_TAB);
		if (!current)
			canvas_put(canvas, start, line.y, '1' + view, INK_KEY);
	}
}

static const char *interim_words(Arena *arena, const Campaign *campaign)
{
	size_t running = 0;
	VEC_EACH (trial, campaign->trials)
		running += trial->running;
	return arena_printf(arena, "Interim, %zu of %zu running: stopping when p looks good inflates false positives",
	                    running, campaign->trials.count);
}

/* What must not be missed stays on top of every view. */
static void draw_banners(const Workbench *bench, Canvas *canvas, Rect *area)
{
	Arena *arena = canvas->arena;
	const Campaign *campaign = bench->data->campaign;
	NameList banners = {0};
	if (bench->unsaved.length)
		VEC_PUSH(arena, banners, arena_printf(arena, "NOT SAVED: %s", bench->unsaved.bytes));
	VEC_EACH (notice, campaign->notices)
		if (notice->severity == SEVERITY_DAMAGE && banners.count <= (bench->unsaved.length > 0))
			VEC_PUSH(arena, banners, arena_printf(arena, "INCOMPLETE: %s", notice->text));
	if (campaign->interim)
		VEC_PUSH(arena, banners, interim_words(arena, campaign));
	if (bench->analysis->baseline_guessed && area->height >= 18)
		VEC_PUSH(arena, banners,
		         arena_printf(arena, "The baseline, %s, is a guess. Press b to choose it.", bench->analysis->baseline));
	VEC_EACH (text, banners) {
		Rect line = rect_take_top(area, 1);
		canvas_fill(canvas, line, ' ', INK_BANNER);
		canvas_text(canvas, 1, line.y, line.width - 1, *text, INK_BANNER);
	}
}

/* `pairs` holds keys and labels with tabs between. Returns the x after the last pair that fits. */
static int draw_keys(Canvas *canvas, int x, Rect line, const char *pairs)
{
	NameList words = names_split(canvas->arena, pairs, '\t');
	for (size_t i = 0;
	     i + 1 < words.count &&
	     x + canvas_measure(canvas, words.at[i]) + 1 + canvas_measure(canvas, words.at[i + 1]) <= rect_right(line);
	     i += 2) {
		x = canvas_text(canvas, x, line.y, line.width, words.at[i], INK_KEY) + 1;
		x = canvas_text(canvas, x, line.y, line.width, words.at[i + 1], INK_QUIET) + 2;
	}
	return x;
}

static void draw_bar(const Workbench *bench, Canvas *canvas, Rect line)
{
	if (bench->dialog) {
		draw_keys(canvas, line.x, line, bench->dialog->keys);
		return;
	}
	Rect middle = line;
	middle.width -= (int)strlen(action_for('q')->bar) + 2;
	int x = draw_keys(canvas, line.x, line, action_for('?')->bar);
	for (const char *key = views[bench->view].keys; *key; key++)
		x = draw_keys(canvas, x, middle, action_for((uint32_t)*key)->bar);
	draw_keys(canvas, x, line, action_for('q')->bar);
}

static void draw_waiting(const Workbench *bench, Canvas *canvas, Rect area)
{
	const Loader *loader = bench->loader;
	const char *words =
	    loader && !loader->quiet
	        ? arena_printf(canvas->arena, "Reading: %zu files, %zu MB", (size_t)loader->progress.files,
	                       loader->progress.bytes / 1000000)
	        : arena_printf(canvas->arena, "Waiting for trials. So far: %s", buffer_text(&bench->message));
	Rect inside = draw_frame(canvas, area, 60, bench->data || (loader && !loader->quiet) ? 2 : 6, "fuzzstat");
	draw_keys(canvas, inside.x, rect_take_bottom(&inside, 1), "Esc\tcancel");
	canvas_paragraph(canvas, inside, words, INK_TEXT);
}

static Caret draw_dialogs(Workbench *bench, Canvas *canvas, Rect area, Dialog *dialog)
{
	if (!dialog)
		return (Caret){-1};
	draw_dialogs(bench, canvas, area, dialog->below);
	return dialog->draw(dialog, bench, canvas, area);
}

void draw_screen(Workbench *bench)
{
	Arena arena = {0};
	Rect area = terminal_size();
	Canvas canvas = canvas_new(&arena, area.width, area.height, bench->glyphs);
	Caret caret = {-1};
	if (area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT) {
		canvas_paragraph(&canvas, area,
		                 arena_printf(&arena, "Too small: fuzzstat needs %dx%d.", LEAST_WIDTH, LEAST_HEIGHT),
		                 INK_WARNING);
	} else if (bench->analysis) {
		draw_title(bench, &canvas, inset(rect_take_top(&area, 1)));
		draw_tabs(bench, &canvas, rect_take_top(&area, 1));
		draw_bar(bench, &canvas, inset(rect_take_bottom(&area, 1)));
		Rect whole = area;
		draw_banners(bench, &canvas, &area);
		views[bench->view].draw(bench, &canvas, area);
		caret = draw_dialogs(bench, &canvas, whole, bench->dialog);
		if (bench->loader && !bench->loader->quiet)
			draw_waiting(bench, &canvas, whole);
	} else {
		draw_waiting(bench, &canvas, area);
	}
	terminal_show(&canvas, caret.x, caret.y);
	arena_free(&arena);
}
