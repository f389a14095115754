#include "core/analysis/likeness.h"

#include "core/analysis/builds.h"
#include "core/analysis/metrics.h"
#include "core/analysis/verdict.h"
#include "core/base/map.h"
#include "core/stats/describe.h"

/* A value that a trial has, or NULL. */
typedef const char *Property(const Member *member, Detail detail);

/* Those of a side's included trials. */
typedef struct Values {
	NameList all, distinct;
	size_t unknown;
} Values;

static Values values_of(Arena *arena, const Cell *cell, Property *property, Detail detail)
{
	Values values = {0};
	EACH (member, cell->members, cell->count) {
		const char *value = member_included(member) ? property(member, detail) : NULL;
		values.unknown += member_included(member) && !value;
		if (value)
			VEC_PUSH(arena, values.all, value);
		if (value && (!values.distinct.count || !text_equal(value, VEC_LAST(values.distinct))))
			VEC_PUSH(arena, values.distinct, value);
	}
	names_sort(&values.distinct);
	return values;
}

static const char *version_of(const Member *member, Detail unused)
{
	(void)unused;
	return setup_fact(&member->trial->setup, FACT_VERSION);
}

/* Those of no known producer are one to us. */
static const char *fuzzer_of(const Member *member, Detail unused)
{
	(void)unused;
	const Trial *trial = member->trial;
	return trial_coverage(trial, OWN_MEASUREMENT) && !text_among(trial->format, "table json log workbook")
	           ? trial->format
	           : NULL;
}

typedef struct Sides {
	Arena *arena;
	const Cell *cell[2];
} Sides;

typedef struct ValuePair {
	Values side[2];
	bool complete;
} ValuePair;

static ValuePair pair_of(Sides sides, Property *property, Detail detail)
{
	ValuePair pair = {{values_of(sides.arena, sides.cell[0], property, detail),
	                   values_of(sides.arena, sides.cell[1], property, detail)}};
	pair.complete = pair.side[0].all.count && pair.side[1].all.count && !pair.side[0].unknown && !pair.side[1].unknown;
	return pair;
}

static Match same_if(bool shown)
{
	return shown ? MATCH_SAME : MATCH_UNKNOWN;
}

/* Whether all trials of both have one value. */
static Match match_all(Sides sides, Property *property, Detail detail)
{
	ValuePair pair = pair_of(sides, property, detail);
	NameList first = pair.side[0].distinct, second = pair.side[1].distinct;
	if (first.count && second.count && (first.count > 1 || second.count > 1 || !text_equal(first.at[0], second.at[0])))
		return MATCH_DIFFERENT;
	return same_if(pair.complete);
}

/* The share of one side's trials that would have to move for both to be spread alike, and over how many values. */
static double unevenness(Arena *arena, ValuePair pair, size_t *kinds)
{
	Map shares = {0};
	double sum = 0;
	for (int side = 0; side < 2; side++)
		VEC_EACH (value, pair.side[side].all) {
			MapEntry *entry = map_entry(&shares, span_of(*value));
			double *share = entry->value = entry->value ? entry->value : ARENA_NEW(arena, double, 1);
			sum -= fabs(*share);
			*share += (side ? -1 : 1) / (double)pair.side[side].all.count;
			sum += fabs(*share);
		}
	*kinds = shares.count;
	map_free(&shares);
	return pair.side[0].all.count && pair.side[1].all.count ? sum / 2 - 1e-9 : NAN;
}

/* Over many machines, trials fall unevenly by chance, and no one machine matters. */
static Match match_machines(Sides sides)
{
	ValuePair pair = pair_of(sides, member_detail, DETAIL_MACHINE);
	size_t kinds;
	if (!(unevenness(sides.arena, pair, &kinds) > 0.5))
		return same_if(pair.complete);
	return kinds == 2 || 3 * kinds <= pair.side[0].all.count + pair.side[1].all.count ? MATCH_DIFFERENT : MATCH_UNKNOWN;
}

static Match match_hardware(Sides sides, Match machines)
{
	ValuePair pair = pair_of(sides, member_detail, DETAIL_PROCESSOR);
	if (unevenness(sides.arena, pair, &(size_t){0}) > 0.25)
		return MATCH_DIFFERENT;
	return pair.complete ? MATCH_SAME : machines;
}

static bool has_plan(const Cell *cell, const Plan *plan)
{
	EACH (member, cell->members, cell->count)
		if (member->trial->plan == plan)
			return true;
	return false;
}

