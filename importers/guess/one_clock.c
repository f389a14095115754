#include "importers/guess/one_clock.h"

#include "core/base/partition.h"
#include "importers/grid/fields.h"

enum { FEWEST_STEPS = 8, MOST_NUMBER_KEYS_TRIED = 12 };

typedef struct TimedValue {
	uint32_t group;
	double time_s, value;
} TimedValue;

/* A plan's rows, with the partition by each of its keys. */
typedef struct Survey {
	Arena arena;
	TablePlan *plan;
	size_t rows;
	TimedValue *samples;
	Partition by_key[MOST_KEYS], by_measurement;
} Survey;

typedef struct Faults {
	size_t repeats, falls, rises; /* rows at the time of the one before, and rows below and above it */
} Faults;

static Partition by_column(Survey *survey, int column)
{
	return column < 0 ? partition_whole(&survey->arena, survey->rows)
	                  : region_partition(&survey->arena, &survey->plan->region, column);
}

static Partition by_keys_but(Survey *survey, size_t left_out)
{
	Partition partition = survey->by_measurement;
	for (size_t i = 0; i < survey->plan->key_count; i++)
		if (i != left_out)
			partition = partition_refine(&survey->arena, partition, survey->by_key[i]);
	return partition;
}

static void take_samples(Survey *survey, int clock_column)
{
	const TablePlan *plan = survey->plan;
	const Grid *grid = plan->region.grid;
	Parse quiet = {0};
	Clock clock = clock_of(&plan->region, clock_column, 1);
	for (size_t i = 0; i < survey->rows; i++) {
		TimedValue *sample = &survey->samples[i];
		size_t row = plan->region.from + i;
		if (clock_column < 0 ||
		    !clock_read(clock, grid->style, &quiet, grid_cell(grid, row, clock_column), &sample->time_s))
			sample->time_s = clock_column < 0 ? 0 : NAN;
		read_number(grid->style, &quiet, grid_cell(grid, row, plan->column[ROLE_COVERAGE]), &sample->value);
		sample->value -= known_or(field_number(grid_cell(grid, row, plan->missed), '.'), 0);
	}
}

static int by_group_and_time(const void *a, const void *b)
{
	const TimedValue *first = a, *second = b;
	return first->group != second->group ? ORDER(first->group, second->group) : ORDER(first->time_s, second->time_s);
}

static Faults faults_under(const Survey *survey, Partition partition)
{
	TimedValue *sorted = NEW(TimedValue, survey->rows);
	size_t count = 0;
	bool in_order = true;
	for (size_t i = 0; i < survey->rows; i++)
		if (known(survey->samples[i].time_s + survey->samples[i].value)) {
			sorted[count] = (TimedValue){partition.group[i], survey->samples[i].time_s, survey->samples[i].value};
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
		}
	free(sorted);
	return faults;
}

static void drop_key(Survey *survey, size_t index)
{
	size_t after = --survey->plan->key_count - index;
	memmove(&survey->plan->keys[index], &survey->plan->keys[index + 1], after * sizeof(KeyColumn));
	memmove(&survey->by_key[index], &survey->by_key[index + 1], after * sizeof(Partition));
}

static bool may_count_steps(const ColumnInfo *column, const TablePlan *plan, bool is_first)
{
	bool counts_executions = column->meaning.role == ROLE_EXECUTIONS || text_among(column->name, "execs");
	return column->content == CONTENT_NUMBERS && column->meaning.rank >= 0 &&
	       (counts_executions || text_among(column->name, "iteration round") ||
	        (is_first && column->meaning.role == ROLE_NONE && (*column->name || !plan->key_count)));
}

