#include "tui/workbench/actions.h"

#include "core/present/arrange.h"
#include "tui/cli/row_filter.h"
#include "tui/workbench/adjust.h"
#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/export.h"
#include "tui/workbench/triage.h"
#include "tui/workbench/views/views.h"

static void switch_view(Workbench *bench, uint32_t key)
{
	ViewId tab = current_tab(bench);
	open_view(bench, key == KEY_CODE_TAB        ? (tab + 1) % VIEW_TRIAL
	                 : key == KEY_CODE_BACK_TAB ? (tab + VIEW_TRIAL - 1) % VIEW_TRIAL
	                                            : key - '1');
}

static void move_cursor(Workbench *bench, uint32_t key)
{
	const Table *table = current_rows(bench).table;
	size_t index = current_place(bench)->cursor;
	if (table && move_by_key(&index, table->rows.count, MAX(current_place(bench)->visible_rows - 1, 1), key))
		select_row(bench, (long)index);
}

static void move_sideways(Workbench *bench, uint32_t key)
{
	turn_page(bench, key == KEY_CODE_LEFT || key == 'h' ? -1 : 1);
}

static void open_selected(Workbench *bench, uint32_t key)
{
	(void)key;
	const Row *row = selected_row(bench);
	if (!row || !row->target)
		return;
	if (bench->view != VIEW_TARGET) {
		open_view(bench, row->trial ? VIEW_TRIAL : VIEW_TARGET);
		return;
	}
	Place *trials = &bench->places[VIEW_TRIALS];
	buffer_cut(&trials->row_key, 0);
	buffer_printf(&trials->row_key, "%s\n%s\n", row->target, row->config);
	trials->rows = NULL;
	open_view(bench, VIEW_TRIALS);
}

static void follow_filter(Workbench *bench, const char *text)
{
	TableRequest request = {0};
	if (request_filter(&request, text, NULL))
		buffer_set(&bench->filter, text);
	request_release_filter(&request);
	rows_forget(bench);
}

static void go_back(Workbench *bench, uint32_t key)
{
	(void)key;
	if (bench->view == VIEW_TRIAL)
		open_view(bench, VIEW_TRIALS);
	else if (*current_filter(bench))
		follow_filter(bench, "");
	else
		open_view(bench, bench->view == VIEW_OVERVIEW ? VIEW_OVERVIEW : bench->came_from);
	if (bench->view != VIEW_TRIALS)
		bench->came_from = VIEW_OVERVIEW;
}

static bool accept_filter(Workbench *bench, const char *text, int unused)
{
	(void)unused;
	TableRequest request = {0};
	Error error;
	bool valid = request_filter(&request, text, &error);
	request_release_filter(&request);
	if (!valid)
		workbench_say(bench, INK_BAD, "%s", error.message);
	return valid;
}

static bool accept_note(Workbench *bench, const char *text, int unused)
{
	(void)unused;
	if (!*text)
		return true;
	Study *next = study_copy(bench->study);
	VEC_PUSH(&next->arena, next->notes, arena_string(&next->arena, text));
	return decide(bench, next, "The note is in the study");
}

/* Names rise and numbers fall; after the last column comes the table's own order again. */
static void change_order(Workbench *bench, uint32_t key)
{
	Place *place = current_place(bench);
	const Table *table = current_rows(bench).table;
	if (!table)
		return;
	bool falling = *buffer_text(&place->sort) == '-';
	const Column *column = table_column(table, buffer_text(&place->sort) + falling),
	             *end = table->columns.at + table->columns.count;
	if (key == 's' || !column) {
		column = column                              ? column + 1
		         : table_column(table, "change_pct") ? table_column(table, "change_pct")
		                                             : table->columns.at;
		while (column < end &&
		       (column->priority == DATA_ONLY || column->priority == OPTIONAL || column->type == COLUMN_SPARK))
			column++;
	}
	buffer_cut(&place->sort, 0);
	if (column < end)
		buffer_printf(&place->sort, "%s%s",
		              (key == 's' ? column_is_numeric(column) && column->type != COLUMN_P : !falling) ? "-" : "",
		              column->key);
	place->rows = NULL;
}

