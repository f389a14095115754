#include "tui/requests/export.h"

#include "exporters/atomic_file.h"
#include "tui/dialogs/export.h"
#include "tui/requests/decide.h"
#include "tui/state/errand.h"
#include "tui/terminal/terminal.h"
#include "tui/widgets/list_and_plot.h"
#include "workspace/order_output.h"
#include "workspace/safe_output.h"

static Order with_style(const Workbench *bench, Order order)
{
	order.glyphs = bench->setup.glyphs;
	order.standalone = bench->setup.standalone;
	return order;
}

static Order order_of_table(Workbench *bench, const TableSpec *spec)
{
	const Buffer *sort = &current_place(bench)->sort;
	bool on_screen = !current_page(bench)->listing && text_equal(spec->name, current_spec(bench)->name);
	return with_style(bench, (Order){spec, on_screen && sort->length ? sort->bytes : NULL, current_filter(bench)});
}

Order table_on_screen(Workbench *bench)
{
	return order_of_table(bench, table_named(current_spec(bench)->name));
}

/* Of the same subject as on the screen, if it is there. */
static Order order_of_figure(Workbench *bench, const FigureSpec *spec)
{
	Order own = bench->view->exported ? bench->view->exported(bench) : selected_figure(bench);
	if (own.figure == spec) {
		own.trial = spec == &trial_figure_spec ? own.trial : NULL;
		return with_style(bench, own);
	}
	bool of_one = bench->view->id == VIEW_TARGET && !text_among(spec->name, "ranking overall overall-curve");
	return with_style(bench, (Order){.figure = spec, .target = of_one ? buffer_text(&bench->target) : NULL});
}

bool export_screen(Workbench *bench, Request request)
{
	(void)request;
	const FigureSpec *figure = bench->view->exported ? bench->view->exported(bench).figure : NULL;
	return dialog_open(bench,
	                   export_dialog_new(bench, figure ? order_of_figure(bench, figure) : table_on_screen(bench)));
}

void add_export_choices(const Workbench *bench, Picker *picker, const char *prefix)
{
	Arena arena = {0};
	for (size_t i = 0; i < table_spec_count + figure_spec_count; i++) {
		bool is_table = i < table_spec_count;
		if (is_table && table_specs[i].applies && !table_specs[i].applies(bench_analysis(bench)))
			continue;
		const char *name = is_table ? table_specs[i].name : figure_specs[i - table_spec_count].name;
		picker_add(picker, (Choice){arena_printf(&arena, "%s%s %s", prefix, is_table ? "table" : "plot", name),
		                            is_table ? table_specs[i].title : figure_specs[i - table_spec_count].title,
		                            .request = {REQUEST_OFFER_EXPORT, is_table, name}});
	}
	arena_free(&arena);
}

bool pick_export(Workbench *bench, Request request)
{
	(void)request;
	Picker *picker = picker_new("Export what?", "");
	add_export_choices(bench, picker, "");
	return dialog_open(bench, picker_of_one(picker));
}

bool offer_export(Workbench *bench, Request request)
{
	if (bench->dialog && is_export_dialog(bench->dialog->below))
		dialog_close(bench, bench->dialog->below);
	return dialog_open(bench,
	                   export_dialog_new(bench, request.number ? order_of_table(bench, table_named(request.text))
	                                                           : order_of_figure(bench, figure_named(request.text))));
}

bool rename_all(Workbench *bench, Request request)
{
	Study *next = next_study(bench);
	Error error;
	bool valid = true;
	VEC_EACH (entry, bench_settings(bench)->entries)
		if (entry->id == SETTING_RENAME)
			settings_put(next->settings, (SettingEntry){SETTING_RENAME, entry->key}, NULL);
	NameList names = names_parse(&next->arena, request.text);
	VEC_EACH (name, names)
		valid = valid && settings_set(next->settings, SETTING_RENAME, *name, &error);
	if (valid && !studies_agree(next, bench->history.study))
		return decide(bench, next, "The study remembers these names");
	study_free(next);
	return valid || workbench_say(bench, INK_BAD, "%s", error.message);
}

typedef struct Delivery {
	Errand errand;
	Order order;
	const char *path; /* NULL for the clipboard */
	bool is_kept;
	Span text;
} Delivery;

