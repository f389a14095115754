#include "core/analysis/code.h"

#include "core/analysis/comparison.h"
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
	            program->functions.count == code->program->functions.count &&
	            program->branch_slots == code->program->branch_slots;
	return same ? coverage->reach : NULL;
}

const char *code_file_name(const CodeScope *code, size_t file)
{
	return code->program->files.at[file].path + code->folder_length;
}

static int by_function(const void *function, const void *entry)
{
	return ORDER(*(const size_t *)function, ((const FunctionReach *)entry)->function);
}

static const FunctionReach *entry_of(const CodeScope *code, const TrialReach *reach, size_t function)
{
	if (!reach || !reach->functions.count)
		return NULL;
	const FunctionReach *entry =
	    bsearch(&function, reach->functions.at, reach->functions.count, sizeof *entry, by_function);
	return entry && !(entry->first_s > code->scope->horizon_s) ? entry : NULL;
}

/* A MemberValue whose context has a value for each member of the cell. */
static double listed_value(const Member *member, const void *values)
{
	return ((const double *)values)[member - member->cell->members];
}

static double branches_taken(const Member *member, const void *row)
{
	const CodeRow *about = row;
	const TrialReach *reach = code_reach(&about->code, member);
	const FunctionReach *entry = entry_of(&about->code, reach, about->function);
	return entry ? (double)entry->branches : reach ? 0 : NAN;
}

double code_branches_p(const Analysis *analysis, const CodeRow *row)
{
	Arena arena = {0};
	Sample ours =
	           cell_sample(&arena, scope_cell(row->code.scope, row->pair->config), (Selection){0}, branches_taken, row),
	       theirs = cell_sample(&arena, scope_cell(row->code.scope, row->pair->baseline), (Selection){0},
	                            branches_taken, row);
	double p = compare_values(analysis, ours.values, theirs.values, HIGHER_IS_BETTER).p;
	arena_free(&arena);
	return p;
}

FunctionSide code_side(const CodeScope *code, const Cell *cell, size_t function)
{
	FunctionSide side = {0};
	double *entered = NEW(double, 2 * cell->count), *branches = entered + cell->count;
	for (size_t i = 0; i < cell->count; i++) {
		const TrialReach *reach = member_included(&cell->members[i]) ? code_reach(code, &cell->members[i]) : NULL;
		const FunctionReach *entry = entry_of(code, reach, function);
		entered[i] = entry ? 1 : reach ? 0 : NAN;
		branches[i] = entry ? (double)entry->branches : entered[i];
		if (entry && (!side.first || entry->first_s < known_or(side.first->first_s, INFINITY)))
			side.first = entry;
	}
	side.reached = cell_count_true(cell, listed_value, entered, &side.count);
	side.branches = cell_describe(cell, (Selection){0}, listed_value, branches).median;
	free(entered);
	return side;
}

/* Most of a large program is never entered, and need not be looked at for each pair. */
static const bool *ever_entered(Arena *arena, const CodeScope *code)
{
	bool *entered = ARENA_NEW(arena, bool, code->program->functions.count + 1);
	EACH (member, code->scope->members, code->scope->count) {
		const TrialReach *reach = code_reach(code, member);
		if (reach)
			VEC_EACH (entry, reach->functions)
				entered[entry->function] = true;
	}
	return entered;
}

static void add_pair(Arena *arena, CodeRowList *rows, const Analysis *analysis, CodeScope code, const Pair *pair,
                     const bool *entered)
{
	const Cell *baseline = scope_cell(code.scope, pair->baseline), *config = scope_cell(code.scope, pair->config);
	if (!baseline || !config)
		return;
	for (size_t function = 0; function < code.program->functions.count; function++) {
		if (!entered[function])
			continue;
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
		if (!code.program)
			continue;
		const bool *entered = ever_entered(arena, &code);
		VEC_EACH (pair, analysis->pairs)
			add_pair(arena, &rows, analysis, code, pair, entered);
	}
	if (rows.count)
		family_correct(analysis->settings, &rows.at->outcome, rows.count, sizeof *rows.at);
	VEC_SORT(rows, by_clearness);
	return rows;
}