bool use_theme(Workbench *bench, const char *name, Error *error)
{
	Theme theme;
	if (!theme_load(&theme, terminal_has_colors() ? name : "mono", error))
		return false;
	terminal_use_theme(&theme);
	bench->theme_name = name;
	return true;
}

static void next_theme(Workbench *bench)
{
	const char *own = bench->options->value[OPTION_THEME];
	bool own_is_file = own;
	size_t next = 0;
	for (size_t i = 0; i < theme_count; i++) {
		next = text_equal(theme_names[i], bench->theme_name) ? i + 1 : next;
		own_is_file &= !text_equal(theme_names[i], own);
	}
	Error error;
	if (!use_theme(bench, next < theme_count ? theme_names[next] : own_is_file ? own : theme_names[0], &error))
		workbench_say(bench, INK_BAD, "%s", error.message);
	else
		workbench_say(bench, INK_TEXT, "theme: %s%s", bench->theme_name,
		              terminal_has_colors() ? "" : ", but colours are off here");
}

static void copy_table(Workbench *bench)
{
	Buffer out = {0};
	Error error;
	if (render_table(bench, exported_spec(bench), table_format_named("text"), &out, &error)) {
		terminal_copy(span_of_buffer(&out));
		workbench_say(bench, INK_GOOD, "Sent the table %s to your terminal's clipboard.%s", exported_spec(bench)->name,
		              getenv("TMUX") ? " In tmux that takes `set -g set-clipboard on`." : "");
	} else {
		workbench_say(bench, INK_BAD, "%s", error.message);
	}
	buffer_free(&out);
}

static void reload(Workbench *bench)
{
	if (names_find(bench->study->sources, "-") >= 0) {
		workbench_say(bench, INK_TEXT, "Standard input cannot be read again.");
		return;
	}
	loader_free(bench->loader);
	bench->loader = loader_start(bench->study, NULL, bench->options->jobs, bench->options->value[OPTION_WATCH], false);
}

/* The actions that are one call. */
static void run_simple(Workbench *bench, uint32_t key)
{
	switch (key) {
	case 'm':
		next_metric(bench);
		break;
	case 'c':
		cycle_setting(bench, SETTING_CORRECTION, 1);
		break;
	case 'b':
		next_baseline(bench);
		break;
	case 'a':
		cycle_setting(bench, SETTING_AXIS, 1);
		break;
	case 'i':
		cycle_setting(bench, SETTING_BAND, 1);
		break;
	case 'g':
		next_grouping(bench);
		break;
	case '[':
	case ']':
		move_horizon(bench, key == '[' ? -1 : 1);
		break;
	case 'o':
		open_settings(bench);
		break;
	case 'v':
		bench->plots_toggled = !bench->plots_toggled;
		break;
	case '/':
		open_prompt(bench,
		            (Prompt){"Filter",
		                     "A PCRE2 pattern for names, verdicts and flags, in any letter case. It changes no figure.",
		                     buffer_text(&bench->filter), accept_filter, follow_filter});
		break;
	case 'n':
	case 'p':
		select_flagged(bench, key == 'n' ? 1 : -1);
		break;
	case 'x':
	case 'X':
		toggle_exclusion(bench, key == 'X');
		break;
	case 'u':
		undo_decision(bench);
		break;
	case 'N':
		open_prompt(bench, (Prompt){"Note", "It is kept in the study, and printed in the report.", "", accept_note});
		break;
	case 'w':
		swap_levels(bench);
		break;
	case 'R':
		open_readings(bench);
		break;
	case 'L':
		open_setting_prompt(bench, SETTING_LAYOUT);
		break;
	case 'e':
		open_export(bench);
		break;
	case 'y':
		copy_table(bench);
		break;
	case 'r':
		reload(bench);
		break;
	case 't':
		next_theme(bench);
		break;
	case CONTROL('l'):
		terminal_repaint();
		break;
	case 'q':
		bench->leaving = true;
		break;
	default:
		open_help(bench);
	}
}

