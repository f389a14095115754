#include "importers/guess/keys.h"

#include "importers/grid/clock.h"

#include <stdlib.h>

enum { FEWEST_STEPS = 8, MOST_TRIALS_BY_HAND = 30, MOST_FACTORS_TRIED = 24, MOST_LEVELS_UNASKED = 12 };

typedef struct TimedValue {
	uint32_t group;
	double time_s, value;
} TimedValue;

/* The result of each row, against some clock. */
typedef struct RowSurvey {
	Arena arena;
	Proposal *proposal;
	const ProposedColumn *result;
	size_t rows;
	TimedValue *samples;
} RowSurvey;

/* Of the rows of a series, each against the one before it in time. */
typedef struct Faults {
	size_t repeats, falls, rises, leaps; /* at its time; below it; above it; and more than 1 later */
} Faults;

static Partition series_of(RowSurvey *survey, const ProposedColumn *left_out)
{
	return series_but(&survey->arena, survey->proposal, left_out);
}

/* `clock` may be NULL. */
static void take_samples(RowSurvey *survey, const ProposedColumn *clock_column)
{
	const Region *region = &survey->proposal->reading.region;
	Parse quiet = {0};
	Clock clock = clock_of(region, clock_column ? clock_column->index : -1, 1);
	for (size_t row = 0; row < survey->rows; row++) {
		TimedValue *sample = &survey->samples[row];
		*sample = (TimedValue){.value = region_number(region, row, survey->result->index) -
		                                known_or(region_number(region, row, survey->result->as->missed), 0)};
		if (clock_column && !clock_read(clock, region->grid->style, &quiet,
		                                region_cell(region, row, clock_column->index), &sample->time_s))
			sample->time_s = NAN;
	}
}

static int by_group_and_time(const void *a, const void *b)
{
	const TimedValue *first = a, *second = b;
	return first->group != second->group ? ORDER(first->group, second->group) : ORDER(first->time_s, second->time_s);
}

static Faults faults_under(const RowSurvey *survey, Partition series)
{
	TimedValue *sorted = NEW(TimedValue, survey->rows);
	size_t count = 0;
	bool in_order = true;
	for (size_t i = 0; i < survey->rows; i++)
		if (known(survey->samples[i].time_s + survey->samples[i].value)) {
			sorted[count] = (TimedValue){series.group[i], survey->samples[i].time_s, survey->samples[i].value};
			in_order = in_order && (!count || by_group_and_time(&sorted[count - 1], &sorted[count]) <= 0);
			count++;
		}
	if (!in_order)
		sort_items(sorted, count, sizeof *sorted, by_group_and_time);
	Faults faults = {0};
	for (size_t i = 1; i < count; i++)
		if (sorted[i].group == sorted[i - 1].group) {
			faults.rises += sorted[i].value > sorted[i - 1].value;
			faults.repeats += sorted[i].time_s == sorted[i - 1].time_s;
			faults.falls += sorted[i].time_s != sorted[i - 1].time_s && sorted[i].value < sorted[i - 1].value;
			faults.leaps += sorted[i].time_s > sorted[i - 1].time_s + 1;
		}
	free(sorted);
	return faults;
}

static bool ask_run_or_step(Proposal *proposal, const ProposedColumn *column)
{
	refuse(proposal, true, "%s may number the trials, or the steps of a curve", column->as->name);
	offer_role(proposal, ROLE_TRIAL, column->as->name);
	offer_role(proposal, ROLE_STEP, column->as->name);
	return false;
}

/* Coverage that falls is no curve, and nobody numbers trials in leaps or by the hundred. In between, trials that
 * happen to be in order look just like a short curve. */
static bool settle_run_or_step(RowSurvey *survey, ProposedColumn *column)
{
	Proposal *proposal = survey->proposal;
	Role named = column->as->role;
	give_role(column, ROLE_STEP);
	bool has_trials = column_with(proposal, ROLE_TRIAL);
	take_samples(survey, column);
	Partition series = series_of(survey, NULL);
	Faults faults = faults_under(survey, series);
	bool is_long = survey->rows >= FEWEST_STEPS * series.groups, is_single = survey->rows == series.groups;
	if (named == ROLE_TRIAL && (!is_long || !faults.rises || faults.repeats + faults.falls > survey->rows / 50))
		give_role(column, ROLE_TRIAL);
	else if (has_trials || faults.repeats)
		return true;
	else if (10 * faults.falls > faults.rises || is_single || column_with(proposal, ROLE_TIME_TO_BUG))
		ASSUME(proposal, column, ROLE_TRIAL, "its rows form no curve");
	else if (survey->rows <= MOST_TRIALS_BY_HAND * series.groups && 2 * faults.leaps < survey->rows - series.groups)
		return ask_run_or_step(proposal, column);
	return true;
}