static Match match_runs(Sides sides)
{
	bool complete = true;
	for (int side = 0; side < 2; side++) {
		const Plan *last = NULL;
		EACH (member, sides.cell[side]->members, sides.cell[side]->count) {
			const Plan *plan = member->trial->plan;
			complete &= plan != NULL;
			if (plan && plan != last && !has_plan(sides.cell[!side], plan))
				return MATCH_DIFFERENT;
			last = plan;
		}
	}
	return same_if(complete);
}

/* Of the first trials, since one side may have been stopped early. Those that start within a trial's length tie. */
static Match match_period(Sides sides, Match runs)
{
	ValuePair pair = pair_of(sides, member_detail, DETAIL_START);
	size_t count = MIN(pair.side[0].all.count, pair.side[1].all.count), ahead = 0, behind = 0;
	if (!pair.complete || (count == 1 && runs == MATCH_SAME))
		return same_if(pair.complete);
	Sorted starts[2];
	for (int side = 0; side < 2; side++) {
		NameList dates = pair.side[side].all;
		double *times = ARENA_NEW(sides.arena, double, dates.count);
		for (size_t i = 0; i < dates.count; i++)
			times[i] = provenance_time(dates.at[i]);
		starts[side] = sort_values(times, dates.count);
		count = MIN(count, starts[side].count);
	}
	double slack_s = known_or(sides.cell[0]->scope->length_s, 0) / 2;
	starts[1].count = count;
	EACH (start, starts[0].at, count) {
		behind += (size_t)mid_rank(starts[1], *start - slack_s - 0.25);
		ahead += count - (size_t)mid_rank(starts[1], *start + slack_s + 0.25);
	}
	return fabs((double)ahead - (double)behind) > 0.6 * (double)count * (double)count ? MATCH_DIFFERENT : MATCH_SAME;
}

static Match match_random_seeds(Sides sides)
{
	ValuePair pair = pair_of(sides, member_detail, DETAIL_RANDOM_SEED);
	size_t shared = 0;
	VEC_EACH (seed, pair.side[0].distinct)
		shared += names_search(pair.side[1].distinct, *seed) >= 0;
	if (!pair.complete)
		return MATCH_UNKNOWN;
	return 2 * shared > MIN(pair.side[0].distinct.count, pair.side[1].distinct.count) ? MATCH_SAME : MATCH_DIFFERENT;
}

/* By what the fuzzers' own command lines and statistics say. */
static Match match_fact(Sides sides, const char *name)
{
	const char *first = NULL;
	bool complete = true;
	EACH (cell, sides.cell, 2)
		EACH (member, (*cell)->members, (*cell)->count) {
			const char *value = member_included(member) ? setup_fact(&member->trial->setup, name) : first;
			complete &= value || !member_included(member);
			if (value && first && !fact_values_equal(name, value, first))
				return MATCH_DIFFERENT;
			first = first ? first : value;
		}
	return same_if(complete && first);
}

static Match match_seeds(Sides sides)
{
	Match hashes = match_all(sides, member_detail, DETAIL_SEEDS);
	return hashes == MATCH_UNKNOWN ? match_fact(sides, FACT_SEEDS) : hashes;
}

static Extent map_sizes(const Cell *cell)
{
	Extent sizes = no_extent();
	EACH (member, cell->members, cell->count)
		if (member_included(member))
			extent_add(&sizes, member->trial->map_size);
	return sizes;
}

static Match match_build(Sides sides)
{
	Match hashes = match_all(sides, member_detail, DETAIL_BUILD), paths = match_fact(sides, FACT_BINARY),
	      maps = match_fact(sides, FACT_MAP_SIZE);
	Extent ours = map_sizes(sides.cell[0]), theirs = map_sizes(sides.cell[1]);
	bool sizes_differ = ours.low < theirs.high || theirs.low < ours.high;
	if (maps == MATCH_DIFFERENT || (hashes != MATCH_SAME && (paths == MATCH_DIFFERENT || sizes_differ)))
		return MATCH_DIFFERENT;
	return hashes == MATCH_UNKNOWN ? MIN(paths, maps) : hashes;
}