static void find_steps(Survey *survey, ColumnList columns)
{
	TablePlan *plan = survey->plan;
	VEC_EACH (column, columns) {
		int index = (int)(column - columns.at);
		if (index == plan->column[ROLE_COVERAGE] || !may_count_steps(column, plan, !index))
			continue;
		size_t key = 0;
		while (key < plan->key_count && plan->keys[key].column != index)
			key++;
		take_samples(survey, index);
		Partition series = by_keys_but(survey, key);
		Faults faults = faults_under(survey, series);
		if (survey->rows < FEWEST_STEPS * series.groups || faults.repeats + faults.falls > survey->rows / 50)
			continue;
		if (key < plan->key_count)
			drop_key(survey, key);
		plan->column[ROLE_STEP] = index;
		plan->column[ROLE_RATE] = plan->column[ROLE_RATE] == index ? -1 : plan->column[ROLE_RATE];
		column->taken = true;
		return;
	}
}

/* Whether each series, in the order of the file, is one curve on which time passes and no value falls. */
static bool are_rising_curves(Survey *survey, Partition series)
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

static void drop_remarks(Survey *survey)
{
	const TablePlan *plan = survey->plan;
	for (size_t i = plan->key_count; i-- > 0;) {
		if (plan->keys[i].key.force >= FORCE_NAME || survey->by_key[i].groups < 2)
			continue;
		Partition with = by_keys_but(survey, SIZE_MAX), without = by_keys_but(survey, i);
		if (with.groups == without.groups)
			continue;
		Faults kept = faults_under(survey, with), merged = faults_under(survey, without);
		size_t slack = MIN(survey->rows / 100, (with.groups - without.groups) / 2);
		bool shreds = 2 * with.groups > survey->rows && 10 * without.groups < survey->rows;
		/* A coarse clock gives several rows one time. */
		bool is_coarse =
		    with.groups >= 4 * without.groups && 4 * with.groups > survey->rows && are_rising_curves(survey, without);
		if (is_coarse || (merged.repeats <= kept.repeats + slack && (merged.falls <= kept.falls + slack || shreds)))
			drop_key(survey, i);
	}
}

static bool is_balanced(Survey *survey, Partition series, Partition by_value)
{
	Partition cells = partition_refine(&survey->arena, series, by_value);
	const size_t *sizes = partition_sizes(&survey->arena, cells);
	EACH (size, sizes, cells.groups)
		if (*size != sizes[0] || *size < 2)
			return false;
	return cells.groups == series.groups * by_value.groups;
}

/* Where each row is a trial, no clock can tell, and only a full and even design shows a factor. */
static void add_number_keys(Survey *survey, ColumnList columns, bool rows_are_trials)
{
	TablePlan *plan = survey->plan;
	Partition series = by_keys_but(survey, SIZE_MAX);
	size_t tried = 0, repeats = faults_under(survey, series).repeats;
	VEC_EACH (column, columns) {
		if (!repeats || column->taken || column->meaning.role != ROLE_NONE || column->meaning.is_summary ||
		    column->content == CONTENT_NOTHING || plan->key_count == MOST_KEYS || tried++ >= MOST_NUMBER_KEYS_TRIED)
			continue;
		Partition by_value = by_column(survey, (int)(column - columns.at)),
		          finer = partition_refine(&survey->arena, series, by_value);
		if (by_value.groups < 2 || 2 * by_value.groups > survey->rows)
			continue;
		size_t left = faults_under(survey, finer).repeats;
		bool timed = plan->column[ROLE_TIME] >= 0 || plan->column[ROLE_STEP] >= 0;
		if (rows_are_trials ? !is_balanced(survey, series, by_value)
		                    : repeats - left < survey->rows / 20 + 1 || (timed && 2 * finer.groups > survey->rows))
			continue;
		survey->by_key[plan->key_count] = by_value;
		plan_add_key(plan, (Key){*column->name ? column->name : "first-column", NULL, ROLE_NONE},
		             (int)(column - columns.at));
		column->taken = true;
		series = finer;
		repeats = left;
	}
}

