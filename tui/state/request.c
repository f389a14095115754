#include "tui/state/request.h"

const RequestSpec request_specs[REQUEST_COUNT] = {
    [REQUEST_HELP] = {{'?', FUNCTION_KEY(1)}, .name = "help", .label = "help", .help = "this help; / searches it"},
    [REQUEST_FIND_ACTION] = {{':'},
                             .name = "actions",
                             .label = "all",
                             .help = "find any action, table or setting by its name"},
    [REQUEST_CLOSE] = {{'q'}, .label = "back", .help = "go back, and from the first view quit"},
    [REQUEST_QUIT] = {{'Q', FUNCTION_KEY(10)},
                      .name = "quit",
                      .label = "quit",
                      .help = "quit, and print the command that gives this result"},
    [REQUEST_NEXT_VIEW] = {{KEY_CODE_TAB},
                           .name = "next view",
                           .label = "views",
                           .help = "the next view; a digit opens one"},
    [REQUEST_PREVIOUS_VIEW] = {{KEY_CODE_BACK_TAB}, .name = "previous view", .help = "the previous view"},
    [REQUEST_TREND] = {{'H'},
                       .name = "history",
                       .help = "read the source as a history of versions, and show its trend"},
    [REQUEST_DOWN] = {{KEY_CODE_DOWN, 'j'}, .label = "next", .pair = "↑↓", .help = "the next row"},
    [REQUEST_UP] = {{KEY_CODE_UP, 'k'}, .help = "the previous row"},
    [REQUEST_PAGE_DOWN] = {{KEY_CODE_PAGE_DOWN, CONTROL('f')}, .help = "a screenful down"},
    [REQUEST_PAGE_UP] = {{KEY_CODE_PAGE_UP, CONTROL('b')}, .help = "a screenful up"},
    [REQUEST_HALF_DOWN] = {{CONTROL('d')}, .help = "half a screenful down"},
    [REQUEST_HALF_UP] = {{CONTROL('u')}, .help = "half a screenful up"},
    [REQUEST_FIRST] = {{KEY_CODE_HOME, 'g'}, .help = "the first row"},
    [REQUEST_LAST] = {{KEY_CODE_END, 'G'}, .help = "the last row"},
    [REQUEST_RIGHT] = {{KEY_CODE_RIGHT, 'l'},
                       .label = "next",
                       .pair = "←→",
                       .help = "the next column of the grid, target or page"},
    [REQUEST_LEFT] = {{KEY_CODE_LEFT, 'h'}, .help = "the previous column, target or page"},
    [REQUEST_OPEN] = {{KEY_CODE_ENTER}, .name = "open", .label = "open", .help = "open the row"},
    [REQUEST_BACK] = {{KEY_CODE_ESCAPE},
                      .name = "back",
                      .label = "back",
                      .help = "clear the marks, the zoom or the filter, or go back"},
    [REQUEST_FIND_TARGET] = {{'f'}, .name = "find target", .label = "find", .help = "go to a target by its name"},
    [REQUEST_SEARCH] = {{FUNCTION_KEY(3)}, .name = "search", .help = "go to a row by its words; again for the next"},
    [REQUEST_FILTER] = {{'/', FUNCTION_KEY(4)},
                        .name = "filter",
                        .label = "filter",
                        .help = "filter the rows, as in config:dict flag:slow execs<100"},
    [REQUEST_SORT] = {{'s'},
                      .name = "sort",
                      .label = "sort",
                      .help = "sort by the next column; in the grid, by this one"},
    [REQUEST_PICK_SORT] = {{FUNCTION_KEY(6)}, .name = "sort by", .help = "choose the column to sort by"},
    [REQUEST_REVERSE] = {{'S'}, .name = "reverse", .help = "reverse the order"},
    [REQUEST_TOGGLE_PLOT] = {{'v'},
                             .name = "show plot",
                             .label = "plot",
                             .help = "show or hide the plot; in the Overview, grid or rows"},
    [REQUEST_TOGGLE_GAPS] = {{'d'},
                             .name = "distance",
                             .label = "distance",
                             .help = "in place of the curves, their distance from the baseline or the median"},
    [REQUEST_NEXT_METRIC] = {{'m'}, .name = "next metric", .help = "the next metric"},
    [REQUEST_PICK_METRIC] = {{'M'}, .name = "metric", .label = "metric", .help = "choose the metric"},
    [REQUEST_NEXT_BASELINE] = {{'b'}, .name = "next baseline", .help = "the next baseline"},
    [REQUEST_PICK_BASELINE] = {{'B'},
                               .name = "baseline",
                               .label = "baseline",
                               .help = "choose the baseline, or confirm a guess"},
    [REQUEST_PICK_CONFIGS] = {{'C'}, .name = "configs", .help = "choose the configs to analyse"},
    [REQUEST_PICK_TARGETS] = {{'T'}, .name = "targets", .help = "choose the targets to analyse"},
    [REQUEST_PICK_MEASUREMENT] = {{'W'}, .name = "measurement", .help = "choose what the coverage was measured with"},
    [REQUEST_NEXT_CORRECTION] = {{'c'},
                                 .name = "next correction",
                                 .label = "correction",
                                 .help = "the next correction for many tests"},
    [REQUEST_EARLIER] =
        {{'['}, .name = "earlier horizon", .label = "horizon", .pair = "[]", .help = "an earlier horizon"},
    [REQUEST_LATER] = {{']'}, .name = "later horizon", .help = "a later horizon"},
    [REQUEST_SETTINGS] = {{'o', FUNCTION_KEY(2)}, .name = "settings", .label = "settings", .help = "all settings"},
    [REQUEST_GROUPS] = {{'z'},
                        .name = "groups",
                        .label = "groups",
                        .help = "throughput groups; again for other groupings"},
    [REQUEST_NEXT_AXIS] = {{'a'},
                           .name = "next axis",
                           .label = "axis",
                           .help = "curves against time, log time or executions"},
    [REQUEST_NEXT_BAND] = {{'i'},
                           .name = "next band",
                           .label = "band",
                           .help = "bands of IQR, confidence, minimum to maximum, or none"},
    [REQUEST_CURSOR_LEFT] = {{',', '<'},
                             .name = "cursor left",
                             .label = "cursor",
                             .pair = ",.",
                             .help = "move the cursor that reads off a target's curves"},
    [REQUEST_CURSOR_RIGHT] = {{'.', '>'}, .name = "cursor right", .help = "move it to the right"},
    [REQUEST_ZOOM_IN] =
        {{'+', '='}, .name = "zoom in", .label = "zoom", .pair = "+-", .help = "zoom the curves in, around the cursor"},
    [REQUEST_ZOOM_OUT] = {{'-'}, .name = "zoom out", .help = "zoom them out again"},
    [REQUEST_NEXT_FLAGGED] = {{'n'}, .name = "next flagged", .label = "flagged", .help = "the next flagged trial"},
    [REQUEST_PREVIOUS_FLAGGED] = {{'p'}, .name = "previous flagged", .help = "the previous flagged trial"},
    [REQUEST_MARK] = {{' '}, .name = "mark", .label = "mark", .help = "mark the trial, to exclude several at once"},
    [REQUEST_EXCLUDE] = {{'x'},
                         .name = "exclude",
                         .label = "exclude",
                         .help = "exclude the marked or selected trials, or include them again"},
    [REQUEST_EXCLUDE_SECTION] = {{'X'},
                                 .name = "exclude section",
                                 .label = "section",
                                 .help = "the same for all trials under the same heading"},
    [REQUEST_UNDO] = {{'u'}, .name = "undo", .label = "undo", .help = "undo the last decision"},
    [REQUEST_REDO] = {{'U', CONTROL('r')}, .name = "redo", .label = "redo", .help = "redo what was undone"},
    [REQUEST_NOTE] = {{'N'}, .name = "note", .label = "note", .help = "add a note to the study"},
    [REQUEST_EXPORT] = {{'e'},
                        .name = "export",
                        .label = "export",
                        .help = "export what is on the screen, or another table or plot"},
    [REQUEST_COPY] = {{'y'}, .name = "copy", .label = "copy", .help = "copy the table through the terminal"},
    [REQUEST_SWAP_LEVELS] = {{'w'},
                             .name = "swap levels",
                             .label = "swap levels",
                             .help = "swap config and target in the layout"},
    [REQUEST_READINGS] = {{'R'},
                          .name = "readings",
                          .label = "readings",
                          .help = "see how the input is read, and change a role"},
    [REQUEST_LAYOUT] = {{'L'}, .name = "layout", .label = "layout", .help = "type a layout"},
    [REQUEST_RELOAD] = {{'r'}, .name = "reload", .label = "reload", .help = "read the sources again"},
    [REQUEST_NEXT_THEME] = {{'t'}, .name = "next theme", .help = "the next theme, which is remembered"},
    [REQUEST_NEXT_GLYPHS] = {.name = "next glyphs", .help = "draw in braille, blocks or ASCII, which is remembered"},
    [REQUEST_REPAINT] = {{CONTROL('l')}, .name = "repaint", .help = "draw the screen again"},
};

