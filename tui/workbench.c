#include "tui/workbench.h"

#include "tui/command_line.h"
#include "tui/dispatch.h"
#include "tui/early_keys.h"
#include "tui/news.h"
#include "tui/requests/appearance.h"
#include "tui/requests/decide.h"
#include "tui/requests/export.h"
#include "tui/screen.h"
#include "tui/state/rows.h"
#include "tui/terminal/display.h"
#include "tui/terminal/terminal.h"
#include "workspace/say.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* The screen waits a moment for quick results, which spares a flicker; at the start it waits longer. */
enum { PATIENCE_MS = 14, FIRST_PATIENCE_MS = 150, PROGRESS_INTERVAL_MS = 120, WATCH_INTERVAL_MS = 2000 };

static long now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Lays the screen out and asks the worker for what it lacks, again and again while the answers come in time. */
static bool prepare_screen(Workbench *bench, int patience_ms, Error *error)
{
	for (long deadline_ms = now_ms() + patience_ms;;) {
		if (!take_news(bench, error))
			return false;
		lay_screen(bench, display_size());
		shelf_end_frame(&bench->shelf, bench->worker);
		if (now_ms() >= deadline_ms || !worker_await_news(bench->worker, (int)(deadline_ms - now_ms())))
			return true;
	}
}

static void show_scene(const Scene *scene)
{
	Arena arena = {0};
	Canvas canvas = canvas_new(&arena, scene->ruler.width, scene->ruler.height, scene->ruler.glyphs);
	scene_paint(scene, &canvas);
	display_show(&canvas, scene->caret_x, scene->caret_y);
	arena_free(&arena);
}

static int time_to_wait(Workbench *bench, long *next_round_ms)
{
	bool idle = worker_is_idle(bench->worker);
	if (worker_reading(bench->worker))
		return PROGRESS_INTERVAL_MS;
	if (!bench->setup.watches)
		return -1;
	if (idle && now_ms() >= *next_round_ms) {
		wish_study(bench, REREAD_CHANGES, false);
		idle = false;
	}
	if (!idle)
		*next_round_ms = now_ms() + (bench->snapshot ? WATCH_INTERVAL_MS : WATCH_INTERVAL_MS / 4);
	return (int)MAX(*next_round_ms - now_ms(), 0);
}

static bool run_loop(Workbench *bench, Error *error)
{
	EarlyKeys early = {0};
	long next_round_ms = 0;
	bool fine = true;
	wish_study(bench, REREAD_ALL, false);
	for (int patience_ms = FIRST_PATIENCE_MS; !bench->leaving;) {
		bool hurried = input_is_waiting() || early_keys_are_due(&early, bench);
		if (!(fine = prepare_screen(bench, hurried ? 0 : patience_ms, error)))
			break;
		patience_ms = PATIENCE_MS;
		if (early_keys_are_due(&early, bench)) {
			early_keys_replay_one(&early, bench);
			continue;
		}
		if (!hurried || !input_is_waiting())
			show_scene(&bench->scene);
		Event event = terminal_wait(time_to_wait(bench, &next_round_ms));
		if (event.kind == EVENT_INPUT)
			early_keys_take(&early, bench, event.input);
		if (event.kind == EVENT_INTERRUPT && workbench_is_ready(bench))
			dispatch_request(bench, (Request){REQUEST_QUIT});
		bench->leaving |= (event.kind == EVENT_INTERRUPT && !workbench_is_ready(bench)) || event.kind == EVENT_HANGUP ||
		                  companion_state(bench->companion) == COMPANION_FAILED;
	}
	free(early.keys.at);
	return fine && (bench->snapshot || error_set(error, "reading was cancelled"));
}

/* Nothing that was decided or exported is lost by leaving at once. */
static void finish_errands(Workbench *bench)
{
	bench->leaving = true;
	buffer_cut(&bench->failure, 0);
	worker_hurry(bench->worker);
	while (bench->snapshot && worker_await_news(bench->worker, -1) && take_news(bench, &(Error){0}))
		continue;
	worker_finish(bench->worker);
}

static void print_command(Workbench *bench)
{
	Buffer command = {0};
	Order order = table_on_screen(bench);
	buffer_printf(&command, "fuzzstat table %s", order.table->name);
	const char *const options[][2] = {{"--filter", order.filter}, {"--sort", order.sort ? order.sort : ""}};
	EACH (option, options, COUNT_OF(options))
		for (int i = 0; i < 2 && *(*option)[1]; i++)
			command_add_word(&command, (*option)[i]);
	if (notices_count(bench_campaign(bench)->notices, SEVERITY_DAMAGE))
		command_add_word(&command, "--keep-going");
	Study *shown = shown_study(bench);
	command_add_study(&command, shown);
	study_free(shown);
	if (bench->failure.length)
		say("warning: %s", bench->failure.bytes);
	if (bench->history.unsaved.length)
		say("warning: your decisions are not saved: %s", bench->history.unsaved.bytes);
	else if (bench->history.done)
		printf("Your decisions are in %s\n", worker_study_path(bench->worker));
	printf("This result again:\n%s\n", command.bytes);
	buffer_free(&command);
}

static void release(Workbench *bench)
{
	while (bench->dialog)
		dialog_close(bench, bench->dialog);
	EACH (place, bench->places, VIEW_COUNT)
		place_free(place);
	Buffer *const buffers[] = {&bench->theme_name, &bench->target,  &bench->config, &bench->file,
	                           &bench->filter,     &bench->message, &bench->failure};
	EACH (buffer, buffers, COUNT_OF(buffers))
		buffer_free(*buffer);
	settings_free(bench->lens);
	free(bench->trail.at);
	free(bench->zooms.at);
	marks_clear(bench);
	arena_free(&bench->choice_arena);
	arena_free(&bench->scene.arena);
	shelf_free(&bench->shelf);
	snapshot_release(bench->snapshot);
	worker_free(bench->worker);
	history_free(&bench->history);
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

bool workbench_run(WorkbenchSetup setup, Study *study, Companion *companion, Error *error)
{
	Workbench bench = {.setup = setup, .companion = companion, .history.study = study};
	WorkerSetup work = {setup.study_path, setup.jobs, setup.watches, terminal_wake};
	bool done = (!setup.watches || require_directories(study->sources, "--watch", error)) &&
	            await_standard_input(study->sources, error) && terminal_open(setup.takes_mouse, error) &&
	            appearance_begin(&bench, error) && (bench.worker = worker_start(work, error)) &&
	            run_loop(&bench, error);
	terminal_close();
	if (bench.worker)
		finish_errands(&bench);
	if (done && !companion)
		print_command(&bench);
	release(&bench);
	return done;
}
