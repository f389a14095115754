#include "runner/replay/catalog.h"

#include "runner/replay/profile.h"

#include <sys/stat.h>

/* Else libiberty.h declares basename anew. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* The places in llvm-cov's arrays. */
enum { REGION_LINE, REGION_COLUMN, REGION_LAST_LINE, BRANCH_TRUE = 4, BRANCH_FALSE };

/* A function, or one instance of a template. */
typedef struct FunctionInstance {
	const char *name, *path;
	uint32_t line, column, last_line, branches;
	size_t function, first_slot;
} FunctionInstance;

typedef VEC(FunctionInstance) FunctionInstanceList;
typedef VEC(uint32_t) LineList;

static uint32_t whole_at(const json_t *array, size_t index)
{
	return (uint32_t)CLAMP(json_number_value(json_array_get(array, index)), 0, UINT32_MAX);
}

static const char *text_of(const json_t *value)
{
	return json_is_string(value) ? json_string_value(value) : "";
}

/* Borrows its strings. */
static FunctionInstance instance_of(const json_t *function)
{
	const json_t *body = json_array_get(json_object_get(function, "regions"), 0);
	return (FunctionInstance){.name = text_of(json_object_get(function, "name")),
	                          .path = text_of(json_array_get(json_object_get(function, "filenames"), 0)),
	                          .line = whole_at(body, REGION_LINE),
	                          .column = whole_at(body, REGION_COLUMN),
	                          .last_line = whole_at(body, REGION_LAST_LINE),
	                          .branches = 2 * (uint32_t)json_array_size(json_object_get(function, "branches"))};
}

static const char *key_of(Arena *arena, const FunctionInstance *instance)
{
	return arena_printf(arena, "%s\n%s", instance->name, instance->path);
}

static int by_place(const FunctionInstance *a, const FunctionInstance *b)
{
	int order = text_order(a->path, b->path);
	return order ? order : a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->column, b->column);
}

static int by_place_and_name(const void *a, const void *b)
{
	int order = by_place(a, b);
	return order ? order : strcmp(((const FunctionInstance *)a)->name, ((const FunctionInstance *)b)->name);
}

/* A static function has its file's name in front. */
static const char *readable_name(Arena *arena, const char *name)
{
	for (const char *at = name; *at; at++)
		name = *at == ':' || *at == ';' ? at + 1 : name;
	char *demangled = cplus_demangle(name, DMGL_AUTO);
	const char *plain = function_plain_name(arena, span_of(demangled ? demangled : name));
	free(demangled);
	return *plain ? plain : "?";
}

/* Takes the next line of lcov's that counts a line of source, and keeps `path` up to date. */
static bool next_count(Span *lcov, Span *path, uint32_t *number, bool *ran)
{
	for (Span line; span_next(lcov, '\n', &line);) {
		if (span_starts(line, "SF:"))
			*path = span_after(line, strlen("SF:"));
		if (!span_starts(line, "DA:"))
			continue;
		char *rest;
		*number = (uint32_t)strtoul(line.at + strlen("DA:"), &rest, 10);
		*ran = *rest == ',' && rest[1] != '0';
		return true;
	}
	return false;
}

static void add_functions(Catalog *catalog, SourceFile *file, FunctionInstanceList instances, size_t *next)
{
	Program *program = &catalog->program;
	for (; *next < instances.count && text_equal(instances.at[*next].path, file->path); ++*next) {
		FunctionInstance *instance = &instances.at[*next];
		if (!file->function_count || by_place(instance - 1, instance)) {
			VEC_PUSH(&catalog->arena, program->functions,
			         (SourceFunction){readable_name(&catalog->arena, instance->name), program->files.count,
			                          instance->line, instance->last_line});
			file->function_count++;
		}
		VEC_LAST(program->functions).branches = MAX(VEC_LAST(program->functions).branches, instance->branches);
		instance->function = program->functions.count - 1;
		instance->first_slot = program->branch_slots;
		program->branch_slots += instance->branches;
		map_put(&catalog->instances, key_of(&catalog->arena, instance), instance);
	}
}

