#include "importers/guess/solver.h"

enum { MOST_KEPT = 5, MOST_JOINED = 4, FEWEST_SEARCHED = 3, MOST_SEARCHED = 8, WORK_LIMIT = 3000000 };

typedef struct RoleSearch {
	Scorer scorer;
	const NameTable *table;
	DimensionSet searched, only_measurement, binary;
	VEC(Candidate) found;
} RoleSearch;

/* A dimension that divides a role's groups no further does not belong in its name, unless it fills a gap there. */
static bool is_redundant(RoleSearch *search, DimensionSet set)
{
	bool redundant = false;
	EACH_DIMENSION (dimension, search->table, set) {
		DimensionSet others = set & ~dimension_bit(search->table, dimension);
		bool fills_gaps = others && dimension->empty_share == 0;
		EACH_DIMENSION (other, search->table, others)
			fills_gaps &= other->empty_share > 0;
		redundant |= !dimension_is_fixed(dimension) && !fills_gaps &&
		             groups_count(&search->scorer.groups, others) == groups_count(&search->scorer.groups, set);
	}
	return redundant;
}

/* Nor does one that only repeats the target, as the name of its program does. */
static bool repeats_target(RoleSearch *search, const Candidate *candidate)
{
	DimensionSet config = candidate->of[ROLE_CONFIG], target = candidate->of[ROLE_TARGET];
	Groups *groups = &search->scorer.groups;
	EACH_DIMENSION (dimension, search->table, config & search->searched)
		if (target && config != dimension_bit(search->table, dimension) && dimension->config_like <= 0 &&
		    groups_count(groups, target | dimension_bit(search->table, dimension)) == groups_count(groups, target))
			return true;
	return false;
}

static bool may_take(RoleSearch *search, const Candidate *candidate, const Dimension *dimension, Role role)
{
	DimensionSet bit = dimension_bit(search->table, dimension);
	if (search->table->closed[role] || (dimension->column->is_binary && role != ROLE_TARGET))
		return false;
	if (role == ROLE_MEASUREMENT)
		return !candidate->of[role] && measurement_evidence(&search->scorer, dimension) > 0.2;
	return !(search->only_measurement & bit) &&
	       __builtin_popcount(candidate->of[role] & search->searched) < MOST_JOINED;
}

static void try_all(RoleSearch *search, Candidate candidate, DimensionSet rest)
{
	static const Role roles[] = {ROLE_CONFIG, ROLE_TARGET, ROLE_MEASUREMENT};
	const Dimension *dimension = next_dimension(search->table, rest, 0);
	if (!dimension) {
		if (repeats_target(search, &candidate) || is_redundant(search, candidate.of[ROLE_CONFIG]) ||
		    is_redundant(search, candidate.of[ROLE_TARGET]))
			return;
		DimensionSet all = search->scorer.all;
		search->scorer.all &= ~(search->only_measurement | search->binary);
		choose_trial_dimensions(&search->scorer, &candidate);
		search->scorer.all = all;
		score_candidate(&search->scorer, &candidate);
		VEC_PUSH(NULL, search->found, candidate);
		return;
	}
	rest &= rest - 1;
	EACH (role, roles, COUNT_OF(roles))
		if (may_take(search, &candidate, dimension, *role)) {
			Candidate further = candidate;
			further.of[*role] |= dimension_bit(search->table, dimension);
			try_all(search, further, rest);
		}
	try_all(search, candidate, rest);
}

/* A header's word outweighs any number of groups, and a sure counter nearly does. */
static double fineness(const Dimension *dimension)
{
	if (dimension->force == FORCE_NAME && dimension->role <= ROLE_TRIAL)
		return dimension->role == ROLE_TRIAL ? INFINITY : 0;
	double weight = dimension->counter == 1 ? 100 : 1 + 9 * (dimension->counter + dimension->empty_share);
	return weight * (double)dimension->names.partition.groups;
}

/* The work grows threefold with each, so of many dimensions those with the most groups are left to the trial. */
static DimensionSet dimensions_to_search(const NameTable *table, DimensionSet open)
{
	int most = FEWEST_SEARCHED;
	for (double work = 81.0 * (double)table->entries.count; most < MOST_SEARCHED && work < WORK_LIMIT; work *= 3)
		most++;
	while (__builtin_popcount(open) > most) {
		const Dimension *finest = NULL;
		EACH_DIMENSION (dimension, table, open)
			if (!finest || fineness(dimension) > fineness(finest))
				finest = dimension;
		open &= ~dimension_bit(table, finest);
	}
	return open;
}

