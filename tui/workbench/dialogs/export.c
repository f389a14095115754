/* A table or the view's figure, its format, columns and names, with a preview. */
#include "tui/workbench/export.h"
#include "core/present/arrange.h"
#include "exporters/atomic_file.h"
#include "exporters/figure/figure_format.h"
#include "tui/cli/dataset.h"
#include "tui/cli/row_filter.h"
#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/widgets/line_edit.h"
#include "tui/workbench/widgets/parts.h"

#include <unistd.h>

typedef enum FieldId { PART_FILE, PART_FORMAT, PART_WHAT, PART_COLUMNS, PART_NAMES, PART_COUNT } FieldId;

typedef struct ExportDialog {
	Dialog dialog;
	FieldId field;
	size_t what; /* the tables, then the figures */
	size_t format;
	LineEdit edits[PART_COUNT];
	bool may_replace;
} ExportDialog;

static const TableSpec *table_of(const ExportDialog *self)
{
	return self->what < table_spec_count ? &table_specs[self->what] : NULL;
}

static const char *name_of(const ExportDialog *self)
{
	return table_of(self) ? table_of(self)->name : figure_specs[self->what - table_spec_count].name;
}

static const char *text_of(const ExportDialog *self, FieldId field)
{
	return buffer_text(&self->edits[field].text);
}

static Subject subject_of(const ExportDialog *self, const Workbench *bench)
{
	return (Subject){bench->view == VIEW_TARGET && !text_equal(name_of(self), "ranking") ? buffer_text(&bench->target)
	                                                                                     : NULL,
	                 .metric = METRIC_COUNT};
}

static void propose_file(ExportDialog *self, const char *stem)
{
	const char *extensions =
	    table_of(self) ? table_formats[self->format].extensions : figure_formats[self->format].extensions;
	const char *dot = strrchr(path_base(stem), '.');
	Buffer name = {0};
	buffer_printf(&name, "%.*s.%.*s", (int)(dot ? (size_t)(dot - stem) : strlen(stem)), stem,
	              (int)strcspn(extensions, " "), extensions);
	line_edit_set(&self->edits[PART_FILE], name.bytes, true);
	buffer_free(&name);
}

static void choose(ExportDialog *self, const Workbench *bench, size_t what)
{
	self->what = what;
	const char *columns = settings_given(bench->study->settings, SETTING_COLUMNS, name_of(self));
	line_edit_set(&self->edits[PART_COLUMNS], columns && table_of(self) ? columns : "", false);
	propose_file(self, name_of(self));
}

/* The format that the file's extension names, or -1. */
static long format_by_extension(const ExportDialog *self)
{
	const char *dot = strrchr(path_base(text_of(self, PART_FILE)), '.');
	if (dot && table_of(self) && table_format_named(dot + 1))
		return table_format_named(dot + 1) - table_formats;
	return dot && !table_of(self) && figure_format_named(dot + 1) ? figure_format_named(dot + 1) - figure_formats : -1;
}

static bool apply_columns_and_names(ExportDialog *self, Workbench *bench)
{
	Study *next = study_copy(bench->study);
	Error error;
	const char *columns = text_of(self, PART_COLUMNS);
	const Table *built = table_of(self) && *columns ? result_of(bench, table_of(self), true).table : NULL;
	bool valid = !built || table_choose_columns(table_borrow(&next->arena, built), columns, &error);
	if (table_of(self))
		settings_put(next->settings, (SettingEntry){SETTING_COLUMNS, name_of(self), *columns ? columns : NULL}, NULL);
	VEC_EACH (entry, bench->study->settings->entries)
		if (entry->id == SETTING_RENAME)
			settings_put(next->settings, (SettingEntry){SETTING_RENAME, entry->key}, NULL);
	NameList names = names_parse(&next->arena, text_of(self, PART_NAMES));
	VEC_EACH (name, names)
		valid = valid && settings_set(next->settings, SETTING_RENAME, *name, &error);
	if (valid && !studies_agree(next, bench->study))
		return decide(bench, next, "The study remembers these columns and names");
	if (!valid)
		workbench_say(bench, INK_BAD, "%s", error.message);
	study_free(next);
	return valid;
}