Request request_for_key(uint32_t key)
{
	if (key >= '0' && key <= '9')
		return (Request){REQUEST_VIEW, ((long)key - '0' + 9) % 10, .page = SIZE_MAX};
	for (RequestId id = 0; id < REQUEST_COUNT && key; id++)
		EACH (own, request_specs[id].keys, MOST_KEYS)
			if (*own == key)
				return (Request){id};
	return (Request){REQUEST_NONE};
}

const char *key_name(Arena *arena, uint32_t key)
{
	static const char *const names[] = {"↑",    "↓",   "←",         "→",   "PgUp",     "PgDn",
	                                    "Home", "End", "Backspace", "Del", "Shift-Tab"};
	if (key >= KEY_CODE_F1)
		return arena_printf(arena, "F%u", key - KEY_CODE_F1 + 1);
	if (key >= KEY_CODE_UP)
		return names[key - KEY_CODE_UP];
	switch (key) {
	case KEY_CODE_TAB:
		return "Tab";
	case KEY_CODE_ENTER:
		return "Enter";
	case KEY_CODE_ESCAPE:
		return "Esc";
	case ' ':
		return "Space";
	default:
		return key < ' ' ? arena_printf(arena, "Ctrl-%c", key + '@') : arena_printf(arena, "%c", key);
	}
}

const char *request_keys(Arena *arena, RequestId id)
{
	const uint32_t *keys = request_specs[id].keys;
	return !keys[0]   ? ""
	       : !keys[1] ? key_name(arena, keys[0])
	                  : arena_printf(arena, "%s  %s", key_name(arena, keys[0]), key_name(arena, keys[1]));
}

static long step_of(Request request, long count, long page)
{
	switch (request.id) {
	case REQUEST_UP:
		return -1;
	case REQUEST_DOWN:
		return 1;
	case REQUEST_PAGE_UP:
		return -page;
	case REQUEST_PAGE_DOWN:
		return page;
	case REQUEST_HALF_UP:
		return -(page + 1) / 2;
	case REQUEST_HALF_DOWN:
		return (page + 1) / 2;
	case REQUEST_FIRST:
		return -count - 1;
	case REQUEST_LAST:
		return count + 1;
	case REQUEST_SCROLL:
		return request.number;
	default:
		return 0;
	}
}

bool request_moves(Request request, size_t *index, size_t count, int page)
{
	long step = step_of(request, (long)count, MAX(page, 1));
	*index = (size_t)CLAMP((long)*index + step, 0, (long)count - 1);
	return step != 0;
}
