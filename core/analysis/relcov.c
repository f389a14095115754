#include "core/analysis/relcov.h"

typedef struct UnionProbe {
	const BranchUnions *unions;
	const uint64_t *other;
} UnionProbe;

BranchUnions branch_unions(Arena *arena, CodeScope code)
{
	const Scope *scope = code.scope;
	BranchUnions unions = {code, ARENA_NEW(arena, const uint64_t *, scope->cells.count)};
	VEC_EACH (cell, scope->cells) {
		uint64_t *words = NULL;
		EACH (member, cell->members, cell->count) {
			const TrialReach *reach = member_included(member) ? code_reach(&code, member) : NULL;
			if (!reach)
				continue;
			size_t count = bitmap_word_count(reach->branches.slots);
			words = words ? words : ARENA_NEW(arena, uint64_t, count + 1);
			for (size_t i = 0; i < count; i++)
				words[i] |= reach->branches.words[i];
		}
		unions.words[cell - scope->cells.at] = words;
	}
	return unions;
}

static double count_common(const uint64_t *a, const uint64_t *b, size_t slots)
{
	double count = 0;
	for (size_t i = 0; i < bitmap_word_count(slots); i++)
		count += __builtin_popcountll(a[i] & b[i]);
	return count;
}

static double share_of_union(const Member *member, const void *context)
{
	const UnionProbe *probe = context;
	const TrialReach *reach = code_reach(&probe->unions->code, member);
	if (!reach || !probe->other)
		return NAN;
	double all = count_common(probe->other, probe->other, reach->branches.slots);
	return all > 0 ? count_common(reach->branches.words, probe->other, reach->branches.slots) / all : NAN;
}

double relcov(const BranchUnions *unions, const Cell *cell, const Cell *other)
{
	UnionProbe probe = {unions, unions->words[other - other->scope->cells.at]};
	return cell_describe(cell, (Selection){0}, share_of_union, &probe).median;
}

/* The sum over branches is also the mean of this over trials. */
static double branches_others_lack(const Member *member, const void *context)
{
	const BranchUnions *unions = context;
	const TrialReach *reach = code_reach(&unions->code, member);
	if (!reach)
		return NAN;
	double own = count_common(reach->branches.words, reach->branches.words, reach->branches.slots), sum = 0;
	EACH (other, unions->words, unions->code.scope->cells.count)
		if (*other)
			sum += own - count_common(reach->branches.words, *other, reach->branches.slots);
	return own > 0 ? sum : NAN;
}

double relscore(const BranchUnions *unions, const Cell *cell)
{
	return cell_describe(cell, (Selection){0}, branches_others_lack, unions).mean;
}