/* Fuzzers in containers of their own have builds of one path, so two versions need more than that. */
static Match match_own_count(Sides sides, Match build)
{
	if (match_all(sides, fuzzer_of, 0) == MATCH_DIFFERENT)
		return MATCH_DIFFERENT;
	bool is_sure =
	    match_all(sides, member_detail, DETAIL_BUILD) == MATCH_SAME || match_fact(sides, FACT_MAP_SIZE) == MATCH_SAME;
	return !is_sure && match_all(sides, version_of, 0) == MATCH_DIFFERENT ? MATCH_DIFFERENT : build;
}

static Match match_measure(Sides sides, Match own_count)
{
	bool any = false;
	EACH (cell, sides.cell, 2)
		EACH (member, (*cell)->members, (*cell)->count) {
			if (member->coverage && !member->coverage->neutral)
				return own_count;
			any |= member->coverage != NULL;
		}
	return match_all(sides, member_detail, DETAIL_REPLAY_BUILD) == MATCH_DIFFERENT ? MATCH_DIFFERENT : same_if(any);
}

/* What a side has several of, with its values in `found`; NULL for nothing. */
static const char *mixture_in(Arena *arena, const Cell *cell, NameList *found)
{
	const struct {
		Property *property;
		Detail detail;
		const char *words;
	} kinds[] = {{version_of, 0, "versions"},
	             {member_detail, DETAIL_FUZZER, "fuzzers, with SHA-256"},
	             {member_detail, DETAIL_BUILD, "builds, with SHA-256"}};
	EACH (kind, kinds, COUNT_OF(kinds))
		if ((*found = values_of(arena, cell, kind->property, kind->detail).distinct).count > 1)
			return kind->words;
	return NULL;
}

bool cell_mixes_versions(const Cell *cell)
{
	Arena scratch = {0};
	bool mixes = mixture_in(&scratch, cell, &(NameList){0}) != NULL;
	arena_free(&scratch);
	return mixes;
}

static Match match_versions(Sides sides)
{
	if (cell_mixes_versions(sides.cell[0]) || cell_mixes_versions(sides.cell[1]))
		return MATCH_DIFFERENT;
	return same_if(pair_of(sides, member_detail, DETAIL_FUZZER).complete || pair_of(sides, version_of, 0).complete);
}

/* Replicates of a seed count once. */
static const char *own_random_seed(const Member *member, Detail unused)
{
	(void)unused;
	return member->is_replicate ? NULL : member->trial->setup.random_seed;
}

static Match match_independence(Sides sides)
{
	ValuePair seeds = pair_of(sides, own_random_seed, 0);
	for (int side = 0; side < 2; side++) {
		size_t sharing = 0;
		EACH (member, sides.cell[side]->members, sides.cell[side]->count)
			sharing += member_included(member) && member->trial->setup.shares_corpus;
		if (sharing > 1 || seeds.side[side].distinct.count < seeds.side[side].all.count)
			return MATCH_DIFFERENT;
	}
	return same_if(seeds.complete);
}

/* For each trial; unknown where none says. */
static double mean_count(Values counts)
{
	double sum = 0;
	VEC_EACH (count, counts.all)
		sum += strtod(*count, NULL);
	return counts.all.count ? sum / (double)counts.all.count : NAN;
}

static Match match_none(ValuePair counts)
{
	return mean_count(counts.side[0]) > 0 || mean_count(counts.side[1]) > 0 ? MATCH_DIFFERENT
	                                                                        : same_if(counts.complete);
}

/* As the trials of most large tables are, which need not be gone through for each aspect. */
static bool is_unrecorded(const Cell *cell)
{
	EACH (member, cell->members, cell->count) {
		const Trial *trial = member->trial;
		if (trial->provenance || trial->setup.facts.count || trial->setup.shares_corpus || known(trial->map_size) ||
		    (member->coverage && member->coverage->neutral) || trial->format != cell->members->trial->format)
			return false;
	}
	return true;
}

