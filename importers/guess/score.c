#include "importers/guess/score.h"
#include "importers/guess/weights.h"

#define NOISE_FLOOR 2e-5

typedef struct Context {
	Scorer *scorer;
	Groups *groups;
	const NameTable *table;
	const Candidate *candidate;
	DimensionSet config, target, trial, measurement, cell;
} Context;

static DimensionSet without(const Context *context, DimensionSet set, const Dimension *dimension)
{
	return set & ~dimension_bit(context->table, dimension);
}

static bool has(const Context *context, DimensionSet set, const Dimension *dimension)
{
	return set & dimension_bit(context->table, dimension);
}

/* How much of a clue's variety the dimensions leave unexplained. An odd trial or two count for little. */
static double unexplained(const Context *context, DimensionSet set, Clue clue)
{
	Pairs pairs = groups_pairs(context->groups, set, clue);
	return fmin((pairs.all - pairs.agreeing) / (pairs.all + 1) / fmax(groups_discord(context->groups, 0, clue), 0.3),
	            1);
}

/* Of the pairs that are together under `set` and apart under `finer`, the share that agree in the clue. */
static double agreement_across(const Context *context, DimensionSet set, DimensionSet finer, Clue clue)
{
	Pairs together = groups_pairs(context->groups, set, clue), apart = groups_pairs(context->groups, set | finer, clue);
	if (together.all == apart.all && set)
		return agreement_across(context, 0, finer, clue);
	return together.all > apart.all ? (together.agreeing - apart.agreeing) / (together.all - apart.all) : 0;
}

/* The configs may be builds of one program, if the programs' names allow that and each config has one. */
static bool compares_builds(const Context *context)
{
	return context->table->builds && !context->target &&
	       groups_discord(context->groups, context->config, CLUE_PROGRAM) == 0;
}

static double one_program(const Context *context)
{
	const double by_clue[] = {[CLUE_PROGRAM] = weights.program,
	                          [CLUE_PROGRAM_FAMILY] = weights.program_family,
	                          [CLUE_MAP_SIZE] = weights.map_size,
	                          [CLUE_MAP_SCALE] = weights.map_scale};
	double penalty = 0;
	for (Clue clue = 0; clue < COUNT_OF(by_clue); clue++)
		penalty += by_clue[clue] * unexplained(context, context->target, clue);
	return -(compares_builds(context) ? fmin(penalty, weights.builds / (double)context->table->builds) : penalty);
}

/* A map whose size is the same everywhere is hashed, or fixed, and tells less. */
static double other_programs(const Context *context)
{
	double map_weight =
	    groups_discord(context->groups, 0, CLUE_MAP_SIZE) > 0 ? weights.shared_map_size : weights.shared_fixed_map;
	return -weights.shared_program * agreement_across(context, context->config, context->target, CLUE_PROGRAM) -
	       map_weight * agreement_across(context, context->config, context->target, CLUE_MAP_SIZE);
}

static double one_setup(const Context *context)
{
	bool varies = groups_discord(context->groups, 0, CLUE_OPTIONS) > 0;
	return -(context->config ? weights.options : weights.options_without_config) *
	           unexplained(context, context->config, CLUE_OPTIONS) -
	       weights.options_in_cell * unexplained(context, context->cell, CLUE_OPTIONS) -
	       (varies ? weights.shared_options * agreement_across(context, context->target, context->config, CLUE_OPTIONS)
	               : 0);
}

/* Above 0 where the values differ by more than configs usually do, among the groups that `set` makes within `within`.
 */
static double spread(const Context *context, DimensionSet within, DimensionSet set)
{
	Groups *groups = context->groups;
	within |= context->measurement;
	if (groups_count(groups, within) == groups_count(groups, within | set))
		within = context->measurement;
	double added = groups_variance(groups, within) - known_or(groups_variance(groups, within | set), 0);
	if (!known(added) || groups_count(groups, set) < 2)
		return 0;
	return CLAMP(weights.spread * log(sqrt(fmax(added, NOISE_FLOOR)) / weights.usual_spread), weights.least_spread,
	             weights.most_spread);
}