const Action actions[] = {
    {{'1', '2', '3', '4', '5', '6', '7', '8'}, "1 to 8", NULL, "open a view", switch_view},
    {{KEY_CODE_TAB, KEY_CODE_BACK_TAB}, "Tab  Shift-Tab", NULL, "the next or the previous view", switch_view},
    {{'j', 'k', KEY_CODE_UP, KEY_CODE_DOWN, KEY_CODE_PAGE_UP, KEY_CODE_PAGE_DOWN, KEY_CODE_HOME, KEY_CODE_END},
     "↑ ↓  j k",
     "↑↓\ttrial",
     "move; also PgUp, PgDn, Home and End",
     move_cursor},
    {{'l', 'h', KEY_CODE_LEFT, KEY_CODE_RIGHT},
     "← →  h l",
     "←→\tnext",
     "another target, or another page of the view",
     move_sideways},
    {{KEY_CODE_ENTER}, "Enter", "Enter\topen", "open the selected target or trial", open_selected},
    {{KEY_CODE_ESCAPE}, "Esc", "Esc\tback", "clear the filter, or go back", go_back},
    {{'m'}, "m", "m\tmetric", "the next metric", run_simple},
    {{'c'}, "c", "c\tcorrection", "the next correction for many tests", run_simple},
    {{'b'}, "b", "b\tbaseline", "the next baseline", run_simple},
    {{'[', ']'}, "[ ]", "[]\thorizon", "an earlier or a later horizon", run_simple},
    {{'o'}, "o", "o\tsettings", "all settings", run_simple},
    {{'s', 'S'}, "s S", "s\tsort", "sort by the next column; reverse the order", change_order},
    {{'/'}, "/", "/\tfilter", "filter the rows by a pattern", run_simple},
    {{'x'}, "x", "x\texclude", "exclude the trial, with a reason, or include it again", run_simple},
    {{'u'}, "u", "u\tundo", "undo the last decision", run_simple},
    {{'e'}, "e", "e\texport", "export a table or a plot", run_simple},
    {{'y'}, "y", "y\tcopy", "copy the table through the terminal", run_simple},
    {{'?', KEY_CODE_HELP}, "?", "?\thelp", "this help", run_simple},
    {{'q'}, "q", "q\tquit", "quit, and print the command that gives this result", run_simple},
    {{'X'}, "X", "X\tband", "exclude or include the trial's whole band", run_simple},
    {{'n', 'p'}, "n p", "n\tflagged", "the next or the previous flagged trial", run_simple},
    {{'g'}, "g", "g\tgroups", "throughput groups; again for other groupings", run_simple},
    {{'a'}, "a", "a\taxis", "curves against time, log time or executions", run_simple},
    {{'i'}, "i", "i\tband", "bands of IQR, of minimum to maximum, or none", run_simple},
    {{'v'}, "v", "v\tplot", "show or hide the plot under a table", run_simple},
    {{'w'}, "w", "w\tswap levels", "swap config and target in the layout", run_simple},
    {{'R'}, "R", "R\treadings", "choose which names are configs and targets", run_simple},
    {{'L'}, "L", "L\tlayout", "type a layout", run_simple},
    {{'N'}, "N", "N\tnote", "add a note to the study", run_simple},
    {{'r'}, "r", "r\treload", "read the sources again", run_simple},
    {{'t'}, "t", "t\ttheme", "the next theme", run_simple},
    {{CONTROL('l')}, "Ctrl-L", NULL, "draw the screen again", run_simple},
};
const size_t action_count = COUNT_OF(actions);

const Action *action_for(uint32_t key)
{
	EACH (action, actions, key ? action_count : 0)
		EACH (own, action->keys, MOST_KEYS)
			if (*own == key)
				return action;
	return NULL;
}
