/* The keys come from the table of requests, so this cannot go stale. */
#include "core/analysis/verdict.h"
#include "core/base/unicode.h"
#include "tui/dialogs/dialogs.h"
#include "tui/state/view.h"
#include "tui/widgets/line_edit.h"

enum { TERM_WIDTH = 19, COLUMN_WIDTH = 76 };

typedef struct HelpDialog {
	Dialog dialog;
	size_t top, last_top;
	int page;
	bool searching;
	LineEdit search;
} HelpDialog;

typedef struct HelpLine {
	const char *term, *text; /* a heading has no term */
} HelpLine;

typedef VEC(HelpLine) HelpLines;

static const HelpLine words[] = {
    {"", ""},
    {NULL, "The mouse"},
    {"click", "a tab, a key in the bar, a header to sort, or a row; again opens the row"},
    {"click the margin", "of a trial to mark it"},
    {"right click", "goes back"},
    {"wheel", "scrolls, and over a target's curves zooms"},
    {"click the curves", "to read them off there; drag to zoom to a stretch"},
    {"Shift", "selects text in most terminals; --no-mouse leaves the mouse to them"},
    {"", ""},
    {NULL, "Reading the tables"},
    {"Â12", "the share of pairs of trials that the config wins; 0.5 is no difference"},
    {"p adj", "the Mann-Whitney p, corrected for the number of tests"},
    {"▲ better  ▼ worse", "significant, with Â12 above 0.56 or below 0.44"},
    {"△ promising", "not significant, but worth more trials"},
    {"no evidence", "no difference was shown, which is not the same as none"},
    {"*", "the verdict has a caveat; select the row to read it"},
    {"»", "the last change altered this verdict"},
    {"11▲ 1▼", "the targets on which a config is significantly better, and worse"},
    {"▁▃▅▇", "coverage over time; the curves of one target share one scale"},
    {"··▾▾▼",
     "after d: a trial against its config's median, or a config against the baseline; large triangles are far"},
    {"hot  warm  cold", "the phase that most trials are in, by the time since their corpus last grew"},
    {"", ""},
    {NULL, "Caveats"},
};

static void add_wrapped(const HelpDialog *self, Arena *arena, HelpLines *lines, HelpLine line, int width)
{
	const char *sought = buffer_text(&self->search.text);
	if (*sought && (!line.term || !strstr(text_folded(arena, arena_printf(arena, "%s %s", line.term, line.text)),
	                                      text_folded(arena, sought))))
		return;
	NameList parts = text_wrap(arena, line.text, MAX(width - TERM_WIDTH - 1, 10));
	for (size_t i = 0; i < MAX(parts.count, 1); i++)
		VEC_PUSH(arena, *lines, (HelpLine){i ? "" : line.term, parts.count ? parts.at[i] : ""});
}

static void add_key(const HelpDialog *self, Arena *arena, HelpLines *lines, RequestId id, bool *listed, int width)
{
	if (request_specs[id].keys[0] && !listed[id])
		add_wrapped(self, arena, lines, (HelpLine){request_keys(arena, id), request_specs[id].help}, width);
	listed[id] = true;
}

static HelpLines help_lines(const HelpDialog *self, const View *view, Arena *arena, int width)
{
	HelpLines lines = {0};
	bool listed[REQUEST_COUNT] = {0};
	add_wrapped(self, arena, &lines, (HelpLine){NULL, arena_printf(arena, "This view: %s", view->title)}, width);
	EACH (id, view->bar, MOST_IN_BAR) {
		add_key(self, arena, &lines, *id, listed, width);
		if (request_specs[*id].pair)
			add_key(self, arena, &lines, *id + 1, listed, width);
	}
	add_wrapped(self, arena, &lines, (HelpLine){"", ""}, width);
	add_wrapped(self, arena, &lines, (HelpLine){NULL, "Other keys"}, width);
	for (RequestId id = 0; id < REQUEST_COUNT; id++)
		add_key(self, arena, &lines, id, listed, width);
	EACH (line, words, COUNT_OF(words))
		add_wrapped(self, arena, &lines, *line, width);
	EACH (caveat, caveat_specs, CAVEAT_COUNT)
		add_wrapped(self, arena, &lines, (HelpLine){caveat->name, caveat->meaning}, width);
	return lines;
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	HelpDialog *self = (HelpDialog *)dialog;
	int columns = area.width >= 2 * COLUMN_WIDTH + 4 ? 2 : 1, width = MIN(COLUMN_WIDTH, area.width - 4);
	HelpLines lines = help_lines(self, bench->view, &scene->arena, width);
	Rect inside = lay_frame(scene, area, columns * width, area.height, "Help"),
	     search = rect_take_top(&inside, self->searching);
	if (self->searching) {
		scene_text(scene, &search, "/ ", INK_KEY);
		lay_line_edit(scene, search, &self->search);
	}
	if (!lines.count)
		scene_paragraph(scene, inside, "The help has nothing with those words.", INK_QUIET);
	self->page = MAX(inside.height, 1);
	self->last_top = lines.count - MIN(lines.count, (size_t)self->page * (size_t)columns);
	self->top = MIN(self->top, self->last_top);
	for (int i = 0; i < inside.height * columns && self->top + (size_t)i < lines.count; i++) {
		HelpLine line = lines.at[self->top + (size_t)i];
		Rect text = {inside.x + i / self->page * width, inside.y + i % self->page, width, 1},
		     term = rect_take_left(&text, line.term ? TERM_WIDTH : 0);
		scene_text(scene, &term, line.term ? line.term : "", INK_KEY);
		scene_text(scene, &text, line.text, line.term ? INK_TEXT : INK_HEADING);
	}
	if (self->top < self->last_top)
		scene_text_right(scene, &(Rect){inside.x, rect_bottom(inside), inside.width, 1}, " ↓ more ", INK_QUIET);
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)bench;
	HelpDialog *self = (HelpDialog *)dialog;
	uint32_t key = request_key(request);
	if (key == ' ' && !self->searching)
		request = (Request){REQUEST_PAGE_DOWN};
	if (dialog_moves(request, !self->searching, &self->top, self->last_top + 1, self->page))
		return (Reply){0};
	if (self->searching)
		return (Reply){.closes =
		                   !line_edit_key(&self->search, key) && (key == KEY_CODE_ESCAPE || key == KEY_CODE_ENTER)};
	self->searching = key == '/' || key == FUNCTION_KEY(3);
	return (Reply){.closes = !self->searching};
}

static void release(Dialog *dialog)
{
	buffer_free(&((HelpDialog *)dialog)->search.text);
}

Dialog *help_dialog_new(void)
{
	static const BarKey keys[] = {{'/', "search"}, {KEY_CODE_DOWN, "scroll"}, {KEY_CODE_ESCAPE, "close"}, {0}};
	HelpDialog *self = NEW(HelpDialog, 1);
	self->dialog = (Dialog){lay_out, handle, release, keys};
	return &self->dialog;
}