static double values(const Context *context)
{
	return fmin(spread(context, context->config, context->target), 0) -
	       fmax(spread(context, context->target, context->config), 0);
}

static double fellows(const Context *context)
{
	double in_cells = groups_variance(context->groups, context->cell), least = context->scorer->least_variance;
	if (!known(in_cells + least))
		return 0;
	return -CLAMP(weights.unlike_fellows * log((in_cells + NOISE_FLOOR) / (least + NOISE_FLOOR)), 0,
	              weights.most_unlike_fellows);
}

/* The share of the entries whose group under `set` is divided further by `finer`. */
static double divided_share(const Context *context, DimensionSet set, DimensionSet finer)
{
	Partition coarse = groups_partition(context->groups, set), fine = groups_partition(context->groups, set | finer);
	if (coarse.groups == fine.groups)
		return 0;
	uint32_t *first = NEW(uint32_t, coarse.groups);
	size_t divided = 0;
	for (size_t i = 0; i < coarse.items; i++) {
		uint32_t *seen = &first[coarse.group[i]];
		*seen = !*seen || *seen == fine.group[i] + 1 ? fine.group[i] + 1 : UINT32_MAX;
	}
	for (size_t i = 0; i < coarse.items; i++)
		divided += first[coarse.group[i]] == UINT32_MAX;
	free(first);
	return (double)divided / (double)coarse.items;
}

/* A folder that all share, between the last name and the trial, stands where a target's would. */
static bool leaves_room_for_target(const Context *context, const Dimension *last)
{
	const Dimension *numbering = context->candidate->numbering;
	return last && numbering && last->column->is_path && numbering->column->is_path &&
	       numbering->column > last->column + 1 && !names_vary(last->column[1].whole);
}

/* People compare configs, and mostly on several targets. */
static double comparison(const Context *context)
{
	bool lone_target = !context->target && !context->table->program &&
	                   !leaves_room_for_target(context, next_dimension(context->table, context->config, 0));
	return -weights.no_comparison * (1 - divided_share(context, context->target, context->config)) -
	       weights.lone_target * lone_target;
}

static double crossing(const Context *context)
{
	Groups *groups = context->groups;
	double possible = (double)groups_count(groups, context->config) * (double)groups_count(groups, context->target);
	return -weights.empty_cells * (1 - (double)groups_count(groups, context->config | context->target) / possible);
}

/* The columns that a role takes beyond its first, each by the share of the entries that have it. */
static double joins(const Context *context, DimensionSet set)
{
	double count = 0, fullest = 0;
	const NameColumn *last = NULL;
	EACH_DIMENSION (dimension, context->table, set) {
		if (dimension->column == last || dimension->force == FORCE_QUALIFIES || !names_vary(dimension->names))
			continue;
		count += 1 - dimension->empty_share;
		fullest = fmax(fullest, 1 - dimension->empty_share);
		last = dimension->column;
	}
	return count - fullest;
}

/* The clue varies, and yet `finer` parts entries that agree in it. */
static bool parts_equal_entries(const Context *context, DimensionSet set, DimensionSet finer, Clue clue)
{
	return groups_discord(context->groups, 0, clue) > 0 && agreement_across(context, set, finer, clue) > 0;
}

static double replicates(const Context *context)
{
	Arena arena = {0};
	Partition cells = groups_partition(context->groups, context->cell);
	double mean = (double)cells.items / (double)cells.groups, squares = 0;
	const size_t *sizes = partition_sizes(&arena, cells);
	EACH (size, sizes, cells.groups)
		squares += pow((double)*size - mean, 2);
	arena_free(&arena);
	double alone = 1 - divided_share(context, context->cell, context->trial);
	bool joined = joins(context, context->config) + joins(context, context->target) > 0;
	bool parts_equals =
	    (!compares_builds(context) && parts_equal_entries(context, context->target, context->config, CLUE_OPTIONS)) ||
	    parts_equal_entries(context, context->config, context->target, CLUE_PROGRAM);
	return -((joined ? weights.single_when_joined : weights.single_trials) +
	         weights.single_among_equals * parts_equals) *
	           alone -
	       weights.uneven_cells * fmin(sqrt(squares / (double)cells.groups) / mean, 1);
}