/* Executions, or a first column of numbers, along which every series only rises. */
static bool find_steps(RowSurvey *survey)
{
	Proposal *proposal = survey->proposal;
	VEC_EACH (column, proposal->columns) {
		bool counts_executions =
		    column->as->role == ROLE_EXECUTIONS || header_among(column->as->name, WORDS_RATE_OR_TOTAL);
		bool leads = !column->index && is_open(column) && column->meaning.role == ROLE_NONE && column != survey->result;
		if (column->content != CONTENT_NUMBERS || column->is_stated || !(counts_executions || leads))
			continue;
		Partition series = series_of(survey, NULL);
		if (survey->rows < FEWEST_STEPS * series.groups ||
		    (text_equal(column->as->name, UNNAMED_COLUMN) && series.groups > 1))
			continue;
		take_samples(survey, column);
		Faults faults = faults_under(survey, series);
		if (!faults.rises || faults.repeats + faults.falls > survey->rows / 50)
			continue;
		/* Numbered trials may be in order by chance, or because they were sorted. */
		if (!faults.leaps && survey->rows <= MOST_TRIALS_BY_HAND * series.groups && !column_with(proposal, ROLE_TRIAL))
			return ask_run_or_step(proposal, column);
		ASSUME(proposal, column, ROLE_STEP, "the results only rise with it");
		break;
	}
	return true;
}

/* Whether each series, in the order of the file, is one curve on which time passes and no value falls. */
static bool are_rising_curves(RowSurvey *survey, Partition series)
{
	TimedValue *last = ARENA_NEW(&survey->arena, TimedValue, series.groups);
	size_t steps = 0, setbacks = 0;
	for (size_t i = 0; i < survey->rows; i++) {
		TimedValue *before = &last[series.group[i]], sample = survey->samples[i];
		steps += sample.time_s > before->time_s;
		setbacks += sample.time_s < before->time_s || sample.value < before->value;
		*before = sample;
	}
	return !setbacks && steps > 2 * series.groups;
}

static void ignore_remarks(RowSurvey *survey)
{
	Proposal *proposal = survey->proposal;
	for (size_t i = proposal->columns.count; i-- > 0;) {
		ProposedColumn *column = &proposal->columns.at[i];
		if (!column_is_key(column->as) || column->as->force >= FORCE_NAME || column->is_stated ||
		    column_partition(proposal, column).groups < 2)
			continue;
		Partition with = series_of(survey, NULL), without = series_of(survey, column);
		if (with.groups == without.groups)
			continue;
		Faults kept = faults_under(survey, with), merged = faults_under(survey, without);
		size_t slack = MIN(survey->rows / 100, (with.groups - without.groups) / 2);
		bool shreds = 2 * with.groups > survey->rows && 10 * without.groups < survey->rows;
		/* A coarse clock gives several rows one time. */
		bool is_coarse =
		    with.groups >= 4 * without.groups && 4 * with.groups > survey->rows && are_rising_curves(survey, without);
		if (is_coarse || (merged.repeats <= kept.repeats + slack && (merged.falls <= kept.falls + slack || shreds)))
			ignore_column(column, "it changes along a trial's curve");
	}
}

static bool is_balanced(RowSurvey *survey, Partition series, Partition by_value, size_t fewest)
{
	Partition cells = partition_refine(&survey->arena, series, by_value);
	const size_t *sizes = partition_sizes(&survey->arena, cells);
	EACH (size, sizes, cells.groups)
		if (*size != sizes[0] || *size < fewest)
			return false;
	return cells.groups == series.groups * by_value.groups;
}

typedef VEC(ProposedColumn *) Factors;

