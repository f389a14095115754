/* The keys come from the table of actions, so this cannot go stale. */
#include "core/analysis/flags.h"
#include "core/base/unicode.h"
#include "tui/workbench/actions.h"
#include "tui/workbench/dialogs/dialog.h"

enum { TERM_WIDTH = 19, COLUMN_WIDTH = 76 };

typedef struct HelpDialog {
	Dialog dialog;
	size_t top, last_top;
	int page;
} HelpDialog;

typedef struct HelpLine {
	const char *term, *text; /* a heading has no term */
} HelpLine;

typedef VEC(HelpLine) HelpLines;

static const HelpLine words[] = {
    {"", ""},
    {NULL, "Reading the tables"},
    {"Â12", "the share of pairs of trials that the config wins; 0.5 is no difference"},
    {"p adj", "the Mann-Whitney p, corrected for the number of tests"},
    {"▲ better  ▼ worse", "significant, with Â12 above 0.56 or below 0.44"},
    {"△ promising", "not significant, but worth more trials"},
    {"no evidence", "no difference was shown, which is not the same as none"},
    {"*", "the verdict has a caveat; select the row to read it"},
    {"", ""},
    {NULL, "Caveats"},
};

static void add_wrapped(Arena *arena, HelpLines *lines, HelpLine line, int width)
{
	NameList parts = text_wrap(arena, line.text, MAX(width - TERM_WIDTH - 1, 10));
	for (size_t i = 0; i < MAX(parts.count, 1); i++)
		VEC_PUSH(arena, *lines, (HelpLine){i ? "" : line.term, parts.count ? parts.at[i] : ""});
}

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	(void)bench;
	HelpDialog *self = (HelpDialog *)dialog;
	int columns = area.width >= 2 * COLUMN_WIDTH + 4 ? 2 : 1, width = MIN(COLUMN_WIDTH, area.width - 4);
	HelpLines lines = {0};
	EACH (action, actions, action_count)
		add_wrapped(canvas->arena, &lines, (HelpLine){action->shown, action->help}, width);
	EACH (line, words, COUNT_OF(words))
		add_wrapped(canvas->arena, &lines, *line, width);
	EACH (caveat, caveat_specs, CAVEAT_COUNT)
		add_wrapped(canvas->arena, &lines, (HelpLine){caveat->name, caveat->meaning}, width);
	Rect inside = draw_frame(canvas, area, columns * width, ((int)lines.count + columns - 1) / columns, "Help");
	self->page = MAX(inside.height, 1);
	self->last_top = lines.count - MIN(lines.count, (size_t)self->page * (size_t)columns);
	self->top = MIN(self->top, self->last_top);
	for (int i = 0; i < inside.height * columns && self->top + (size_t)i < lines.count; i++) {
		HelpLine line = lines.at[self->top + (size_t)i];
		int x = inside.x + i / self->page * width, y = inside.y + i % self->page, indent = line.term ? TERM_WIDTH : 0;
		if (line.term)
			canvas_text(canvas, x, y, TERM_WIDTH - 1, line.term, INK_KEY);
		canvas_text(canvas, x + indent, y, width - indent, line.text, line.term ? INK_TEXT : INK_HEADING);
	}
	if (self->top < self->last_top)
		canvas_text(canvas, rect_right(inside) - 9, rect_bottom(inside), 9, " ↓ more ", INK_QUIET);
	return (Caret){-1};
}

static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	(void)bench;
	HelpDialog *self = (HelpDialog *)dialog;
	return move_by_key(&self->top, self->last_top + 1, MAX(self->page, 1), key == ' ' ? KEY_CODE_PAGE_DOWN : key);
}

void open_help(Workbench *bench)
{
	HelpDialog *self = NEW(HelpDialog, 1);
	self->dialog = (Dialog){draw, take_key, NULL, "↑↓\tscroll\tEsc\tclose"};
	dialog_open(bench, &self->dialog);
}