static bool shares_column(const Context *context, DimensionSet set, const Dimension *dimension)
{
	EACH_DIMENSION (other, context->table, without(context, set, dimension))
		if (other->column == dimension->column)
			return true;
	return false;
}

static double trial_likeness(const Dimension *dimension)
{
	return dimension_is_fixed(dimension) ? 3
	       : dimension->role == ROLE_TRIAL && dimension->force == FORCE_NAME
	           ? 2
	           : dimension->counter - 0.5 * dimension->column->is_outer;
}

/* Words that recur from cell to cell name a factor; those that never recur may well name runs. */
static double counters(const Context *context)
{
	double penalty = 0;
	const Dimension *numbering = context->candidate->numbering;
	if (numbering && has(context, context->trial, numbering) && trial_likeness(numbering) < 1) {
		Groups *groups = context->groups;
		bool recur = 5 * numbering->names.partition.groups <
		             4 * groups_count(groups, context->cell | dimension_bit(context->table, numbering));
		double unique =
		    groups_count(groups, context->cell) > 1 ? weights.words_as_trials : weights.words_as_only_trials;
		penalty += (recur ? weights.recurring_words_as_trials : unique) * pow(1 - numbering->counter, 2);
	}
	const DimensionSet named[] = {context->config, context->target};
	EACH (set, named, COUNT_OF(named))
		EACH_DIMENSION (dimension, context->table, *set)
			if (!(context->trial && shares_column(context, *set, dimension)) &&
			    !(dimension->force == FORCE_NAME && dimension->role != ROLE_TRIAL))
				penalty += weights.counter_as_name * dimension->counter;
	return -penalty;
}

/* Every further dimension that varies within a cell pools trials that something tells apart. */
static double pooling(const Context *context)
{
	const Dimension *numbering = context->candidate->numbering;
	double penalty = 0;
	EACH_DIMENSION (dimension, context->table, numbering ? without(context, context->trial, numbering) : 0) {
		DimensionSet numbered = context->cell | dimension_bit(context->table, numbering);
		bool needed = groups_count(context->groups, numbered | dimension_bit(context->table, dimension)) >
		              groups_count(context->groups, numbered);
		bool is_remark = !needed && !dimension->column->is_path && dimension_is_fixed(numbering);
		if (has(context, context->scorer->copies, dimension) || dimension_is_fixed(dimension) ||
		    (dimension->column->is_seed && dimension->counter > 0))
			continue;
		if (dimension->column->is_outer || is_remark)
			penalty += dimension->column->is_outer ? weights.pooled_source : weights.pooled_remark;
		else
			penalty += dimension->counter > 0.5 ? weights.pooled_counter
			                                    : weights.pooled_factor * (1 - dimension->empty_share / 2);
	}
	return -penalty;
}

static double empty_label_share(const Context *context, DimensionSet set)
{
	double share = set ? 1 : 0;
	EACH_DIMENSION (dimension, context->table, set)
		share = fmin(share, dimension->empty_share);
	return share;
}

/* Joined levels, split counters, names taken from the sources, and levels that mean nothing. */
static double plainness(const Context *context)
{
	bool lacks_target = !context->target && !context->table->program;
	double penalty =
	    (lacks_target ? weights.joined_without_target : weights.joined_configs) * joins(context, context->config) +
	    weights.joined_targets * joins(context, context->target) +
	    weights.empty_names *
	        (empty_label_share(context, context->config) + empty_label_share(context, context->target));
	VEC_EACH (dimension, context->table->dimensions) {
		const NameColumn *column = dimension->column;
		bool in_config = has(context, context->config, dimension), in_target = has(context, context->target, dimension);
		if (dimension_is_fixed(dimension))
			continue;
		if (column->is_outer && (in_config || in_target))
			penalty += joins(context, in_config ? context->config : context->target) > 0 ? weights.joined_source
			                                                                             : weights.source_as_name;
		if (dimension->part == PART_COUNTER && has(context, context->trial, dimension) &&
		    shares_column(context, context->cell, dimension))
			penalty += weights.split_counter;
		if (!has(context, context->cell | context->trial, dimension) && column->is_path && !column->is_outer &&
		    dimension->part == PART_WHOLE && dimension->empty_share == 0 && dimension->counter < 0.5)
			penalty += weights.unused_level;
	}
	return -penalty;
}

