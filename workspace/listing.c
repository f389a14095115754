#include "workspace/listing.h"

#include "core/analysis/code_map.h"
#include "core/base/unicode.h"
#include "core/present/code_sentences.h"
#include "exporters/atomic_file.h"

#include <sys/stat.h>

enum { MOST_SOURCE_BYTES = 16 << 20, LONGEST_LINE = 400, TAB_WIDTH = 4, CONFIGS_ALWAYS_SHOWN = 2 };

const char *source_place(Arena *arena, const char *file, double line)
{
	return arena_printf(arena, "%s:%.0f", file, line);
}

/* Their keys must not be those of other columns. */
static const char *key_of(Arena *arena, const char *config)
{
	return arena_printf(arena, "by_%s", config);
}

static void add_config_columns(Table *table, NameList configs, const char *heading)
{
	VEC_EACH (config, configs)
		table_add_columns(table,
		                  &(Column){key_of(table->arena, *config), arena_string(table->arena, *config), COLUMN_NUMBER,
		                            configs.count <= CONFIGS_ALWAYS_SHOWN ? IMPORTANT : USEFUL, heading},
		                  1);
}

/* Fills the configs' columns, and says in `who` which of them reach it. */
static void put_reach(Table *table, const CodeMap *map, const uint32_t *reached)
{
	Arena *arena = table->arena;
	NameList some = {0}, none = {0}, counts = {0};
	for (size_t i = 0; i < map->configs.count; i++) {
		Entry *entry = put_count(table, key_of(arena, map->configs.at[i]), reached[i]);
		entry->shown = arena_printf(arena, "%u/%u", reached[i], map->trials[i]);
		entry->tone = reached[i] ? TONE_PLAIN : TONE_QUIET;
		NameList *list = reached[i] ? &some : &none;
		VEC_PUSH(arena, *list, map->configs.at[i]);
		VEC_PUSH(arena, counts, arena_printf(arena, "%s in %u of %u", map->configs.at[i], reached[i], map->trials[i]));
	}
	const char *who = !none.count       ? "all"
	                  : !some.count     ? "none"
	                  : some.count == 1 ? arena_printf(arena, "%s only", some.at[0])
	                  : none.count == 1 ? arena_printf(arena, "not %s", none.at[0])
	                                    : arena_printf(arena, "%zu of %zu", some.count, map->configs.count);
	Entry *entry = put_text(table, "who", who);
	entry->tone = !none.count ? TONE_QUIET : !some.count ? TONE_BAD : TONE_GOOD;
	entry->strong = none.count && some.count;
	VEC_LAST(table->rows).detail = arena_printf(arena, "%s is reached by %s trials.", VEC_LAST(table->rows).bug,
	                                            names_in_words(arena, counts, 12));
}

static void add_file(Table *table, const CodeMap *map, const char *target, const CodeFile *file)
{
	size_t differing = 0;
	table_add_row(table, target, NULL)->bug = arena_string(table->arena, file->name);
	put_text(table, "file", file->name);
	put_count(table, "functions", file->function_count);
	for (size_t i = 0; i < map->configs.count; i++) {
		size_t reached = 0;
		EACH (function, file->functions, file->function_count)
			reached += function->reached[i] > 0;
		put_count(table, key_of(table->arena, map->configs.at[i]), reached);
	}
	EACH (function, file->functions, file->function_count) {
		size_t configs = 0;
		for (size_t i = 0; i < map->configs.count; i++)
			configs += function->reached[i] > 0;
		differing += configs && configs < map->configs.count;
	}
	put_count(table, "differ", differing)->tone = differing ? TONE_GOOD : TONE_QUIET;
}

static bool build_files(Table *table, Analysis *analysis, const char *target, const char *file, Error *error)
{
	(void)target;
	(void)file;
	static const Column columns[] = {{"target", "target", COLUMN_LABEL, ESSENTIAL},
	                                 {"file", "file", COLUMN_NAME, ESSENTIAL},
	                                 {"functions", "functions", COLUMN_NUMBER, IMPORTANT},
	                                 {"differ", "not by all", COLUMN_NUMBER, ESSENTIAL}};
	TABLE_COLUMNS(table, columns);
	add_config_columns(table, analysis->configs, "reached by");
	VEC_EACH (scope, analysis->scopes) {
		Arena arena = {0};
		CodeMap map = code_map(&arena, analysis, scope->target);
		VEC_EACH (each, map.files)
			add_file(table, &map, scope->target, each);
		arena_free(&arena);
	}
	table->findings = code_sentences(table->arena, analysis, NULL);
	table->brief = "the functions that some trial of each config reaches";
	return table->rows.count ||
	       error_set(
	           error,
	           "no included trial has source coverage; `fuzzstat measure` replays the queues on a coverage build");
}