Likeness provenance_compare(const Cell *first, const Cell *second)
{
	Likeness likeness = {0};
	Match *of = likeness.of;
	EACH (match, of, ASPECT_COUNT)
		*match = MATCH_UNKNOWN;
	if (!first || !second)
		return likeness;
	if (is_unrecorded(first) && is_unrecorded(second) &&
	    text_equal(first->members->trial->format, second->members->trial->format))
		return likeness;
	Arena arena = {0};
	Sides sides = {&arena, {first, second}};
	ValuePair lost = pair_of(sides, member_detail, DETAIL_INPUTS_LOST);
	of[ASPECT_MACHINES] = match_machines(sides);
	of[ASPECT_HARDWARE] = match_hardware(sides, of[ASPECT_MACHINES]);
	of[ASPECT_RUNS] = match_runs(sides);
	of[ASPECT_PERIOD] = match_period(sides, of[ASPECT_RUNS]);
	of[ASPECT_RANDOM_SEEDS] = match_random_seeds(sides);
	of[ASPECT_SEEDS] = match_seeds(sides);
	of[ASPECT_BUILD] = match_build(sides);
	of[ASPECT_OWN_COUNT] = match_own_count(sides, of[ASPECT_BUILD]);
	of[ASPECT_MEASURE] = match_measure(sides, of[ASPECT_OWN_COUNT]);
	of[ASPECT_VERSIONS] = match_versions(sides);
	of[ASPECT_INDEPENDENCE] = match_independence(sides);
	of[ASPECT_INPUTS] = match_none(lost);
	of[ASPECT_DATES] = match_none(pair_of(sides, member_detail, DETAIL_INPUTS_UNDATED));
	likeness.loses_unevenly =
	    fabs(known_or(mean_count(lost.side[0]), 0) - known_or(mean_count(lost.side[1]), 0)) >= 0.5;
	arena_free(&arena);
	return likeness;
}

unsigned likeness_caveats(Likeness likeness, MetricId metric)
{
	bool covers = metrics[metric].of_coverage;
	const struct {
		Aspect aspect;
		Caveat caveat;
		bool matters;
	} rules[] = {
	    {ASPECT_HARDWARE, CAVEAT_OTHER_MACHINE, true},
	    {ASPECT_VERSIONS, CAVEAT_MIXED_VERSIONS, true},
	    {ASPECT_INDEPENDENCE, CAVEAT_NOT_INDEPENDENT, true},
	    {ASPECT_MEASURE, CAVEAT_OTHER_BUILD, covers},
	    {ASPECT_INPUTS, CAVEAT_INPUTS_LOST, covers},
	    {ASPECT_DATES, CAVEAT_INPUTS_UNDATED, covers && !metrics[metric].is_at_end},
	};
	unsigned caveats = 0;
	EACH (rule, rules, COUNT_OF(rules))
		caveats |= rule->matters && likeness.of[rule->aspect] == MATCH_DIFFERENT ? BIT(rule->caveat) : 0;
	return caveats;
}

static const char *shortened(Arena *arena, NameList values)
{
	VEC_EACH (value, values)
		*value = strlen(*value) == 64 ? arena_printf(arena, "%.12s", *value) : *value;
	return names_in_words(arena, values, 3);
}

static const char *binary_of(const Member *member, Detail unused)
{
	(void)unused;
	return setup_fact(&member->trial->setup, FACT_BINARY);
}

static const char *map_size_of(const Member *member, Detail unused)
{
	(void)unused;
	return setup_fact(&member->trial->setup, FACT_MAP_SIZE);
}

static const char *seed_folder_of(const Member *member, Detail unused)
{
	(void)unused;
	return setup_fact(&member->trial->setup, FACT_SEEDS);
}

/* The first evidence for that aspect that differs; NULL for none. */
static const char *evidence_of(Sides sides, Aspect aspect)
{
	static const struct {
		unsigned aspects;
		Detail detail;
		Property *property;
		const char *words;
	} kinds[] = {
	    {BIT(ASPECT_HARDWARE), DETAIL_PROCESSOR, member_detail, "the processor"},
	    {BIT(ASPECT_SEEDS), DETAIL_SEEDS, member_detail, "the seeds' SHA-256"},
	    {BIT(ASPECT_SEEDS), 0, seed_folder_of, "the seed folder"},
	    {BIT(ASPECT_MEASURE), DETAIL_REPLAY_BUILD, member_detail, "the SHA-256 of the replay's build"},
	    {BIT(ASPECT_MEASURE) | BIT(ASPECT_OWN_COUNT), 0, fuzzer_of, "the fuzzer"},
	    {BIT(ASPECT_MEASURE) | BIT(ASPECT_OWN_COUNT) | BIT(ASPECT_BUILD), 0, map_size_of, "the map size"},
	    {BIT(ASPECT_MEASURE) | BIT(ASPECT_OWN_COUNT) | BIT(ASPECT_BUILD), DETAIL_BUILD, member_detail,
	     "the binary's SHA-256"},
	    {BIT(ASPECT_MEASURE) | BIT(ASPECT_OWN_COUNT) | BIT(ASPECT_BUILD), 0, binary_of, "the binary"},
	    {BIT(ASPECT_MEASURE) | BIT(ASPECT_OWN_COUNT), 0, version_of, "the fuzzer's version"},
	};
	EACH (kind, kinds, COUNT_OF(kinds)) {
		if (!(kind->aspects & BIT(aspect)) || match_all(sides, kind->property, kind->detail) != MATCH_DIFFERENT)
			continue;
		ValuePair pair = pair_of(sides, kind->property, kind->detail);
		return arena_printf(sides.arena, "%s is %s for %s, and %s for %s", kind->words,
		                    shortened(sides.arena, pair.side[0].distinct), sides.cell[0]->config,
		                    shortened(sides.arena, pair.side[1].distinct), sides.cell[1]->config);
	}
	return NULL;
}

