/* One line of input, at the bottom of the screen so that the view stays in sight. */
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/widgets/line_edit.h"

typedef struct PromptDialog {
	Dialog dialog;
	Arena arena;
	Prompt prompt;
	LineEdit edit;
} PromptDialog;

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	PromptDialog *self = (PromptDialog *)dialog;
	Rect inside = draw_frame(canvas, rect_take_bottom(&area, 5), area.width, 3, self->prompt.title),
	     line = rect_take_top(&inside, 1);
	canvas_paragraph(canvas, inside, bench->message.length ? bench->message.bytes : self->prompt.hint,
	                 bench->message.length ? bench->message_ink : INK_QUIET);
	return (Caret){draw_line_edit(canvas, line, &self->edit), line.y};
}

static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	PromptDialog *self = (PromptDialog *)dialog;
	const Prompt *prompt = &self->prompt;
	if (key == KEY_CODE_ENTER)
		return !prompt->accept(bench, buffer_text(&self->edit.text), prompt->argument);
	if ((key == KEY_CODE_ESCAPE || line_edit_key(&self->edit, key)) && prompt->follow)
		prompt->follow(bench, key == KEY_CODE_ESCAPE ? prompt->text : buffer_text(&self->edit.text));
	return key != KEY_CODE_ESCAPE;
}

static void release(Dialog *dialog)
{
	PromptDialog *self = (PromptDialog *)dialog;
	buffer_free(&self->edit.text);
	arena_free(&self->arena);
}

void open_prompt(Workbench *bench, Prompt prompt)
{
	PromptDialog *self = NEW(PromptDialog, 1);
	self->dialog = (Dialog){draw, take_key, release, "Enter\taccept\tEsc\tcancel\t^U\tclear"};
	prompt.title = arena_string(&self->arena, prompt.title);
	prompt.hint = arena_string(&self->arena, prompt.hint);
	prompt.text = arena_string(&self->arena, prompt.text);
	self->prompt = prompt;
	line_edit_set(&self->edit, prompt.text, true);
	dialog_open(bench, &self->dialog);
}
