#include "tui/dialogs/export.h"

#include "tui/widgets/line_edit.h"
#include "tui/widgets/plots.h"

#include <unistd.h>

typedef enum FieldId { PART_FILE, PART_FORMAT, PART_WHAT, PART_COLUMNS, PART_NAMES, PART_KEEP, PART_COUNT } FieldId;

typedef struct ExportDialog {
	Dialog dialog;
	Arena arena;
	Export export;
	FieldId field;
	size_t format;
	LineEdit edits[PART_COUNT];
	bool may_replace;
} ExportDialog;

static const char *text_of(const ExportDialog *self, FieldId field)
{
	return buffer_text(&self->edits[field].text);
}

static Order order_of(const ExportDialog *self)
{
	Order order = self->export.order;
	if (order.table) {
		order.table_format = &table_formats[self->format];
		order.columns = text_of(self, PART_COLUMNS);
	} else {
		order.figure_format = &figure_formats[self->format];
	}
	return order;
}

static void propose_file(ExportDialog *self, const char *name)
{
	Order order = order_of(self);
	const char *extensions = order.table ? order.table_format->extensions : order.figure_format->extensions,
	           *dot = strrchr(path_base(name), '.');
	line_edit_set(&self->edits[PART_FILE],
	              arena_printf(&self->arena, "%.*s.%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
	                           (int)strcspn(extensions, " "), extensions),
	              true);
}

static void follow_extension(ExportDialog *self)
{
	const char *dot = strrchr(path_base(text_of(self, PART_FILE)), '.');
	if (dot && self->export.order.table && table_format_named(dot + 1))
		self->format = (size_t)(table_format_named(dot + 1) - table_formats);
	else if (dot && self->export.order.figure && figure_format_named(dot + 1))
		self->format = (size_t)(figure_format_named(dot + 1) - figure_formats);
}

static Reply write_or_ask(ExportDialog *self)
{
	const char *typed = text_of(self, PART_FILE), *home = getenv("HOME");
	self->export.path = home && text_starts(typed, "~/") ? arena_printf(&self->arena, "%s%s", home, typed + 1) : typed;
	if (!self->may_replace && !access(self->export.path, F_OK)) {
		self->may_replace = true;
		return (Reply){0};
	}
	self->export.order = order_of(self);
	self->export.names = text_of(self, PART_NAMES);
	return (Reply){{REQUEST_WRITE_EXPORT, .export = &self->export}, true};
}

static Reply go_to_field(ExportDialog *self, FieldId field)
{
	bool leaves_names = self->field == PART_NAMES && field != PART_NAMES;
	self->field = field;
	return (Reply){{leaves_names ? REQUEST_RENAME : REQUEST_NONE, .text = text_of(self, PART_NAMES)}};
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)bench;
	ExportDialog *self = (ExportDialog *)dialog;
	uint32_t key = request_key(request);
	bool clicked = request.id == REQUEST_SELECT, up = key == KEY_CODE_UP || key == KEY_CODE_BACK_TAB;
	if (key == KEY_CODE_ENTER && self->field != PART_WHAT)
		return write_or_ask(self);
	self->may_replace = false;
	if (key == KEY_CODE_ESCAPE || (!key && !clicked))
		return (Reply){.closes = key != 0};
	if (up || key == KEY_CODE_DOWN || key == KEY_CODE_TAB)
		return go_to_field(self, (self->field + (up ? PART_COUNT - 1 : 1)) % PART_COUNT);
	Reply reply = clicked ? go_to_field(self, (FieldId)request.number) : (Reply){0};
	if (self->field == PART_WHAT)
		return (Reply){{REQUEST_PICK_EXPORT}};
	if (self->field == PART_KEEP) {
		self->export.is_kept ^= clicked || key == KEY_CODE_LEFT || key == KEY_CODE_RIGHT || key == ' ';
	} else if (self->field == PART_FORMAT) {
		size_t count = self->export.order.table ? table_format_count : figure_format_count;
		self->format =
		    (self->format + (key == KEY_CODE_LEFT ? count - 1 : clicked || key == KEY_CODE_RIGHT || key == ' ')) %
		    count;
		propose_file(self, text_of(self, PART_FILE));
	} else if (line_edit_key(&self->edits[self->field], key)) {
		follow_extension(self);
	}
	return reply;
}