double measurement_evidence(const Scorer *scorer, const Dimension *dimension)
{
	bool same_runs = scorer->same_runs & dimension_bit(scorer->groups.table, dimension);
	return same_runs || (dimension->role == ROLE_MEASUREMENT && dimension->force) ? 1 : dimension->measurement_like;
}

static double measurement(const Context *context)
{
	double score = 0;
	VEC_EACH (dimension, context->table->dimensions) {
		double evidence = dimension_is_fixed(dimension) ? 0 : measurement_evidence(context->scorer, dimension);
		if (has(context, context->measurement, dimension))
			score -= dimension_is_fixed(dimension) ? 0 : weights.unlikely_measurement * (1 - evidence);
		else if (has(context, context->cell | context->trial, dimension))
			score -= weights.missed_measurement * evidence;
	}
	return score;
}

static double headers(const Context *context)
{
	double penalty = 0;
	VEC_EACH (dimension, context->table->dimensions) {
		if (dimension_is_fixed(dimension) || dimension->role >= ROLE_MEASUREMENT ||
		    has(context, context->candidate->of[dimension->role], dimension))
			continue;
		/* A header that is split keeps its word if some part has the role. */
		if (has(context, context->cell | context->trial, dimension) &&
		    !shares_column(context, context->candidate->of[dimension->role], dimension))
			penalty += dimension->force == FORCE_NAME ? weights.label_overruled : weights.place_overruled;
	}
	return -penalty;
}

static double leaning(const Context *context, DimensionSet set)
{
	double sum = 0;
	EACH_DIMENSION (dimension, context->table, set)
		sum += dimension->config_like;
	return CLAMP(sum, -1, 1);
}

static double names(const Context *context)
{
	double lean = leaning(context, context->config) - leaning(context, context->target);
	return weights.names *
	       (CLAMP(lean, -weights.most_names, weights.most_names) - fabs(leaning(context, context->trial)));
}

/* The usual order is config, target, trial. */
static double order(const Context *context)
{
	const Dimension *config = next_dimension(context->table, context->config, 0),
	                *target = next_dimension(context->table, context->target, 0);
	const Dimension *numbering = context->candidate->numbering;
	double penalty = weights.target_first *
	                 (config && target && config > target && config->column->is_path == target->column->is_path);
	if (numbering && has(context, context->trial, numbering) && numbering->column->is_path)
		EACH_DIMENSION (dimension, context->table, context->config | context->target)
			if (dimension > numbering && dimension->column->is_path)
				return -penalty - weights.trial_first;
	return -penalty - (!config && leaves_room_for_target(context, target) ? weights.skipped_level : 0);
}

static const struct {
	const char *name;
	double (*score)(const Context *context);
} terms[TERM_COUNT] = {
    [TERM_ONE_PROGRAM] = {"one-program", one_program},
    [TERM_OTHER_PROGRAMS] = {"other-programs", other_programs},
    [TERM_ONE_SETUP] = {"one-setup", one_setup},
    [TERM_VALUES] = {"values", values},
    [TERM_FELLOWS] = {"likeness", fellows},
    [TERM_COMPARISON] = {"comparison", comparison},
    [TERM_CROSSING] = {"crossing", crossing},
    [TERM_REPLICATES] = {"replicates", replicates},
    [TERM_COUNTERS] = {"counters", counters},
    [TERM_POOLING] = {"pooling", pooling},
    [TERM_PLAINNESS] = {"plainness", plainness},
    [TERM_MEASUREMENT] = {"measurement", measurement},
    [TERM_HEADERS] = {"headers", headers},
    [TERM_NAMES] = {"names", names},
    [TERM_ORDER] = {"order", order},
};

