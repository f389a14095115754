#include "tui/dialogs/dialogs.h"

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	(void)dialog;
	(void)bench;
	scene_paragraph(scene, lay_frame(scene, area, 60, 4, "Leave the run going? (y/n)"),
	                "It needs no terminal, and `fuzzstat --watch` shows it again. If you stop it, the same command "
	                "goes on later, and the trials that are under way start anew.",
	                INK_TEXT);
}

/* Only a clear no stops it, since a stray key must not cost anyone a day of fuzzing. */
static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)dialog;
	(void)bench;
	uint32_t key = request_key(request);
	if (key == 'y' || key == 'Y' || key == KEY_CODE_ENTER || key == 'n' || key == 'N')
		return (Reply){{REQUEST_LEAVE, key == 'n' || key == 'N'}, true};
	return (Reply){.closes = key == KEY_CODE_ESCAPE};
}

Dialog *farewell_dialog_new(void)
{
	static const BarKey keys[] = {{'y', "leave it going"}, {'n', "stop it"}, {KEY_CODE_ESCAPE, "stay here"}, {0}};
	Dialog *dialog = NEW(Dialog, 1);
	*dialog = (Dialog){lay_out, handle, NULL, keys};
	return dialog;
}
