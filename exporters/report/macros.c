#include "exporters/report/macros.h"

#include "core/base/map.h"
#include "core/present/method.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/safe_name.h"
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

/* A name is its own key wherever TeX reads it back as it is. */
static const char *typed_name(Arena *arena, const char *name)
{
	return strpbrk(name, "\\{}%#^/") || strstr(name, "  ") ? file_safe_name(arena, name) : name;
}

typedef const char *Spelling(Arena *arena, const char *name);

/* The totals that the table main repeats in each row stand under the name "overall" in place of a target's. */
static const char *key_of(const Table *table, const Row *row, const Column *column, const char *prefix, Spelling *spell)
{
	bool is_total = text_equal(column->heading, "overall");
	Buffer key = {0};
	buffer_printf(&key, "%s%s", prefix, is_total ? "/overall" : "");
	for (size_t i = 0; i < table->columns.count; i++) {
		const char *part = table->columns.at[i].key;
		bool names_it = text_equal(part, "config") || (!table->baseline && text_equal(part, "baseline")) ||
		                (!is_total && text_among(part, "target metric bug"));
		if (names_it && *row->entries[i].text)
			buffer_printf(&key, "/%s", spell(table->arena, row->entries[i].text));
	}
	buffer_printf(&key, "/%s", column->key + (text_starts(column->key, "overall_") ? strlen("overall_") : 0));
	return buffer_finish(&key, table->arena);
}

void macros_add_table(Buffer *out, const Table *table, const char *prefix)
{
	/* Papers that were written with the keys of safe names keep compiling. */
	static Spelling *const spellings[] = {typed_name, file_safe_name};
	Map defined = {0};
	VEC_EACH (row, table->rows)
		for (size_t i = 0; i < table->columns.count; i++) {
			const Column *column = &table->columns.at[i];
			if (!(column_is_numeric(column) || column->type == COLUMN_VERDICT) || !*row->entries[i].shown)
				continue;
			EACH (spell, spellings, COUNT_OF(spellings)) {
				const char *key = key_of(table, row, column, prefix, *spell);
				if (map_add(&defined, key))
					define(out, key, latex_entry_text(column, &row->entries[i]));
			}
		}
	map_free(&defined);
}

bool table_has_macros(const char *name)
{
	return text_among(name, "main summary overall coverage ranking paired ratio power bugs");
}
