#include "tui/workbench/workbench.h"

#include "tui/cli/command_line.h"
#include "tui/cli/dataset.h"
#include "tui/workbench/actions.h"
#include "tui/workbench/arrival.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/export.h"
#include "tui/workbench/screen.h"
#include "tui/workbench/views/views.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { WATCH_INTERVAL_MS = 2000, PROGRESS_INTERVAL_MS = 120 };

typedef VEC(uint32_t) KeyList;

void workbench_say(Workbench *bench, Ink ink, const char *format, ...)
{
	Arena arena = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_set(&bench->message, arena_vprintf(&arena, format, arguments));
	va_end(arguments);
	arena_free(&arena);
	bench->message_ink = ink;
}

static bool is_loading(const Workbench *bench)
{
	return !bench->analysis || (bench->loader && !bench->loader->quiet);
}

static void take_key(Workbench *bench, uint32_t key)
{
	Dialog *dialog = bench->dialog;
	const Action *action = action_for(key);
	buffer_cut(&bench->message, 0);
	if (dialog && !dialog->key(dialog, bench, key))
		dialog_close(bench, dialog);
	else if (!dialog && action)
		action->run(bench, key);
}

static long now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Keys typed during a load wait for it, but for those that cancel it. */
static void take_keys(Workbench *bench, Event event, KeyList *typed)
{
	if (event.kind == EVENT_KEY && is_loading(bench) &&
	    (event.key == KEY_CODE_ESCAPE || (event.key == 'q' && !typed->count))) {
		loader_free(bench->loader);
		bench->loader = NULL;
		bench->leaving = !bench->analysis || event.key == 'q';
		typed->count = 0;
	} else if (event.kind == EVENT_KEY) {
		VEC_PUSH(NULL, *typed, event.key);
	}
	size_t taken = 0;
	while (taken < typed->count && !is_loading(bench) && !bench->leaving)
		take_key(bench, typed->at[taken++]);
	typed->count -= taken;
	if (taken)
		memmove(typed->at, typed->at + taken, typed->count * sizeof *typed->at);
}

static bool run_loop(Workbench *bench, Error *error)
{
	bool watching = bench->options->value[OPTION_WATCH], fine = true;
	KeyList typed = {0};
	bench->loader = loader_start(bench->study, NULL, bench->options->jobs, watching, false);
	for (long next_round_ms = 0; !bench->leaving;) {
		/* A quick load shows no progress at all. */
		if (bench->loader && task_wait(&bench->loader->task, bench->loader->quiet ? 0 : PROGRESS_INTERVAL_MS)) {
			fine = take_arrival(bench, error);
			next_round_ms = now_ms() + WATCH_INTERVAL_MS;
			if (!fine)
				break;
			take_keys(bench, (Event){EVENT_WAKE}, &typed);
			continue;
		}
		if (watching && !bench->loader && now_ms() >= next_round_ms)
			bench->loader = loader_start(bench->study, bench->data, bench->options->jobs, true, true);
		if (!terminal_key_waiting())
			draw_screen(bench);
		Event event = terminal_wait(bench->loader ? (bench->loader->quiet ? -1 : 0)
		                            : watching    ? (int)MAX(next_round_ms - now_ms(), 0)
		                                          : -1);
		bench->leaving = event.kind == EVENT_INTERRUPT || event.kind == EVENT_HANGUP;
		take_keys(bench, event, &typed);
	}
	free(typed.at);
	return fine && (bench->analysis || error_set(error, "reading was cancelled"));
}

static void print_command(Workbench *bench)
{
	Buffer command = {0};
	const Buffer *sort = &current_place(bench)->sort;
	buffer_printf(&command, "fuzzstat table %s", exported_spec(bench)->name);
	const char *const options[][2] = {{"--filter", current_filter(bench)}, {"--sort", buffer_text(sort)}};
	EACH (option, options, COUNT_OF(options))
		for (int i = 0; i < 2 && *(*option)[1]; i++)
			command_add_word(&command, (*option)[i]);
	if (notices_count(bench->data->campaign->notices, SEVERITY_DAMAGE))
		command_add_word(&command, "--keep-going");
	command_add_study(&command, bench->study);
	if (bench->unsaved.length)
		say("warning: your decisions are not saved: %s", bench->unsaved.bytes);
	else if (bench->decisions.count)
		printf("Your decisions are in %s\n", bench->store.path);
	printf("This result again:\n%s\n", command.bytes);
	buffer_free(&command);
}

static void release(Workbench *bench)
{
	while (bench->dialog)
		dialog_close(bench, bench->dialog);
	loader_free(bench->loader);
	results_free(bench);
	VEC_EACH (decision, bench->decisions) {
		study_free(decision->before);
		study_free(decision->after);
	}
	free(bench->decisions.at);
	EACH (place, bench->places, VIEW_COUNT) {
		buffer_free(&place->sort);
		buffer_free(&place->row_key);
	}
	Buffer *const buffers[] = {&bench->target, &bench->filter, &bench->message, &bench->unsaved};
	EACH (buffer, buffers, COUNT_OF(buffers))
		buffer_free(*buffer);
	analysis_free(bench->analysis);
	rank_cache_free(&bench->cache);
	data_release(bench->data);
	store_close(&bench->store);
	study_free(bench->study);
}

/* ssh may still be asking for a password on this terminal, so it is left alone until data come. */
static bool await_standard_input(NameList sources, Error *error)
{
	if (names_find(sources, "-") < 0)
		return true;
	if (isatty(STDIN_FILENO))
		return error_set(error, "- reads a campaign from standard input, which is the terminal; pipe one in, as in "
		                        "`ssh box tar cz runs | fuzzstat -`");
	poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, -1);
	return true;
}

bool workbench_run(const Options *options, Error *error)
{
	/* Static, because a table may still be computed while the program ends. */
	static Workbench bench;
	bench = (Workbench){.options = options, .glyphs = options->glyphs, .study = options_study(options, true, error)};
	const char *theme = options->value[OPTION_THEME] ? options->value[OPTION_THEME] : theme_names[0];
	bool done = bench.study &&
	            (!options->value[OPTION_WATCH] || require_directories(bench.study->sources, "--watch", error)) &&
	            await_standard_input(bench.study->sources, error) &&
	            terminal_open(&bench.glyphs, options->value[OPTION_GLYPHS], error) && use_theme(&bench, theme, error) &&
	            run_loop(&bench, error);
	terminal_close();
	if (done)
		print_command(&bench);
	release(&bench);
	return done;
}
