#include "core/analysis/code.h"

#include "core/stats/fisher.h"

static size_t common_folder_length(const Program *program)
{
	size_t length = SIZE_MAX;
	VEC_EACH (file, program->files) {
		size_t shared = 0;
		for (size_t i = 0; i < length && file->path[i] && file->path[i] == program->files.at->path[i]; i++)
			shared = file->path[i] == '/' ? i + 1 : shared;
		length = shared;
	}
	return program->files.count ? length : 0;
}

/* The measurement in force, else the first that is of a coverage build. */
CodeScope code_scope(const Scope *scope)
{
	const Coverage *chosen = NULL;
	EACH (member, scope->members, scope->count)
		VEC_EACH (coverage, member->trial->coverages)
			if (coverage->reach && (!chosen || (text_equal(coverage->measurement, scope->measurement) &&
			                                    !text_equal(chosen->measurement, scope->measurement))))
				chosen = coverage;
	if (!chosen)
		return (CodeScope){scope};
	return (CodeScope){scope, chosen->reach->program, chosen->measurement,
	                   common_folder_length(chosen->reach->program)};
}

const TrialReach *code_reach(const CodeScope *code, const Member *member)
{
	const Coverage *coverage = code->program ? trial_coverage(member->trial, code->measurement) : NULL;
	const Program *program = coverage && coverage->reach ? coverage->reach->program : NULL;
	bool same = program && program->fingerprint == code->program->fingerprint &&
	            program->branch_slots == code->program->branch_slots;
	return same ? coverage->reach : NULL;
}

const char *code_file_name(const CodeScope *code, size_t file)
{
	return code->program->files.at[file].path + code->folder_length;
}

typedef struct Probe {
	const CodeScope *code;
	size_t function;
} Probe;

static int by_function(const void *function, const void *entry)
{
	return ORDER(*(const size_t *)function, ((const FunctionReach *)entry)->function);
}

static const FunctionReach *entry_of(const Probe *probe, const TrialReach *reach)
{
	if (!reach || !reach->functions.count)
		return NULL;
	const FunctionReach *entry =
	    bsearch(&probe->function, reach->functions.at, reach->functions.count, sizeof *entry, by_function);
	return entry && !(entry->first_s > probe->code->scope->horizon_s) ? entry : NULL;
}

static double enters(const Member *member, const void *context)
{
	const Probe *probe = context;
	const TrialReach *reach = code_reach(probe->code, member);
	return reach ? (double)(entry_of(probe, reach) != NULL) : NAN;
}

static double branches_taken(const Member *member, const void *context)
{
	const Probe *probe = context;
	const TrialReach *reach = code_reach(probe->code, member);
	const FunctionReach *entry = entry_of(probe, reach);
	return entry ? (double)entry->branches : reach ? 0 : NAN;
}

FunctionSide code_side(const CodeScope *code, const Cell *cell, size_t function)
{
	Probe probe = {code, function};
	FunctionSide side = {.branches = cell_describe(cell, (Selection){0}, branches_taken, &probe).median};
	side.reached = cell_count_true(cell, enters, &probe, &side.count);
	EACH (member, cell->members, cell->count) {
		const FunctionReach *entry = member_included(member) ? entry_of(&probe, code_reach(code, member)) : NULL;
		if (entry && (!side.first || entry->first_s < known_or(side.first->first_s, INFINITY)))
			side.first = entry;
	}
	return side;
}

static void add_pair(Arena *arena, CodeRowList *rows, const Analysis *analysis, CodeScope code, const Pair *pair)
{
	const Cell *baseline = scope_cell(code.scope, pair->baseline), *config = scope_cell(code.scope, pair->config);
	if (!code.program || !baseline || !config)
		return;
	for (size_t function = 0; function < code.program->functions.count; function++) {
		CodeRow row = {code,
		               pair,
		               function,
		               code_side(&code, baseline, function),
		               code_side(&code, config, function),
		               {.metric = METRIC_FINAL, .pair = (size_t)(pair - analysis->pairs.at), .p = NAN}};
		FunctionSide ours = row.config, theirs = row.baseline;
		if (!ours.count || !theirs.count)
			return;
		size_t reached = ours.reached + theirs.reached;
		if (!reached)
			continue;
		if (reached < ours.count + theirs.count && MIN(ours.count, theirs.count) >= 2) {
			row.outcome.p = fisher_p(ours.reached, ours.count, theirs.reached, theirs.count);
			row.outcome.least_p = fisher_p(ours.count, ours.count, 0, theirs.count);
		}
		VEC_PUSH(arena, *rows, row);
	}
}

static int by_clearness(const void *a, const void *b)
{
	const CodeRow *first = a, *second = b;
	const double keys[][2] = {/* Rounded, since mirrored tables differ in their last bits. */
	                          {(float)known_or(first->outcome.p, 1), (float)known_or(second->outcome.p, 1)},
	                          {(float)-fabs(code_row_lead(first)), (float)-fabs(code_row_lead(second))},
	                          {-fabs(first->config.branches - first->baseline.branches),
	                           -fabs(second->config.branches - second->baseline.branches)}};
	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i][0] != keys[i][1])
			return ORDER(keys[i][0], keys[i][1]);
	if (first->code.scope != second->code.scope)
		return ORDER(first->code.scope, second->code.scope);
	return first->pair != second->pair ? ORDER(first->pair, second->pair) : ORDER(first->function, second->function);
}

CodeRowList code_compare(Arena *arena, const Analysis *analysis)
{
	CodeRowList rows = {0};
	VEC_EACH (scope, analysis->scopes) {
		CodeScope code = code_scope(scope);
		VEC_EACH (pair, analysis->pairs)
			add_pair(arena, &rows, analysis, code, pair);
	}
	if (rows.count)
		family_correct(analysis->settings, &rows.at->outcome, rows.count, sizeof *rows.at);
	VEC_SORT(rows, by_clearness);
	return rows;
}