static bool render(const ExportDialog *self, Workbench *bench, Buffer *out, Error *error)
{
	if (table_of(self))
		return render_table(bench, table_of(self), &table_formats[self->format], out, error);
	Arena arena = {0};
	const Figure *figure =
	    figure_build(&arena, figure_named(name_of(self)), bench->analysis, subject_of(self, bench), error);
	bool done = figure &&
	            figure_formats[self->format].write(
	                out, figure,
	                (FigureStyle){bench->options->glyphs, 80, bench->options->value[OPTION_STANDALONE] != NULL}, error);
	arena_free(&arena);
	return done;
}

static bool write_file(ExportDialog *self, Workbench *bench)
{
	const char *typed = text_of(self, PART_FILE), *home = getenv("HOME");
	Buffer path = {0}, out = {0};
	Error error;
	buffer_printf(&path, "%s%s", home && text_starts(typed, "~/") ? home : "",
	              typed + (home && text_starts(typed, "~/")));
	bool asks = !self->may_replace && !access(path.bytes, F_OK);
	bool done = !asks && ((*typed && !text_equal(typed, "-")) || error_set(&error, "name a file")) &&
	            require_other_file(bench->study->sources, path.bytes, &error) && render(self, bench, &out, &error) &&
	            file_replace(path.bytes, span_of_buffer(&out), &error);
	if (asks)
		workbench_say(bench, INK_WARNING, "%s exists. Press Enter again to replace it.", typed);
	else if (done)
		workbench_say(bench, INK_GOOD, "Wrote %s.", typed);
	else
		workbench_say(bench, INK_BAD, "%s", error.message);
	self->may_replace = asks;
	buffer_free(&path);
	buffer_free(&out);
	return done;
}

static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	ExportDialog *self = (ExportDialog *)dialog;
	if (key == KEY_CODE_ENTER)
		return !apply_columns_and_names(self, bench) || !write_file(self, bench);
	self->may_replace = false;
	size_t step = key == KEY_CODE_LEFT ? (size_t)-1 : key == KEY_CODE_RIGHT || key == ' ',
	       kinds = table_spec_count + figure_spec_count;
	bool up = key == KEY_CODE_UP || key == KEY_CODE_BACK_TAB;
	if (up || key == KEY_CODE_DOWN || key == KEY_CODE_TAB) {
		if (self->field < PART_COLUMNS || apply_columns_and_names(self, bench))
			self->field = (self->field + (up ? PART_COUNT - 1 : 1)) % PART_COUNT;
	} else if (self->field == PART_FORMAT) {
		size_t count = table_of(self) ? table_format_count : figure_format_count;
		self->format = (self->format + count + step) % count;
		propose_file(self, text_of(self, PART_FILE));
	} else if (self->field == PART_WHAT) {
		choose(self, bench, (self->what + kinds + step) % kinds);
	} else if (line_edit_key(&self->edits[self->field], key) && format_by_extension(self) >= 0) {
		self->format = (size_t)format_by_extension(self);
	}
	return key != KEY_CODE_ESCAPE;
}

