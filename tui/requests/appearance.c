#include "tui/requests/appearance.h"

#include "tui/state/errand.h"
#include "tui/terminal/display.h"
#include "tui/terminal/terminal.h"
#include "workspace/looks.h"

static bool load_theme(Workbench *bench, const char *name, Error *error)
{
	Theme theme;
	if (!theme_load(&theme, display_has_colors() ? name : "mono", error))
		return false;
	display_use_theme(&theme);
	buffer_set(&bench->theme_name, name);
	return true;
}

bool appearance_begin(Workbench *bench, Error *error)
{
	Arena arena = {0};
	Looks last = looks_recall(&arena);
	const char *theme = bench->setup.theme;
	bench->glyphs = terminal_best_glyphs();
	for (Glyphs plainer = bench->glyphs; plainer < GLYPHS_COUNT; plainer++)
		bench->glyphs = text_equal(last.glyphs, glyph_tier_names[plainer]) ? plainer : bench->glyphs;
	if (bench->setup.glyphs_chosen && terminal_has_unicode())
		bench->glyphs = bench->setup.glyphs;
	bool done = theme ? load_theme(bench, theme, error)
	                  : (last.theme && load_theme(bench, last.theme, NULL)) || load_theme(bench, theme_names[0], error);
	arena_free(&arena);
	return done;
}

typedef struct Remembering {
	Errand errand;
	Looks looks;
} Remembering;

static void save_looks(Job *job, Snapshot *snapshot)
{
	(void)snapshot;
	Remembering *self = (Remembering *)job;
	Error cause;
	self->errand.done = looks_remember(self->looks, &cause) ||
	                    error_set(&self->errand.error, "That choice is not remembered: %s", cause.message);
}

static void remember(Workbench *bench, Looks looks)
{
	Remembering *self = NEW(Remembering, 1);
	self->errand.job = (Job){save_looks, errand_release};
	self->looks = (Looks){arena_string(&self->errand.arena, looks.theme), looks.glyphs};
	worker_send(bench->worker, &self->errand.job);
}

bool use_theme(Workbench *bench, Request request)
{
	Error error;
	if (!load_theme(bench, request.text, &error))
		return workbench_say(bench, INK_BAD, "%s", error.message);
	char *file = theme_is_built_in(request.text) ? NULL : realpath(request.text, NULL);
	remember(bench, (Looks){.theme = file ? file : request.text});
	free(file);
	return workbench_say(bench, INK_TEXT, "theme: %s%s", request.text,
	                     display_has_colors() ? "" : ", but colours are off here");
}

/* The file that --theme names takes its turn after the last. */
bool next_theme(Workbench *bench, Request request)
{
	const char *own = bench->setup.theme;
	size_t next = 0;
	for (size_t i = 0; i < theme_count; i++)
		next = text_equal(theme_names[i], bench->theme_name.bytes) ? i + 1 : next;
	request.text = next < theme_count ? theme_names[next] : own && !theme_is_built_in(own) ? own : theme_names[0];
	return use_theme(bench, request);
}

bool next_glyphs(Workbench *bench, Request request)
{
	(void)request;
	if (!terminal_has_unicode())
		return workbench_say(bench, INK_TEXT, "The locale is not UTF-8, so there is only ASCII.");
	bench->glyphs = (bench->glyphs + 1) % GLYPHS_COUNT;
	EACH (place, bench->places, VIEW_COUNT)
		place->columns_room = 0;
	remember(bench, (Looks){.glyphs = glyph_tier_names[bench->glyphs]});
	return workbench_say(bench, INK_TEXT, "glyphs: %s", glyph_tier_names[bench->glyphs]);
}

bool repaint(Workbench *bench, Request request)
{
	(void)bench;
	(void)request;
	display_repaint();
	return true;
}