/* The columns of numbers that part rows which would else share a series and a time. Where each row is a trial, or any
 * column may be a result, only a full and even design shows one. */
static Factors find_factors(RowSurvey *survey, bool rows_are_trials, size_t *repeats)
{
	Proposal *proposal = survey->proposal;
	Partition series = series_of(survey, NULL);
	Factors factors = {0};
	size_t tried = 0;
	*repeats = faults_under(survey, series).repeats;
	VEC_EACH (column, proposal->columns) {
		if (!*repeats || !is_open(column) || column == survey->result || column->meaning.role != ROLE_NONE ||
		    column->meaning.summary == SUMMARY_SURE || !column->content || tried++ >= MOST_FACTORS_TRIED)
			continue;
		Partition by_value = column_partition(proposal, column),
		          finer = partition_refine(&survey->arena, series, by_value);
		if (by_value.groups < 2 || 2 * by_value.groups > survey->rows)
			continue;
		size_t left = faults_under(survey, finer).repeats;
		bool parts = *repeats - left > survey->rows / 20 && !(has_clock(proposal) && 2 * finer.groups > survey->rows);
		if (rows_are_trials || proposal->reading.is_wide ? !is_balanced(survey, series, by_value, 1 + rows_are_trials)
		                                                 : !parts)
			continue;
		VEC_PUSH(&survey->arena, factors, column);
		series = finer;
		*repeats = left;
	}
	return factors;
}

static bool ask_about_factors(Proposal *proposal, Factors factors)
{
	Arena *arena = proposal->arena;
	NameList names = {0};
	Remedy first = {.effect = "reads one setting"}, all = {.effect = "makes a config of each setting"};
	VEC_EACH (factor, factors) {
		Span value = region_cell(&proposal->reading.region, 0, (*factor)->index);
		VEC_PUSH(arena, names, (*factor)->as->name);
		VEC_PUSH(arena, first.options,
		         (SettingEntry){SETTING_WHERE, (*factor)->as->name, names_as_typed(arena, (NameList){&value.at, 1})});
	}
	refuse(proposal, true, "each trial has several rows, one for each %s", names_in_words(arena, names, 6));
	options_add_column(arena, &all.options, ROLE_CONFIG,
	                   arena_printf(arena, "config+%s", names_join(arena, names, "+")));
	VEC_EACH (column, proposal->columns)
		if (proposal->reading.is_wide && column_with(proposal, ROLE_CONFIG) && !column->is_stated &&
		    is_value_column(column) && names_find(names, column->as->name) < 0) {
			options_add_column(arena, &first.options, ROLE_COVERAGE, column->as->name);
			options_add_column(arena, &all.options, ROLE_COVERAGE, column->as->name);
			break;
		}
	remedies_add(arena, &proposal->doubt.remedies, first);
	remedies_add(arena, &proposal->doubt.remedies, all);
	return false;
}

/* A few settings are further configs. Many are more likely a sweep over the analysis of the same runs. */
static bool settle_factors(RowSurvey *survey, bool timed)
{
	Proposal *proposal = survey->proposal;
	bool rows_are_trials = !timed && !column_with(proposal, ROLE_TRIAL), is_wide = proposal->reading.is_wide;
	if ((is_wide && (timed || rows_are_trials)) || are_rising_curves(survey, series_of(survey, NULL)))
		return true;
	size_t repeats, levels = 1;
	Factors factors = find_factors(survey, rows_are_trials, &repeats);
	bool is_plain = !is_wide;
	VEC_EACH (factor, factors) {
		levels *= column_partition(proposal, *factor).groups;
		is_plain &= !(*factor)->meaning.summary;
	}
	if (factors.count && (!is_plain || (factors.count > 1 && levels > MOST_LEVELS_UNASKED && !timed)))
		return ask_about_factors(proposal, factors);
	VEC_EACH (factor, factors) {
		give_role(*factor, ROLE_NONE);
		(*factor)->as->why = "without it a trial would have two values at once";
	}
	return true;
}

