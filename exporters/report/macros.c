#include "exporters/report/macros.h"

#include "core/present/method.h"
#include "exporters/latex_text.h"
#include "exporters/report/folder.h"
#include "exporters/table/latex_layout.h"

static void define(Buffer *out, const char *key, const char *value)
{
	buffer_printf(out, "\\fuzzstatdefine{%s}{", key);
	if (value[0] == '-')
		buffer_printf(out, "$%c$", *value++);
	latex_add(out, value);
	buffer_add(out, "}\n");
}

void macros_begin(Buffer *out, const Analysis *analysis)
{
	Arena arena = {0};
	buffer_add(
	    out,
	    "% Written by fuzzstat. \\fuzzstat{KEY} prints a number; an unknown key is an error.\n"
	    "\\providecommand{\\fuzzstatdefine}[2]{\\expandafter\\def\\csname fuzzstat:\\detokenize{#1}\\endcsname{#2}}\n"
	    "\\providecommand{\\fuzzstat}[1]{\\ifcsname fuzzstat:\\detokenize{#1}\\endcsname\\csname "
	    "fuzzstat:\\detokenize{#1}\\endcsname"
	    "\\else\\PackageError{fuzzstat}{No number has the key \\detokenize{#1}}{See macros.tex.}\\fi}\n");
	size_t included = 0;
	VEC_EACH (member, analysis->members)
		included += member_included(member);
	define(out, "configs", number_round(&arena, (double)analysis->configs.count));
	define(out, "targets", number_round(&arena, (double)analysis->scopes.count));
	define(out, "trials", number_round(&arena, (double)included));
	define(out, "left-out", number_round(&arena, (double)(analysis->members.count - included)));
	define(out, "alpha", number_exact(&arena, analysis->settings->alpha));
	if (analysis->baseline)
		define(out, "baseline", analysis->baseline);
	if (known(analysis_horizons(analysis).low))
		define(out, "horizon", words_extent(&arena, analysis_horizons(analysis), number_duration));
	arena_free(&arena);
}

void macros_add_table(Buffer *out, const Table *table)
{
	Arena *arena = table->arena;
	VEC_EACH (row, table->rows) {
		NameList names = {0};
		VEC_PUSH(arena, names, table->name);
		for (size_t i = 0; i < table->columns.count; i++)
			if (text_among(table->columns.at[i].key,
			               table->baseline ? "target metric bug config" : "target metric bug baseline config") &&
			    *row->entries[i].text)
				VEC_PUSH(arena, names, file_safe_name(arena, row->entries[i].text));
		const char *prefix = names_join(arena, names, "/");
		for (size_t i = 0; i < table->columns.count; i++) {
			const Column *column = &table->columns.at[i];
			if ((column_is_numeric(column) || column->type == COLUMN_VERDICT) && *row->entries[i].shown)
				define(out, arena_printf(arena, "%s/%s", prefix, column->key),
				       latex_entry_text(column, &row->entries[i]));
		}
	}
}
