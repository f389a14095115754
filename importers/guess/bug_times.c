#include "importers/guess/bug_times.h"

#include "importers/grid/fields.h"

enum { MOST_STATUS_CODES = 4, FEWEST_TRIALS = 4 };

static bool names_trials(const ProposedColumn *column)
{
	return column->as->role < ID_ROLES || column->as->role == ROLE_FACTOR || column->as->role == ROLE_SEED;
}

static Partition labelled_trials(const Proposal *proposal)
{
	Partition trials = partition_whole(proposal->arena, proposal->reading.region.count);
	VEC_EACH (column, proposal->columns)
		if (names_trials(column))
			trials = partition_refine(proposal->arena, trials, column_partition(proposal, column));
	return trials;
}

/* Whether a trial's times are often missing or out of order, as no clock's are. */
static bool is_no_clock(const Proposal *proposal, const ProposedColumn *time, Partition trials, bool *has_misses)
{
	double *last_s = ARENA_NEW(proposal->arena, double, trials.groups);
	size_t rises = 0, falls = 0;
	for (size_t row = 0; row < trials.items; row++) {
		Span cell = region_cell(&proposal->reading.region, row, time->index);
		double time_s = field_duration(cell, 1), *before_s = &last_s[trials.group[row]];
		*has_misses |= field_is_blank(cell);
		rises += *before_s > 0 && time_s > *before_s;
		falls += time_s < *before_s;
		*before_s = known_or(time_s, *before_s);
	}
	return *has_misses || 4 * falls > rises;
}

/* No column holds a result, and one has each of its few values once in a trial. */
static bool find_unlabelled_bugs(Proposal *proposal, const ProposedColumn *time)
{
	VEC_EACH (column, proposal->columns)
		if (column->meaning.role >= ROLE_MEASUREMENT && column->meaning.role < ROLE_SEED &&
		    column->meaning.role != ROLE_TIME)
			return true;
	size_t rows = proposal->reading.region.count;
	Partition trials = labelled_trials(proposal);
	bool is_sure = false;
	if (trials.groups < FEWEST_TRIALS || trials.groups == rows || !is_no_clock(proposal, time, trials, &is_sure))
		return true;
	ProposedColumn *bug = NULL;
	VEC_EACH (column, proposal->columns) {
		if (column->meaning.role != ROLE_NONE || !column->content)
			continue;
		Partition values = column_partition(proposal, column);
		if (!bug && FEWEST_TRIALS * values.groups <= rows &&
		    partition_refine(proposal->arena, trials, values).groups == rows)
			bug = column;
		else if (column->content == CONTENT_NUMBERS && values.groups > MOST_STATUS_CODES)
			return true;
		is_sure &= column->content != CONTENT_NUMBERS && bug == column;
	}
	if (bug && is_sure)
		ASSUME(proposal, bug, ROLE_BUG, "each has a time in a trial, which is empty for never");
	if (!bug || is_sure)
		return true;
	refuse(proposal, true,
	       "it has no coverage, and a time for each '%s' of a trial, which may be the time to find a bug",
	       bug->as->name);
	offer_role(proposal, ROLE_BUG, bug->as->name);
	return false;
}

/* A factor has a few values, under each of which the same bugs recur. A target has its own, and may lack a label. */
static void ignore_descriptions(Proposal *proposal, ProposedColumn *bug)
{
	Partition bugs = column_partition(proposal, bug);
	bool has_labels = column_with(proposal, ROLE_CONFIG) && column_with(proposal, ROLE_TARGET);
	VEC_EACH (column, proposal->columns) {
		if (column->as->role != ROLE_NONE || !(has_labels || name_has(column->as->name, WORDS_BUG_DETAIL)))
			continue;
		Partition values = column_partition(proposal, column);
		size_t pairs = partition_refine(proposal->arena, bugs, values).groups;
		if (values.groups > 1 && 2 * pairs <= values.groups * bugs.groups)
			ignore_column(column, "it describes the bug");
	}
}

static bool marks_misses(const Proposal *proposal, const ProposedColumn *bug, const ProposedColumn *time)
{
	const Region *region = &proposal->reading.region;
	for (size_t row = 0; row < region->count; row++)
		if (!region_cell(region, row, bug->index).length ||
		    !known(field_duration(region_cell(region, row, time->index), 1)))
			return true;
	return column_with(proposal, ROLE_FOUND);
}

/* Beside coverage, with several rows for a trial and no other clock, it is the clock. */
static bool take_time_to_bug(Proposal *proposal)
{
	ProposedColumn *time = best_column(proposal, ROLE_TIME_TO_BUG);
	if (!time)
		return true;
	bool has_result = best_column(proposal, ROLE_COVERAGE) || column_with(proposal, ROLE_COVERAGE);
	bool rows_are_trials = column_with(proposal, ROLE_TRIAL) || column_with(proposal, ROLE_SEED)
	                           ? series_but(proposal->arena, proposal, NULL).groups == proposal->reading.region.count
	                           : column_with(proposal, ROLE_CONFIG) != NULL;
	give_role(time, has_result && !time->is_stated && !rows_are_trials && !has_clock(proposal) ? ROLE_TIME
	                                                                                           : ROLE_TIME_TO_BUG);
	ProposedColumn *other = best_column(proposal, ROLE_TIME_TO_BUG);
	if (!other || time->is_stated || time->as->role == ROLE_TIME)
		return true;
	if (has_result) {
		VEC_EACH (column, proposal->columns)
			if (column->meaning.role == ROLE_TIME_TO_BUG)
				ignore_column(column, "it is one of several times to a bug; --column tte=NAME chooses");
		return true;
	}
	refuse(proposal, true, "it has several times to a bug, such as %s and %s", time->as->name, other->as->name);
	offer_role(proposal, ROLE_TIME_TO_BUG, time->as->name);
	offer_role(proposal, ROLE_TIME_TO_BUG, other->as->name);
	return false;
}

bool propose_bug_times(Proposal *proposal)
{
	if (!take_time_to_bug(proposal))
		return false;
	ProposedColumn *clock = column_with(proposal, ROLE_TIME), *own_time = column_with(proposal, ROLE_TIME_TO_BUG),
	               *time = own_time ? own_time : clock;
	ProposedColumn *bug = best_column(proposal, ROLE_BUG), *found = best_column(proposal, ROLE_FOUND);
	bool has_result = best_column(proposal, ROLE_COVERAGE) || column_with(proposal, ROLE_COVERAGE);
	if (found && (found->is_stated || (time && (own_time || bug || !has_result))))
		give_role(found, ROLE_FOUND);
	give_role(bug, ROLE_BUG);
	if (!has_bug_times(proposal))
		return !clock || has_result || proposal->reading.is_logged ||
		       !(column_with(proposal, ROLE_TRIAL) || column_with(proposal, ROLE_SEED)) ||
		       find_unlabelled_bugs(proposal, clock);
	if (!time)
		return refuse(proposal, false, "no column says when a bug was found; --column tte=NAME names one");
	VEC_EACH (column, proposal->columns)
		if (column->meaning.is_duration && column != time && !column_with(proposal, ROLE_END) &&
		    (is_open(column) || (column == clock && !has_result)))
			give_role(column, ROLE_END);
	if (bug) {
		ignore_descriptions(proposal, bug);
		proposal->reading.only_finders = name_has(bug->as->name, WORDS_SIGNATURE) && !marks_misses(proposal, bug, time);
	}
	return true;
}