static const CodeFile *file_named(const CodeMap *map, const char *name, Error *error)
{
	VEC_EACH (file, map->files)
		if (text_equal(file->name, name))
			return file;
	error_set(error, "%s is no longer among the measured files", name);
	return NULL;
}

static bool build_functions(Table *table, Analysis *analysis, const char *target, const char *name, Error *error)
{
	static const Column columns[] = {{"function", "function", COLUMN_NAME, ESSENTIAL},
	                                 {"line", "line", COLUMN_NUMBER, IMPORTANT},
	                                 {"branches", "branches", COLUMN_NUMBER, OPTIONAL},
	                                 {"who", "reached by", COLUMN_NAME, ESSENTIAL}};
	CodeMap map = code_map(table->arena, analysis, target);
	const CodeFile *file = file_named(&map, name, error);
	if (!file)
		return false;
	TABLE_COLUMNS(table, columns);
	add_config_columns(table, map.configs, "trials");
	EACH (function, file->functions, file->function_count) {
		table_add_row(table, target, NULL)->bug = source_place(table->arena, name, function->source->line);
		put_text(table, "function", function->source->name);
		put_count(table, "line", function->source->line)->shown =
		    arena_printf(table->arena, "%u", function->source->line);
		put_count(table, "branches", function->source->branches);
		put_reach(table, &map, function->reached);
	}
	table->brief = arena_printf(table->arena, "%s · %s · by the horizon", name, target);
	return true;
}

/* Where it was built, else below this folder. NULL if it is read; else why not. */
static const char *read_source(const CodeFile *file, Buffer *text)
{
	const char *const places[] = {file->path, file->name}, *problem = "is not at hand";
	EACH (path, places, COUNT_OF(places)) {
		struct stat status;
		if (stat(*path, &status) || !S_ISREG(status.st_mode))
			continue;
		if (known(file->size) && (double)status.st_size != file->size)
			problem = "has changed since it was measured";
		else if (status.st_size > MOST_SOURCE_BYTES)
			problem = "is over the limit of 16 MiB";
		else if (file_slurp(*path, MOST_SOURCE_BYTES, text))
			return NULL;
	}
	return problem;
}

static const char *shown_line(Arena *arena, Span line)
{
	Buffer text = {0};
	for (size_t i = 0; i < MIN(line.length, LONGEST_LINE); i++)
		if (line.at[i] == '\t')
			buffer_printf(&text, "%*s", (int)(TAB_WIDTH - text.length % TAB_WIDTH), "");
		else if (line.at[i] != '\r')
			buffer_add_char(&text, line.at[i]);
	const char *shown = text_printable(arena, span_of_buffer(&text));
	buffer_free(&text);
	return shown;
}

static bool build_source(Table *table, Analysis *analysis, const char *target, const char *name, Error *error)
{
	static const Column columns[] = {{"line", "line", COLUMN_NUMBER, ESSENTIAL},
	                                 {"who", "reached by", COLUMN_NAME, ESSENTIAL},
	                                 {"text", "source", COLUMN_TEXT, ESSENTIAL}};
	CodeMap map = code_map(table->arena, analysis, target);
	const CodeFile *file = file_named(&map, name, error);
	if (!file)
		return false;
	TABLE_COLUMNS(table, columns);
	Buffer text = {0};
	const char *problem = read_source(file, &text);
	Span rest = problem ? (Span){"", 0} : span_of_buffer(&text);
	const CodeLine *code = file->lines, *end = file->line_count ? file->lines + file->line_count : code;
	for (uint32_t number = 1; rest.length || code < end; number++) {
		Span line = {"", 0};
		number = rest.length ? number : code->number;
		span_next(&rest, '\n', &line);
		table_add_row(table, target, NULL)->bug = source_place(table->arena, name, number);
		put_count(table, "line", number)->shown = arena_printf(table->arena, "%u", number);
		Entry *words = put_text(table, "text", shown_line(table->arena, line));
		if (code < end && code->number <= number)
			put_reach(table, &map, code++->reached);
		words->tone = row_entry(table, &VEC_LAST(table->rows), "who")->strong ? TONE_GOOD : TONE_PLAIN;
	}
	buffer_free(&text);
	if (problem)
		table_add_finding(table, "%s %s, so its lines have no text. It is looked for there, and as %s in this folder.",
		                  file->path, problem, file->name);
	table->brief = arena_printf(table->arena, "%s · %s · %s%s", name, target, problem ? "the file " : "",
	                            problem ? problem : "over whole trials");
	return true;
}

const Listing files_listing = {"files", false, build_files}, functions_listing = {"functions", true, build_functions},
              source_listing = {"source", true, build_source};