/* Tables in one folder that each name config, target and trial either measure the same runs, or disagree about them. */
static DimensionSet names_of_complete_tables(const NameTable *table)
{
	unsigned roles = 0;
	DimensionSet files = 0;
	VEC_EACH (column, table->columns)
		roles |= !column->is_path && column->force && column->force != FORCE_QUALIFIES ? 1U << column->role : 0;
	VEC_EACH (dimension, table->dimensions)
		if (dimension->column->is_file && !dimension->column->is_outer && !dimension_is_fixed(dimension))
			files |= dimension_bit(table, dimension);
	return (roles & 7) == 7 && table->entries.at[0]->is_table && !table->files_divide_rows ? files : 0;
}

/* A name that the user has given, and where it stands. */
typedef struct StatedName {
	const char *name;
	DimensionSet holders; /* of the name, or of a part of it where it was joined */
	VEC(size_t) entries;
} StatedName;

static StatedName locate_name(const NameTable *table, const char *name)
{
	StatedName stated = {name};
	NameList parts = names_split(table->arena, name, ':');
	for (size_t i = 0; i < table->entries.count; i++) {
		DimensionSet holders = 0;
		VEC_EACH (dimension, table->dimensions) {
			const NameColumn *column = dimension->column;
			bool is_whole = dimension->part == PART_WORDS &&
			                (text_equal(column->stems.at[i], name) || text_equal(column->whole.at[i], name));
			if (is_whole || text_equal(dimension->names.at[i], name) || names_find(parts, dimension->names.at[i]) >= 0)
				holders |= dimension_bit(table, dimension);
		}
		if (holders)
			VEC_PUSH(table->arena, stated.entries, i);
		stated.holders |= holders;
	}
	return stated;
}

/* Whether those dimensions give some entry that name, and no longer one. */
static bool spell_name(const NameTable *table, DimensionSet set, const StatedName *stated)
{
	if (!(set & stated->holders))
		return false;
	VEC_EACH (entry, stated->entries) {
		bool spells = true;
		EACH_DIMENSION (dimension, table, set)
			spells = spells && (dimension_is_fixed(dimension) || strstr(stated->name, dimension->names.at[*entry]));
		if (spells)
			return true;
	}
	return false;
}

/* Keeps the candidates in which the name has the role, if there are any. True if that rules one out. */
static bool hold_to_name(RoleSearch *search, const Settings *settings, const char *name, Role role)
{
	StatedName stated = locate_name(search->table, name);
	VEC_EACH (entry, settings->entries)
		if (entry->id == SETTING_RENAME && text_equal(entry->value, name) && !stated.holders)
			stated = locate_name(search->table, entry->key);
	size_t kept = 0, before = search->found.count;
	VEC_EACH (candidate, search->found)
		if (spell_name(search->table, candidate->of[role], &stated))
			search->found.at[kept++] = *candidate;
	search->found.count = kept ? kept : before;
	return search->found.count < before;
}

/* What the user calls a config or a target is one. */
static bool hold_to_names(RoleSearch *search, const Settings *settings)
{
	const char *baseline = settings_given(settings, SETTING_BASELINE, NULL);
	bool rules_out = baseline && hold_to_name(search, settings, baseline, ROLE_CONFIG);
	VEC_EACH (name, settings->configs)
		rules_out |= hold_to_name(search, settings, *name, ROLE_CONFIG);
	VEC_EACH (pair, settings->compare)
		rules_out |= hold_to_name(search, settings, *pair, ROLE_CONFIG);
	VEC_EACH (name, settings->targets)
		rules_out |= hold_to_name(search, settings, *name, ROLE_TARGET);
	return rules_out;
}

static int by_score(const void *a, const void *b)
{
	const Candidate *first = a, *second = b;
	if (first->contends != second->contends)
		return ORDER(second->contends, first->contends);
	if (fabs(first->score - second->score) > 1e-9)
		return ORDER(second->score, first->score);
	return memcmp(second->of, first->of, sizeof first->of);
}