void score_candidate(Scorer *scorer, Candidate *candidate)
{
	const DimensionSet *of = candidate->of;
	Context context = {scorer,         &scorer->groups,      scorer->groups.table,
	                   candidate,      of[ROLE_CONFIG],      of[ROLE_TARGET],
	                   of[ROLE_TRIAL], of[ROLE_MEASUREMENT], of[ROLE_CONFIG] | of[ROLE_TARGET] | of[ROLE_MEASUREMENT]};
	candidate->score = 0;
	for (ScoreTerm term = 0; term < TERM_COUNT; term++)
		candidate->score += candidate->term[term] = terms[term].score(&context);
	candidate->evidence = candidate->score - candidate->term[TERM_VALUES];
}

const char *candidate_reasons(Arena *arena, const Candidate *candidate)
{
	NameList words = {0};
	for (ScoreTerm term = 0; term < TERM_COUNT; term++)
		if (fabs(candidate->term[term]) >= 0.05)
			VEC_PUSH(arena, words, arena_printf(arena, "%s %+.1f", terms[term].name, candidate->term[term]));
	return names_join(arena, words, ", ");
}

/* The coarsest first: a factor must not hide behind trial numbers that happen to be unique. */
void choose_trial_dimensions(Scorer *scorer, Candidate *candidate)
{
	Groups *groups = &scorer->groups;
	const NameTable *table = groups->table;
	DimensionSet cell = candidate->of[ROLE_CONFIG] | candidate->of[ROLE_TARGET] | candidate->of[ROLE_MEASUREMENT],
	             told = cell;
	for (DimensionSet rest = scorer->all & ~cell; rest;) {
		const Dimension *next = next_dimension(table, rest, 0);
		EACH_DIMENSION (dimension, table, rest) {
			size_t ours = groups_count(groups, cell | dimension_bit(table, dimension)),
			       theirs = groups_count(groups, cell | dimension_bit(table, next));
			if (ours < theirs || (ours == theirs && trial_likeness(dimension) >= trial_likeness(next)))
				next = dimension;
		}
		DimensionSet bit = dimension_bit(table, next);
		rest &= ~bit;
		if (groups_count(groups, told | bit) > groups_count(groups, told)) {
			candidate->of[ROLE_TRIAL] |= bit;
			told |= bit;
		}
	}
	/* Where each cell has one trial, a counter that tells nothing apart may still name it. */
	EACH_DIMENSION (dimension, table, candidate->of[ROLE_TRIAL] ? candidate->of[ROLE_TRIAL] : scorer->all & ~cell)
		if (candidate->numbering ? trial_likeness(dimension) >= trial_likeness(candidate->numbering)
		                         : candidate->of[ROLE_TRIAL] || trial_likeness(dimension) > 0.5)
			candidate->numbering = dimension;
}

Scorer scorer_new(const NameTable *table)
{
	Scorer scorer = {groups_new(table), (1U << table->dimensions.count) - 1, .least_variance = NAN};
	Groups *groups = &scorer.groups;
	DimensionSet counting = 0;
	VEC_EACH (dimension, table->dimensions)
		counting |= trial_likeness(dimension) > 0.5 && (dimension->role == ROLE_TRIAL || !dimension_is_fixed(dimension))
		                ? dimension_bit(table, dimension)
		                : 0;
	VEC_EACH (dimension, table->dimensions) {
		DimensionSet bit = dimension_bit(table, dimension), others = scorer.all & ~bit;
		if (dimension_is_fixed(dimension) && dimension->role != ROLE_TRIAL)
			continue;
		bool copies =
		    groups_pairs(groups, others, CLUE_CONTENT).all > 0 && groups_discord(groups, others, CLUE_CONTENT) == 0;
		scorer.copies |= copies ? bit : 0;
		if (!copies)
			scorer.least_variance = fmin(scorer.least_variance, groups_variance(groups, others));
		/* Runs that find the same bugs as their namesakes, though not as their fellows, are the same runs. */
		Pairs namesakes = groups_pairs(groups, others, CLUE_BUGS);
		double by_chance = namesakes.all * groups_discord(groups, scorer.all & ~counting, CLUE_BUGS);
		if (!copies && !(counting & bit) && by_chance >= 5 && namesakes.all - namesakes.agreeing <= by_chance / 4)
			scorer.same_runs |= bit;
	}
	return scorer;
}