void catalog_build(Catalog *catalog, const CoverageExport *export)
{
	Arena *arena = &catalog->arena;
	Program *program = &catalog->program;
	FunctionInstanceList instances = {0};
	NameList paths = {0};
	for (size_t i = 0; i < json_array_size(export->functions); i++) {
		FunctionInstance instance = instance_of(json_array_get(export->functions, i));
		instance.name = arena_string(arena, instance.name);
		instance.path = arena_string(arena, instance.path);
		VEC_PUSH(arena, instances, instance);
		VEC_PUSH(arena, paths, instance.path);
	}
	VEC_SORT(instances, by_place_and_name);
	Map lines_by_path = {0};
	Span lcov = span_of_buffer(&export->lcov), path = {"", 0};
	uint32_t number;
	for (bool ran; next_count(&lcov, &path, &number, &ran);) {
		MapEntry *entry = map_entry(&lines_by_path, path);
		if (!entry->value) {
			entry->value = ARENA_NEW(arena, LineList, 1);
			VEC_PUSH(arena, paths, arena_span(arena, path.at, path.length));
		}
		VEC_PUSH(arena, *(LineList *)entry->value, number);
	}
	names_sort(&paths);
	size_t next = 0;
	VEC_EACH (name, paths) {
		struct stat status;
		const LineList *lines = map_get(&lines_by_path, *name);
		SourceFile file = {*name,
		                   stat(*name, &status) ? NAN : (double)status.st_size,
		                   program->functions.count,
		                   0,
		                   program->lines.count,
		                   lines ? lines->count : 0};
		add_functions(catalog, &file, instances, &next);
		if (lines)
			VEC_EACH (line, *lines)
				VEC_PUSH(arena, program->lines, *line);
		VEC_PUSH(arena, program->files, file);
	}
	VEC_EACH (file, program->files)
		map_put(&catalog->files, file->path, file);
	map_free(&lines_by_path);
}

void catalog_free(Catalog *catalog)
{
	map_free(&catalog->instances);
	map_free(&catalog->files);
	arena_free(&catalog->arena);
}

SourceTotals export_totals(const CoverageExport *export)
{

	SourceTotals totals;
	for (SourceTotal total = 0; total < TOTAL_COUNT; total++)
		totals.covered[total] =
		    json_number_value(json_object_get(json_object_get(export->totals, source_total_units[total]), "covered"));
	return totals;
}

static void set_bit(uint64_t *words, size_t slot)
{
	words[slot / 64] |= 1ULL << slot % 64;
}

static bool match_functions(Arena *arena, const Catalog *catalog, const json_t *functions, Covered *covered)
{
	uint64_t *words = ARENA_NEW(arena, uint64_t, bitmap_word_count(catalog->program.branch_slots) + 1);
	covered->branches = (Bitmap){words, catalog->program.branch_slots};
	for (size_t i = 0; i < json_array_size(functions); i++) {
		const json_t *function = json_array_get(functions, i), *branches = json_object_get(function, "branches");
		if (json_number_value(json_object_get(function, "count")) == 0)
			continue;
		FunctionInstance seen = instance_of(function);
		const FunctionInstance *instance = map_get(&catalog->instances, key_of(arena, &seen));
		if (!instance || instance->branches != seen.branches)
			return false;
		EnteredFunction entered = {profile_name_hash(seen.name), instance->function};
		for (size_t slot = 0; slot < instance->branches; slot++)
			if (whole_at(json_array_get(branches, slot / 2), slot % 2 ? BRANCH_FALSE : BRANCH_TRUE)) {
				set_bit(words, instance->first_slot + slot);
				entered.branches++;
			}
		VEC_PUSH(arena, covered->instances, entered);
	}
	return true;
}

static int by_number(const void *a, const void *b)
{
	return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static bool match_lines(Arena *arena, const Catalog *catalog, Span lcov, Covered *covered)
{
	const uint32_t *lines = catalog->program.lines.at;
	uint64_t *words = ARENA_NEW(arena, uint64_t, bitmap_word_count(catalog->program.lines.count) + 1);
	covered->lines = (Bitmap){words, catalog->program.lines.count};
	Span path = {"", 0};
	uint32_t number;
	for (bool ran; next_count(&lcov, &path, &number, &ran);) {
		if (!ran)
			continue;
		const SourceFile *file = map_find(&catalog->files, path);
		const uint32_t *line =
		    file && lines ? bsearch(&number, lines + file->first_line, file->line_count, sizeof number, by_number)
		                  : NULL;
		if (!line)
			return false;
		set_bit(words, (size_t)(line - lines));
	}
	return true;
}

bool catalog_match(Arena *arena, const Catalog *catalog, const CoverageExport *export, Covered *covered)
{
	*covered = (Covered){0};
	return match_functions(arena, catalog, export->functions, covered) &&
	       match_lines(arena, catalog, span_of_buffer(&export->lcov), covered);
}