static bool lengths_are_unordered(Survey *survey)
{
	Partition series = by_keys_but(survey, SIZE_MAX);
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
static bool runs_follow_each_other(Survey *survey)
{
	Partition series = by_keys_but(survey, SIZE_MAX);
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

static bool may_hide_trials(const TablePlan *plan)
{
	return plan->column[ROLE_TIME] >= 0 && plan_has_key(plan, ROLE_CONFIG) && !plan_has_key(plan, ROLE_TRIAL) &&
	       !plan->is_melted;
}

static bool anything_to_settle(const TablePlan *plan, ColumnList columns)
{
	if (plan->time_is_duration || may_hide_trials(plan))
		return true;
	EACH (key, plan->keys, plan->key_count)
		if (key->column >= 0 && (key->key.force < FORCE_NAME || may_count_steps(&columns.at[key->column], plan, false)))
			return true;
	VEC_EACH (column, columns)
		if ((!column->taken && column->meaning.role == ROLE_NONE) || may_count_steps(column, plan, false))
			return true;
	return false;
}

static void begin_survey(Survey *survey)
{
	const TablePlan *plan = survey->plan;
	survey->samples = ARENA_NEW(&survey->arena, TimedValue, survey->rows);
	survey->by_measurement = by_column(survey, plan->column[ROLE_MEASUREMENT]);
	for (size_t i = 0; i < plan->key_count; i++)
		survey->by_key[i] = by_column(survey, plan->keys[i].column);
}

bool take_steps_for_trials(TablePlan *plan)
{
	Survey survey = {.plan = plan, .rows = plan->region.to - plan->region.from};
	int step = plan->column[ROLE_STEP];
	if (step < 0 || plan->column[ROLE_COVERAGE] < 0 || plan_has_key(plan, ROLE_TRIAL) || plan->key_count == MOST_KEYS ||
	    survey.rows < 2 || !names_iterations(plan->region.header.at[step]))
		return false;
	begin_survey(&survey);
	take_samples(&survey, step);
	Partition series = by_keys_but(&survey, SIZE_MAX);
	Faults faults = faults_under(&survey, series);
	size_t steps = survey.rows - series.groups;
	bool are_trials = !faults.repeats && (faults.falls ? 10 * faults.falls > faults.rises
	                                                   : steps < 30 * series.groups && 2 * faults.rises <= steps);
	arena_free(&survey.arena);
	if (are_trials) {
		plan_add_key(plan, (Key){plan->region.header.at[step], NULL, ROLE_TRIAL, FORCE_NAME}, step);
		plan->column[ROLE_STEP] = -1;
	}
	return are_trials;
}

void settle_keys(TablePlan *plan, ColumnList columns)
{
	Survey survey = {.plan = plan, .rows = plan->region.to - plan->region.from};
	if (survey.rows < 2 || plan->column[ROLE_COVERAGE] < 0 || plan->column[ROLE_BUG] >= 0 ||
	    !anything_to_settle(plan, columns))
		return;
	begin_survey(&survey);
	if (plan->column[ROLE_TIME] < 0 && plan->column[ROLE_STEP] < 0)
		find_steps(&survey, columns);
	int clock_column = MAX(plan->column[ROLE_TIME], plan->column[ROLE_STEP]);
	take_samples(&survey, clock_column);
	/* Lengths of runs that come in no order, or twice, are no clock: each row is a run. */
	plan->numbers_rows =
	    plan->time_is_duration && !plan_has_key(plan, ROLE_TRIAL) && !plan->is_melted && lengths_are_unordered(&survey);
	if (plan->numbers_rows)
		take_samples(&survey, clock_column = -1);
	if (!plan->is_melted && !are_rising_curves(&survey, by_keys_but(&survey, SIZE_MAX)))
		add_number_keys(&survey, columns, clock_column < 0 && !plan_has_key(plan, ROLE_TRIAL));
	if (clock_column >= 0 && !plan->time_is_duration)
		drop_remarks(&survey);
	if (!plan->numbers_rows && may_hide_trials(plan))
		plan->numbers_rows = plan->numbers_curves = runs_follow_each_other(&survey);
	arena_free(&survey.arena);
}
