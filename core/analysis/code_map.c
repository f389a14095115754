#include "core/analysis/code_map.h"

#include "core/analysis/code.h"

typedef VEC(const Cell *) CellList;

typedef struct LineProbe {
	const CodeScope *code;
	size_t slot;
} LineProbe;

static double runs_line(const Member *member, const void *context)
{
	const LineProbe *probe = context;
	const TrialReach *reach = code_reach(probe->code, member);
	return reach ? (double)bitmap_has(reach->lines, probe->slot) : NAN;
}

static const CodeLine *count_lines(Arena *arena, const CodeScope *code, CellList cells)
{
	size_t count = code->program->lines.count, trials;
	CodeLine *lines = ARENA_NEW(arena, CodeLine, count);
	for (size_t slot = 0; slot < count; slot++) {
		uint32_t *reached = ARENA_NEW(arena, uint32_t, cells.count);
		for (size_t i = 0; i < cells.count; i++)
			reached[i] = (uint32_t)cell_count_true(cells.at[i], runs_line, &(LineProbe){code, slot}, &trials);
		lines[slot] = (CodeLine){code->program->lines.at[slot], reached};
	}
	return lines;
}

static size_t lines_before(const CodeFile *file, uint64_t number)
{
	size_t low = 0, high = file->line_count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (file->lines[middle].number < number)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static CodeFunction count_function(Arena *arena, const CodeScope *code, CellList cells, const CodeFile *file,
                                   size_t index)
{
	const SourceFunction *source = &code->program->functions.at[index];
	uint32_t *reached = ARENA_NEW(arena, uint32_t, cells.count);
	double *branches = ARENA_NEW(arena, double, cells.count);
	for (size_t i = 0; i < cells.count; i++) {
		FunctionSide side = code_side(code, cells.at[i], index);
		reached[i] = (uint32_t)side.reached;
		branches[i] = side.branches;
	}
	size_t first = lines_before(file, source->line), end = lines_before(file, (uint64_t)source->last_line + 1);
	return (CodeFunction){source, reached, branches, file->lines + first, MAX(end, first) - first};
}

CodeMap code_map(Arena *arena, const Analysis *analysis, const char *target)
{
	const Scope *scope = analysis_scope(analysis, target);
	CodeScope code = scope ? code_scope(scope) : (CodeScope){0};
	if (!code.program)
		return (CodeMap){0};
	uint32_t *trials = ARENA_NEW(arena, uint32_t, analysis->configs.count);
	CodeMap map = {.trials = trials};
	CellList cells = {0};
	VEC_EACH (config, analysis->configs) {
		const Cell *cell = scope_cell(scope, *config);
		size_t count = cell ? code_side(&code, cell, 0).count : 0;
		if (!count)
			continue;
		trials[cells.count] = (uint32_t)count;
		VEC_PUSH(arena, cells, cell);
		VEC_PUSH(arena, map.configs, *config);
	}
	const CodeLine *lines = count_lines(arena, &code, cells);
	VEC_EACH (source, code.program->files) {
		CodeFunction *functions = ARENA_NEW(arena, CodeFunction, source->function_count);
		CodeFile file = {source->path,           code_file_name(&code, map.files.count),
		                 source->size,           functions,
		                 source->function_count, lines + source->first_line,
		                 source->line_count};
		for (size_t i = 0; i < source->function_count; i++)
			functions[i] = count_function(arena, &code, cells, &file, source->first_function + i);
		VEC_PUSH(arena, map.files, file);
	}
	return map;
}

const CodeFunction *code_map_find(const CodeMap *map, const char *file_name, const char *function, uint32_t line,
                                  const CodeFile **file)
{
	VEC_EACH (candidate, map->files) {
		if (!text_equal(candidate->name, file_name))
			continue;
		*file = candidate;
		EACH (one, candidate->functions, candidate->function_count)
			if (one->source->line == line && text_equal(one->source->name, function))
				return one;
	}
	return NULL;
}