const char *aspect_difference(Arena *arena, Aspect aspect, const Cell *first, const Cell *second)
{
	static const char *const plain[ASPECT_COUNT] = {
	    [ASPECT_HARDWARE] = "ran on different machines, whose hardware is not recorded",
	    [ASPECT_MACHINES] = "ran on different machines",
	    [ASPECT_RUNS] = "were launched by separate runs",
	    [ASPECT_PERIOD] = "ran one after the other",
	    [ASPECT_RANDOM_SEEDS] = "had different random seeds",
	    [ASPECT_SEEDS] = "had different seeds",
	    [ASPECT_BUILD] = "have maps of different sizes",
	    [ASPECT_OWN_COUNT] = "have maps of different sizes",
	    [ASPECT_MEASURE] = "have maps of different sizes",
	    [ASPECT_INDEPENDENCE] = "have trials that shared a random seed or a corpus",
	    [ASPECT_INPUTS] = "have inputs that crashed or hung in the replay",
	    [ASPECT_DATES] = "have inputs whose time of finding is not recorded",
	};
	Sides sides = {arena, {first, second}};
	for (int side = 0; aspect == ASPECT_VERSIONS && side < 2; side++) {
		NameList found;
		const char *what = mixture_in(arena, sides.cell[side], &found);
		if (what)
			return arena_printf(arena, "the trials of %s ran %zu %s %s", sides.cell[side]->config, found.count, what,
			                    shortened(arena, found));
	}
	const char *evidence = evidence_of(sides, aspect),
	           *who = first == second ? arena_printf(arena, "trials of %s", first->config)
	                                  : arena_printf(arena, "%s and %s", first->config, second->config);
	if (evidence && aspect == ASPECT_HARDWARE)
		return arena_printf(arena, "they ran on unlike machines: %s", evidence);
	return evidence ? evidence : arena_printf(arena, "%s %s", who, plain[aspect]);
}

static void add_to_survey(Survey *survey, bool *differs, const Cell *first, const Cell *second)
{
	Likeness likeness = provenance_compare(first, second);
	for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
		if (likeness.of[aspect] == MATCH_DIFFERENT && survey->of[aspect] != MATCH_DIFFERENT) {
			survey->example[aspect][0] = first;
			survey->example[aspect][1] = second;
		}
		differs[aspect] |= likeness.of[aspect] == MATCH_DIFFERENT;
		survey->of[aspect] = MAX(survey->of[aspect], likeness.of[aspect]);
	}
}

Survey survey_of(const Analysis *analysis, const Scope *only)
{
	Survey survey = {0};
	EACH (scope, only ? only : analysis->scopes.at, only ? 1 : analysis->scopes.count) {
		bool differs[ASPECT_COUNT] = {0}, compared = false;
		for (size_t i = 0; scope->cells.count > 1 && i < analysis->pairs.count; i++) {
			const Cell *first = scope_cell(scope, analysis->pairs.at[i].config),
			           *second = scope_cell(scope, analysis->pairs.at[i].baseline);
			if (first && second)
				add_to_survey(&survey, differs, first, second);
			compared |= first && second;
		}
		if (!compared)
			VEC_EACH (cell, scope->cells)
				add_to_survey(&survey, differs, cell, cell);
		for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
			survey.targets[aspect] += differs[aspect];
	}
	return survey;
}

const char *survey_difference(Arena *arena, const Survey *survey, Aspect aspect)
{
	const Cell *const *cells = survey->example[aspect];
	return cells[0] ? aspect_difference(arena, aspect, cells[0], cells[1]) : NULL;
}