static bool lengths_are_unordered(RowSurvey *survey)
{
	Partition series = series_of(survey, NULL);
	double *last_s = ARENA_NEW(&survey->arena, double, series.groups);
	size_t rises = 0, others = 0;
	for (size_t i = 0; i < survey->rows; i++) {
		double *before_s = &last_s[series.group[i]], time_s = survey->samples[i].time_s;
		rises += *before_s > 0 && time_s > *before_s;
		others += *before_s > 0 && time_s <= *before_s;
		*before_s = time_s;
	}
	return 3 * others > 2 * rises;
}

/* Whether the clock often starts again, and the value with it: the rows are several runs, one after another. */
static bool runs_follow_each_other(RowSurvey *survey)
{
	Partition series = series_of(survey, NULL);
	TimedValue *first = ARENA_NEW(&survey->arena, TimedValue, series.groups),
	           *last = ARENA_NEW(&survey->arena, TimedValue, series.groups);
	size_t restarts = 0, seen = 0;
	for (size_t i = 0; i < survey->rows; i++) {
		TimedValue sample = survey->samples[i], *start = &first[series.group[i]], *before = &last[series.group[i]];
		if (series.group[i] == seen) {
			*start = *before = sample;
			seen++;
		}
		if (sample.time_s < before->time_s) {
			if (sample.time_s - start->time_s > 0.1 * (before->time_s - start->time_s) || sample.value > before->value)
				return false;
			restarts++;
		}
		*before = sample;
	}
	return restarts >= series.groups && survey->rows >= 3 * (restarts + series.groups);
}

static bool settle_clock(RowSurvey *survey)
{
	Proposal *proposal = survey->proposal;
	if (column_with(proposal, ROLE_TIME))
		return true;
	VEC_EACH (column, proposal->columns)
		if ((column->as->role == ROLE_STEP || (column->as->role == ROLE_TRIAL && !has_clock(proposal))) &&
		    !column->is_stated && column->content == CONTENT_NUMBERS &&
		    header_among(column->as->name, WORDS_RUN_OR_STEP) && !settle_run_or_step(survey, column))
			return false;
	return has_clock(proposal) || find_steps(survey);
}

static bool settle(RowSurvey *survey)
{
	Proposal *proposal = survey->proposal;
	TableReading *reading = &proposal->reading;
	if (!settle_clock(survey))
		return false;
	const ProposedColumn *time = column_with(proposal, ROLE_TIME),
	                     *clock = time ? time : column_with(proposal, ROLE_STEP);
	bool may_hide_trials = time && !column_with(proposal, ROLE_TRIAL) && !reading->is_wide && !reading->is_logged;
	take_samples(survey, clock);
	/* Lengths of runs that come in no order, or twice, are no clock: each row is a run. */
	if (may_hide_trials && time->as->is_duration && lengths_are_unordered(survey)) {
		reading->numbering = NUMBERED_BY_ROW;
		take_samples(survey, clock = NULL);
	}
	if (!settle_factors(survey, clock))
		return false;
	if (clock && !clock->as->is_duration)
		ignore_remarks(survey);
	if (clock && may_hide_trials && column_with(proposal, ROLE_CONFIG) && runs_follow_each_other(survey)) {
		reading->numbering = NUMBERED_BY_RESTART;
		notice_add(proposal->arena, &proposal->notices, SEVERITY_NOTE,
		           " no column numbers the trials, so one is taken to begin wherever the clock starts again");
	}
	return true;
}

/* Most large tables have labels on all their columns. */
static bool is_settled(const Proposal *proposal)
{
	const ProposedColumn *time = column_with(proposal, ROLE_TIME);
	if (!time || time->as->is_duration || (column_with(proposal, ROLE_CONFIG) && !column_with(proposal, ROLE_TRIAL)))
		return false;
	VEC_EACH (column, proposal->columns)
		if ((column_is_key(column->as) && column->as->force < FORCE_NAME) ||
		    (is_open(column) && column->meaning.role == ROLE_NONE))
			return false;
	return true;
}

bool settle_keys(Proposal *proposal, const ProposedColumn *result)
{
	RowSurvey survey = {.proposal = proposal, .result = result, .rows = proposal->reading.region.count};
	if (survey.rows < 2 || !result || column_with(proposal, ROLE_BUG) || is_settled(proposal))
		return true;
	survey.samples = ARENA_NEW(&survey.arena, TimedValue, survey.rows);
	bool settled = settle(&survey);
	arena_free(&survey.arena);
	return settled;
}
