#include "tui/dialogs/prompt.h"

#include "tui/widgets/line_edit.h"

typedef struct PromptDialog {
	Dialog dialog;
	Arena arena;
	Prompt prompt;
	LineEdit edit;
} PromptDialog;

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	PromptDialog *self = (PromptDialog *)dialog;
	const char *hint = bench->message.length ? bench->message.bytes : self->prompt.hint;
	int height = 1 + MAX(scene_lines(scene, hint, area.width - 4), 2);
	Rect inside = lay_frame(scene, rect_take_bottom(&area, height + 2), area.width, height, self->prompt.title);
	lay_line_edit(scene, rect_take_top(&inside, 1), &self->edit);
	lay_hint(bench, scene, inside, self->prompt.hint);
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)bench;
	PromptDialog *self = (PromptDialog *)dialog;
	uint32_t key = request_key(request);
	if (key == KEY_CODE_ESCAPE)
		return (Reply){{self->prompt.follow, .text = self->prompt.text}, true};
	if (key == KEY_CODE_ENTER) {
		self->prompt.accept.text = buffer_text(&self->edit.text);
		return (Reply){self->prompt.accept, true};
	}
	if (key == FUNCTION_KEY(3) && self->prompt.follow == REQUEST_SEEK)
		return (Reply){{REQUEST_SEEK, true, buffer_text(&self->edit.text)}};
	if (!line_edit_key(&self->edit, key))
		return (Reply){0};
	return (Reply){{self->prompt.follow, .text = buffer_text(&self->edit.text)}};
}

static void release(Dialog *dialog)
{
	PromptDialog *self = (PromptDialog *)dialog;
	buffer_free(&self->edit.text);
	arena_free(&self->arena);
}

Dialog *prompt_new(Prompt prompt)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "accept"}, {KEY_CODE_ESCAPE, "cancel"}, {CONTROL('u'), "clear"}, {0}};
	PromptDialog *self = NEW(PromptDialog, 1);
	self->dialog = (Dialog){lay_out, handle, release, keys};
	prompt.title = arena_string(&self->arena, prompt.title);
	prompt.hint = arena_string(&self->arena, prompt.hint);
	prompt.text = arena_string(&self->arena, prompt.text);
	self->prompt = prompt;
	line_edit_set(&self->edit, prompt.text, true);
	return &self->dialog;
}
