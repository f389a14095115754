#include "runner/replay/coverage_text.h"

#include "core/base/unicode.h"

#include <inttypes.h>

enum { MOST_IN_A_LINE = 256 };

/* Tabs and line ends in it are spelt out. */
static void add_text(Buffer *out, const char *text)
{
	Arena arena = {0};
	buffer_printf(out, "\t%s", text_printable(&arena, span_of(text)));
	arena_free(&arena);
}

static void add_number(Buffer *out, double number)
{
	Arena arena = {0};
	buffer_printf(out, "\t%s", number_exact(&arena, number));
	arena_free(&arena);
}

static void add_file(Buffer *out, const Program *program, const SourceFile *file)
{
	buffer_add(out, "\nfile");
	add_text(out, file->path);
	add_number(out, file->size);
	for (size_t i = 0; i < file->function_count; i++) {
		const SourceFunction *function = &program->functions.at[file->first_function + i];
		buffer_printf(out, "\nfunction\t%u\t%u\t%u", function->line, function->last_line, function->branches);
		add_text(out, function->name);
	}
	for (size_t i = 0; i < file->line_count; i++)
		buffer_printf(out, "%s\t%u", i % MOST_IN_A_LINE ? "" : "\nlines", program->lines.at[file->first_line + i]);
}

void coverage_text_begin(Buffer *out, const char *name, const Program *program)
{
	buffer_printf(out, SOURCE_COVERAGE_MAGIC "%d", SOURCE_COVERAGE_VERSION);
	if (name) {
		buffer_add(out, "\nname");
		add_text(out, name);
	}
	buffer_printf(out, "\nbranches\t%zu", program->branch_slots);
	VEC_EACH (file, program->files)
		add_file(out, program, file);
}

void coverage_text_trial(Buffer *out, const Trial *trial, const char *provenance, Span body)
{
	buffer_add(out, "\ntrial");
	EACH (label, trial->label_as_read, ID_ROLES)
		add_text(out, *label);
	buffer_add(out, "\nprovenance");
	add_text(out, provenance);
	buffer_append(out, body.at, body.length);
	buffer_add(out, "\nend-trial");
}

void coverage_text_end(Buffer *out)
{
	buffer_add(out, "\nend\n");
}

void coverage_text_totals(Buffer *out, double time_s, const SourceTotals *totals)
{
	buffer_add(out, "\ntotals");
	add_number(out, time_s);
	EACH (covered, totals->covered, TOTAL_COUNT)
		add_number(out, *covered);
}

static void add_bitmap(Buffer *out, const char *word, Bitmap bitmap)
{
	for (size_t i = 0; i < bitmap_word_count(bitmap.slots); i++) {
		if (i % MOST_IN_A_LINE == 0)
			buffer_printf(out, "\n%s", word);
		buffer_printf(out, "\t%" PRIx64, bitmap.words[i]);
	}
}

static int by_input(const void *a, const void *b)
{
	const Entered *first = *(const Entered *const *)a, *second = *(const Entered *const *)b;
	return first->input != second->input ? ORDER(first->input, second->input) : ORDER(first, second);
}

void coverage_text_reach(Buffer *out, const Entered *entered, size_t functions, Bitmap lines, Bitmap branches)
{
	VEC(const Entered *) order = {0};
	EACH (function, entered, functions)
		if (function->input)
			VEC_PUSH(NULL, order, function);
	VEC_SORT(order, by_input);
	const QueuedInput *input = NULL;
	VEC_EACH (function, order) {
		if ((*function)->input != input) {
			input = (*function)->input;
			buffer_add(out, "\ninput");
			add_number(out, input->time_s);
			add_text(out, input->path);
		}
		buffer_printf(out, "\nenters\t%td\t%u", *function - entered, (*function)->branches);
	}
	free(order.at);
	add_bitmap(out, "hit-lines", lines);
	add_bitmap(out, "hit-branches", branches);
}