/* Returns what there is to say of it, or NULL. */
static const char *lay_preview(const ExportDialog *self, Workbench *bench, Scene *scene, Rect area)
{
	Order order = order_of(self);
	Result result = shelf_get(&bench->shelf, order);
	if (!result.product)
		return "Computing…";
	lay_figure(scene, area, result);
	scene->stale = result.stale;
	for (Span rest = span_of(result.product->preview ? result.product->preview : ""), text;
	     area.height && span_next(&rest, '\n', &text);) {
		Rect line = rect_take_top(&area, 1);
		scene_text(scene, &line, arena_span(&scene->arena, text.at, text.length), INK_TEXT);
	}
	scene->stale = false;
	if (self->field == PART_COLUMNS && result.product->column_keys.count)
		return SCENE_TEXT(scene, "COLUMN[=TITLE],… of: %s",
		                  names_join(&scene->arena, result.product->column_keys, " "));
	return result.product->problem;
}

static void lay_field(const ExportDialog *self, Scene *scene, Rect line, FieldId field)
{
	static const char *const labels[PART_COUNT] = {"file", "format", "what", "columns", "names", "keep"};
	Order order = order_of(self);
	scene_spot(scene, line, (Request){REQUEST_SELECT, field});
	scene_text(scene, &line, SCENE_TEXT(scene, "%c %-9s", field == self->field ? '>' : ' ', labels[field]),
	           field == self->field ? INK_KEY : INK_QUIET);
	if (field == PART_FORMAT)
		scene_text(scene, &line,
		           SCENE_TEXT(scene, "‹ %s ›", order.table ? order.table_format->name : order.figure_format->name),
		           INK_TEXT);
	else if (field == PART_KEEP)
		scene_text(scene, &line, self->export.is_kept ? "‹ yes, in every report ›" : "‹ no ›", INK_TEXT);
	else if (field == PART_WHAT)
		scene_text(scene, &line,
		           SCENE_TEXT(scene, "%s %s%s%s", order.table ? "table" : "plot", order_name(order),
		                      order.target ? " of " : "",
		                      order.trial    ? order.trial
		                      : order.target ? order.target
		                                     : ""),
		           INK_TEXT);
	else if (field == self->field)
		lay_line_edit(scene, line, &self->edits[field]);
	else
		scene_text(scene, &line,
		           *text_of(self, field) ? arena_string(&scene->arena, text_of(self, field)) : "as they are",
		           *text_of(self, field) ? INK_TEXT : INK_QUIET);
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	static const char *const hints[PART_COUNT] = {"Type a name; its extension picks the format.",
	                                              "← and → change the format.",
	                                              "Enter chooses another table or plot.",
	                                              "A plot has no columns.",
	                                              "OLD=NEW,… gives configs and targets the names to print.",
	                                              "Yes lists it in the study, and `fuzzstat report` makes it again."};
	ExportDialog *self = (ExportDialog *)dialog;
	Rect inside = lay_frame(scene, area, 140, 36, "Export");
	for (FieldId field = 0; field < PART_COUNT && inside.height; field++)
		lay_field(self, scene, rect_take_top(&inside, 1), field);
	Rect words = rect_take_top(&inside, self->field == PART_COLUMNS ? 4 : 2);
	scene_fill(scene, rect_take_top(&inside, 1), L'─', INK_FRAME);
	const char *hint = lay_preview(self, bench, scene, inside);
	if (self->may_replace && !bench->message.length)
		scene_paragraph(scene, words,
		                SCENE_TEXT(scene, "%s exists. Press Enter again to replace it.", text_of(self, PART_FILE)),
		                INK_WARNING);
	else
		lay_hint(bench, scene, words, hint ? hint : hints[self->field]);
}

static void release(Dialog *dialog)
{
	ExportDialog *self = (ExportDialog *)dialog;
	EACH (edit, self->edits, PART_COUNT)
		buffer_free(&edit->text);
	arena_free(&self->arena);
}

Dialog *export_dialog_new(const Workbench *bench, Order order)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "write"}, {KEY_CODE_TAB, "next field"}, {KEY_CODE_ESCAPE, "cancel"}, {0}};
	ExportDialog *self = NEW(ExportDialog, 1);
	Arena *arena = &self->arena;
	self->dialog = (Dialog){lay_out, handle, release, keys};
	self->export.order = order_copy(arena, order);
	self->format = order.table ? (size_t)(table_format_named("csv") - table_formats)
	                           : (size_t)(figure_format_named("svg") - figure_formats);
	const char *columns =
	    order.table ? settings_given(bench_settings(bench), SETTING_COLUMNS, order_name(order)) : NULL;
	line_edit_set(&self->edits[PART_COLUMNS], columns ? columns : "", false);
	propose_file(self, order_name(order));
	NameList names = {0};
	VEC_EACH (entry, bench_settings(bench)->entries)
		if (entry->id == SETTING_RENAME)
			VEC_PUSH(arena, names, setting_argument(arena, entry));
	line_edit_set(&self->edits[PART_NAMES], names_as_typed(arena, names), false);
	return &self->dialog;
}

bool is_export_dialog(const Dialog *dialog)
{
	return dialog && dialog->handle == handle;
}