static bool group_alike(RoleSearch *search, const Candidate *a, const Candidate *b, bool swapped)
{
	Groups *groups = &search->scorer.groups;
	return partitions_equal(groups_partition(groups, a->of[ROLE_CONFIG]),
	                        groups_partition(groups, b->of[swapped ? ROLE_TARGET : ROLE_CONFIG])) &&
	       partitions_equal(groups_partition(groups, a->of[ROLE_TARGET]),
	                        groups_partition(groups, b->of[swapped ? ROLE_CONFIG : ROLE_TARGET])) &&
	       partitions_equal(groups_partition(groups, a->of[ROLE_MEASUREMENT]),
	                        groups_partition(groups, b->of[ROLE_MEASUREMENT]));
}

static void keep_best(RoleSearch *search, Solution *solution)
{
	size_t swapped = 0;
	double highest = -INFINITY;
	VEC_EACH (candidate, search->found)
		highest = fmax(highest, candidate->evidence);
	VEC_EACH (candidate, search->found)
		candidate->contends = candidate->evidence > highest - weights.rival_margin;
	VEC_SORT(search->found, by_score);
	VEC_EACH (candidate, search->found) {
		bool swaps = !swapped && group_alike(search, search->found.at, candidate, true),
		     is_new = solution->candidates.count < MOST_KEPT || swaps;
		VEC_EACH (kept, solution->candidates)
			is_new = is_new && !group_alike(search, kept, candidate, false);
		if (!is_new)
			continue;
		swapped = swaps ? solution->candidates.count : swapped;
		VEC_PUSH(solution->table.arena, solution->candidates, *candidate);
	}
	solution->swapped = swapped ? &solution->candidates.at[swapped] : NULL;
}

static bool is_bare_list(RoleSearch *search, const Candidate *best)
{
	enum { FEWEST_NAMES = 4 };
	Groups *groups = &search->scorer.groups;
	DimensionSet names = best->of[ROLE_CONFIG] | best->of[ROLE_TARGET];
	bool files_agree = groups_pairs(groups, 0, CLUE_PROGRAM).all > 0 &&
	                   best->term[TERM_ONE_PROGRAM] + best->term[TERM_OTHER_PROGRAMS] > -0.5;
	return (!best->of[ROLE_CONFIG] || !best->of[ROLE_TARGET]) && !(names & ~search->searched) &&
	       !best->of[ROLE_TRIAL] && groups_count(groups, names) >= FEWEST_NAMES && !files_agree &&
	       best->term[TERM_NAMES] < weights.telling_names;
}

static size_t count_cells(const Solution *solution)
{
	const NameTable *table = &solution->table;
	const Candidate *best = solution->candidates.at;
	Partition cells = partition_whole(table->arena, table->entries.count);
	EACH_DIMENSION (dimension, table, best ? best->of[ROLE_CONFIG] | best->of[ROLE_TARGET] : 0)
		cells = partition_refine(table->arena, cells, dimension->names.partition);
	return cells.groups;
}

Solution *solve(Arena *arena, NamedSeriesList entries, const Settings *settings)
{
	Solution *solution = ARENA_NEW(arena, Solution, 1);
	solution->table = name_table_new(arena, entries, settings);
	const NameTable *table = &solution->table;
	Candidate fixed = {0};
	DimensionSet open = 0;
	VEC_EACH (dimension, table->dimensions) {
		*(dimension_is_fixed(dimension) ? &fixed.of[dimension->role] : &open) |= dimension_bit(table, dimension);
		if (dimension_is_fixed(dimension) && dimension->role == ROLE_TRIAL)
			fixed.numbering = dimension;
	}
	if (!open) {
		VEC_PUSH(arena, solution->candidates, fixed);
		solution->cells = count_cells(solution);
		return solution;
	}
	RoleSearch search = {scorer_new(table), table, dimensions_to_search(table, open), names_of_complete_tables(table)};
	EACH_DIMENSION (dimension, table, open)
		search.binary |= dimension->column->is_binary ? dimension_bit(table, dimension) : 0;
	try_all(&search, fixed, search.searched);
	solution->rests_on_names = hold_to_names(&search, settings);
	keep_best(&search, solution);
	solution->cells = count_cells(solution);
	solution->is_bare_list = solution->candidates.count && is_bare_list(&search, solution->candidates.at);
	free(search.found.at);
	groups_free(&search.scorer.groups);
	return solution;
}