/* LaTeX is previewed as the table that it will print. Returns what to say of the columns. */
static const char *draw_table_preview(const ExportDialog *self, Workbench *bench, Canvas *canvas, Rect area)
{
	Result result = result_of(bench, table_of(self), true);
	if (!result.table)
		return result.problem ? result.problem : "Computing…";
	Arena *arena = canvas->arena;
	NameList keys = {0};
	VEC_EACH (column, result.table->columns)
		if (column->type != COLUMN_SPARK)
			VEC_PUSH(arena, keys, column->key);
	const TableFormat *format = &table_formats[self->format];
	TableRequest request = screen_request(bench, table_of(self), format);
	Analysis typed = *bench->analysis;
	typed.settings = settings_copy(typed.settings);
	settings_put(typed.settings,
	             (SettingEntry){SETTING_COLUMNS, name_of(self),
	                            *text_of(self, PART_COLUMNS) ? text_of(self, PART_COLUMNS) : NULL},
	             NULL);
	Table *table = table_arrange(table_borrow(arena, result.table), &typed, &request, NULL);
	settings_free(typed.settings);
	request_release_filter(&request);
	Buffer out = {0};
	if (table) {
		table->rows.count = MIN(table->rows.count, (size_t)area.height);
		table->findings.count = 0;
		(format->write == write_latex_table ? write_text_table : format->write)(&out, table,
		                                                                        (TableStyle){canvas->glyphs});
	}
	Span rest = span_of_buffer(&out), line;
	while (area.height && span_next(&rest, '\n', &line))
		canvas_text(canvas, area.x, rect_take_top(&area, 1).y, area.width, arena_span(arena, line.at, line.length),
		            INK_QUIET);
	buffer_free(&out);
	return self->field == PART_COLUMNS ? arena_printf(arena, "COLUMN[=TITLE],… of: %s", names_join(arena, keys, " "))
	                                   : NULL;
}

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	static const char *const labels[PART_COUNT] = {"file", "format", "what", "columns", "names"};
	static const char *const hints[PART_COUNT] = {"Type a name; its extension picks the format.",
	                                              "← and → change the format.",
	                                              "← and → pick another table, or a plot.", "A plot has no columns.",
	                                              "OLD=NEW,… gives configs and targets the names to print."};
	enum { LABEL_WIDTH = 11 };
	ExportDialog *self = (ExportDialog *)dialog;
	Rect inside = draw_frame(canvas, area, 140, 36, "Export");
	Caret caret = {-1};
	for (FieldId field = 0; field < PART_COUNT && inside.height; field++) {
		Rect line = rect_take_top(&inside, 1), value = rect_take_right(&line, line.width - LABEL_WIDTH);
		canvas_text(canvas, line.x, line.y, line.width,
		            arena_printf(canvas->arena, "%c %s", field == self->field ? '>' : ' ', labels[field]),
		            field == self->field ? INK_KEY : INK_QUIET);
		const char *choice =
		    field == PART_WHAT ? arena_printf(canvas->arena, "%s %s", table_of(self) ? "table" : "plot", name_of(self))
		    : table_of(self)   ? table_formats[self->format].name
		                       : figure_formats[self->format].name;
		if (field == PART_FORMAT || field == PART_WHAT)
			canvas_text(canvas, value.x, value.y, value.width, arena_printf(canvas->arena, "‹ %s ›", choice), INK_TEXT);
		else if (field == self->field)
			caret = (Caret){draw_line_edit(canvas, value, &self->edits[field]), value.y};
		else
			canvas_text(canvas, value.x, value.y, value.width,
			            *text_of(self, field) ? text_of(self, field) : "as they are",
			            *text_of(self, field) ? INK_TEXT : INK_QUIET);
	}
	Rect words = rect_take_top(&inside, self->field == PART_COLUMNS ? 4 : 2);
	canvas_fill(canvas, rect_take_top(&inside, 1), L'─', INK_FRAME);
	const char *hint = table_of(self) ? draw_table_preview(self, bench, canvas, inside) : NULL;
	const Figure *figure = table_of(self) ? NULL : figure_of(bench, name_of(self), subject_of(self, bench));
	if (figure)
		draw_figure(canvas, inside, figure);
	canvas_paragraph(canvas, words,
	                 bench->message.length ? bench->message.bytes
	                 : hint                ? hint
	                                       : hints[self->field],
	                 bench->message.length ? bench->message_ink : INK_TEXT);
	return caret;
}

static void release(Dialog *dialog)
{
	EACH (edit, ((ExportDialog *)dialog)->edits, PART_COUNT)
		buffer_free(&edit->text);
}

void open_export(Workbench *bench)
{
	ExportDialog *self = NEW(ExportDialog, 1);
	self->dialog = (Dialog){draw, take_key, release, "Enter\twrite\t↑↓\tfield\t←→\tchange\tEsc\tcancel"};
	self->format = (size_t)(table_format_named("csv") - table_formats);
	choose(self, bench, (size_t)(exported_spec(bench) - table_specs));
	Buffer names = {0};
	VEC_EACH (entry, bench->study->settings->entries) {
		if (entry->id != SETTING_RENAME)
			continue;
		buffer_join(&names, ",", "");
		for (const char *at = setting_argument(&bench->derived, entry); *at; at++)
			buffer_printf(&names, *at == ',' ? "\\%c" : "%c", *at);
	}
	line_edit_set(&self->edits[PART_NAMES], buffer_text(&names), false);
	buffer_free(&names);
	dialog_open(bench, &self->dialog);
}