static void deliver(Job *job, Snapshot *snapshot)
{
	Delivery *self = (Delivery *)job;
	Error *error = &self->errand.error;
	Buffer out = {0};
	if (!snapshot) {
		error_set(error, "nothing was exported, since the change before it was refused");
		return;
	}
	if (self->order.target && !analysis_scope(snapshot->analysis, self->order.target))
		self->order.target = settings_printed_name(snapshot->study->settings, self->order.target);
	self->errand.done = output_spares_sources(self->path, snapshot->study->sources, error) &&
	                    output_spares_inputs(self->path, snapshot->data, error) &&
	                    output_spares_document(self->path, error) &&
	                    order_write(&out, self->order, snapshot->analysis, error) &&
	                    (!self->path || file_replace(self->path, span_of_buffer(&out), error));
	if (!self->path)
		self->text = span_of(buffer_finish(&out, &self->errand.arena));
	buffer_free(&out);
}

static void send_delivery(Workbench *bench, Export export, void (*conclude)(Errand *, Workbench *))
{
	Delivery *self = NEW(Delivery, 1);
	self->errand = (Errand){{deliver, errand_release}, .conclude = conclude};
	self->order = order_copy(&self->errand.arena, export.order);
	self->path = arena_string(&self->errand.arena, export.path);
	self->is_kept = export.is_kept;
	worker_send(bench->worker, &self->errand.job);
}

/* Columns and outputs go into the study only once they have proved sound. */
static void conclude_file(Errand *errand, Workbench *bench)
{
	const Delivery *self = (const Delivery *)errand;
	const char *name = order_name(self->order),
	           *columns = self->order.columns && *self->order.columns ? self->order.columns : NULL;
	Study *next = next_study(bench);
	if (self->order.table)
		settings_put(next->settings, (SettingEntry){SETTING_COLUMNS, name, columns}, NULL);
	if (self->is_kept)
		study_keep_order(next, self->order, path_base(self->path), NULL);
	if (studies_agree(next, bench->history.study))
		study_free(next);
	else
		decide(bench, next, self->is_kept ? "The study lists this output" : "The study remembers these columns");
	workbench_say(bench, INK_GOOD, "Wrote %s.", self->path);
	if (bench->history.deed.length)
		buffer_set(&bench->history.aside, bench->message.bytes);
}

bool write_export(Workbench *bench, Request request)
{
	const Export *export = request.export;
	if (!*export->path || text_equal(export->path, "-"))
		return workbench_say(bench, INK_BAD, "Name a file.");
	if (export->is_kept && bench->lens)
		return workbench_say(bench, INK_BAD,
		                     "The study does not keep the sides of a change. Export it without keeping.");
	Error error;
	Study *tried = next_study(bench);
	bool can_be_kept = !export->is_kept || study_keep_order(tried, export->order, path_base(export->path), &error);
	study_free(tried);
	if (!can_be_kept || !output_spares_file(export->path, worker_study_path(bench->worker), "the study", &error))
		return workbench_say(bench, INK_BAD, "%s", error.message);
	if (!rename_all(bench, (Request){.text = export->names}))
		return false;
	send_delivery(bench, *export, conclude_file);
	return workbench_say(bench, INK_TEXT, "Writing %s…", export->path);
}

static void conclude_copy(Errand *errand, Workbench *bench)
{
	const Delivery *self = (const Delivery *)errand;
	if (self->text.length > MOST_BYTES_COPIED) {
		workbench_say(bench, INK_BAD,
		              "Not copied: the table has %zu kB, and terminals drop what is over %d kB. Filter it with /, or "
		              "write it to a file with e.",
		              self->text.length / 1000 + 1, MOST_BYTES_COPIED / 1000);
		return;
	}
	terminal_copy(self->text);
	workbench_say(bench, INK_GOOD, "Sent the table %s to your terminal's clipboard.%s", order_name(self->order),
	              getenv("TMUX") ? " In tmux that takes `set -g set-clipboard on`." : "");
}

bool copy_table(Workbench *bench, Request request)
{
	(void)request;
	Order order = table_on_screen(bench);
	order.table_format = table_format_named("text");
	send_delivery(bench, (Export){order}, conclude_copy);
	return workbench_say(bench, INK_TEXT, "Copying…");
}
