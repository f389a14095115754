#include "importers/guess/shaping.h"

#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/grid/fields.h"
#include "importers/guess/hints.h"
#include "importers/reading/row_numbers.h"

#include <stdio.h>

static const char two_values[] = "the table gives the trial two different values, and has no time column to order them";

/* One pass over a plan's rows. */
typedef struct Pass {
	const TablePlan *plan;
	Shaping *shaping;
	Parse *parse;
	NumberReader numbers;
	Key keys[MOST_KEYS + 1];
	Span values[MOST_KEYS + 1];
	size_t row, needed; /* the cells that a row must have */
	char ordinal[24];
	double highest;
	Draft *draft; /* of the row before, until a key changes */
} Pass;

void shaping_pass_over(Shaping *shaping, const char *name)
{
	if (map_add(&shaping->summaries, name))
		VEC_PUSH(&shaping->scratch, shaping->passed_over, arena_string(&shaping->scratch, name));
}

static Span cell_as(const Pass *pass, Role role)
{
	return grid_cell(pass->plan->region.grid, pass->row, pass->plan->column[role]);
}

static bool has(const Pass *pass, Role role)
{
	return pass->plan->column[role] >= 0;
}

static bool lacks_a_key(const Pass *pass)
{
	EACH (key, pass->plan->keys, pass->plan->key_count)
		if (key->column >= 0 && !key->key.is_seed && !grid_cell(pass->plan->region.grid, pass->row, key->column).length)
			return true;
	return false;
}

static double coverage_in(const TablePlan *plan, size_t row)
{
	const Grid *grid = plan->region.grid;
	double value = NAN;
	read_number(grid->style, &(Parse){0}, grid_cell(grid, row, plan->column[ROLE_COVERAGE]), &value);
	return value;
}

static bool is_last_and_adds_up_the_others(const Pass *pass)
{
	const Region *region = &pass->plan->region;
	if (pass->row + 1 != region->to || pass->row < region->from + 2)
		return false;
	double sum = 0;
	for (size_t row = region->from; row < pass->row; row++)
		sum += known_or(coverage_in(pass->plan, row), 0);
	return fabs(coverage_in(pass->plan, pass->row) - sum) < 1e-9 * sum;
}

/* A program or a config may well be called sum or max; a trial is not, nor a row under a wide sheet or without keys. */
static bool names_a_summary(const Pass *pass, const Key *key, Span value)
{
	if (!value.length || !is_letter(value.at[0]) || value.length > 24 || key->role == ROLE_MEASUREMENT ||
	    !is_summary_name(value.at))
		return false;
	return key->role == ROLE_TRIAL || hints_within(value.at, HINT_SUMMARY) ||
	       (pass->plan->is_melted ? key->role != ROLE_CONFIG
	                              : lacks_a_key(pass) || is_last_and_adds_up_the_others(pass));
}

/* False for a row that is no trial's. */
static bool read_keys(Pass *pass)
{
	const TablePlan *plan = pass->plan;
	for (size_t i = 0; i < plan->key_count; i++) {
		const KeyColumn *key = &plan->keys[i];
		Span value = key->column < 0 ? span_of(key->key.value) : grid_cell(plan->region.grid, pass->row, key->column);
		bool as_before = value.length == pass->values[i].length && value.length &&
		                 !memcmp(value.at, pass->values[i].at, value.length);
		pass->draft = as_before ? pass->draft : NULL;
		if (!as_before && key->column >= 0 && names_a_summary(pass, &key->key, value)) {
			shaping_pass_over(pass->shaping, value.at);
			return false;
		}
		if (value.length || !key->fills_down)
			pass->values[i] = key->key.is_seed && field_is_blank(value) ? (Span){"", 0} : value;
	}
	for (size_t i = 0; i < plan->key_count; i++)
		if (!pass->values[i].length &&
		    (pass->keys[i].force == FORCE_DEFINES || (plan->is_melted && pass->keys[i].force)) &&
		    pass->keys[i].role != ROLE_MEASUREMENT) {
			if (!pass->shaping->written && pass->row >= plan->skipped_before &&
			    cell_as(pass, ROLE_COVERAGE).length + !plan->is_melted)
				parse_complain(pass->parse, "the row names no %s", role_name(pass->keys[i].role));
			return false;
		}
	return true;
}

typedef struct Ordinal {
	size_t count;
	double time_s; /* of the row before */
} Ordinal;

/* Rows are counted within what the format defines, so that a column of remarks does not restart the count. */
static Span number_row(Pass *pass, Span measurement)
{
	const TablePlan *plan = pass->plan;
	bool defined = false;
	for (size_t i = 0; i < plan->key_count; i++)
		defined |= pass->keys[i].role == ROLE_CONFIG && pass->keys[i].force == FORCE_DEFINES;
	Buffer key = {0};
	buffer_append(&key, measurement.at, measurement.length);
	for (size_t i = 0; i < plan->key_count; i++)
		if (!pass->keys[i].is_seed && (!defined || pass->keys[i].force || plan->keys[i].column < 0))
			buffer_printf(&key, "\n%.*s", (int)pass->values[i].length, pass->values[i].at);
	MapEntry *entry = map_entry(&pass->shaping->ordinals, span_of_buffer(&key));
	buffer_free(&key);
	if (!entry->value)
		entry->value = ARENA_NEW(&pass->shaping->scratch, Ordinal, 1);
	Ordinal *ordinal = entry->value;
	double time_s = NAN;
	if (plan->numbers_curves)
		row_time(&pass->numbers, &(Parse){0}, pass->row, &time_s);
	ordinal->count += !plan->numbers_curves || !ordinal->count || time_s < ordinal->time_s;
	ordinal->time_s = known_or(time_s, ordinal->time_s);
	return (Span){pass->ordinal, (size_t)snprintf(pass->ordinal, sizeof pass->ordinal, "%zu", ordinal->count)};
}

static Draft *draft_of(Pass *pass)
{
	const TablePlan *plan = pass->plan;
	if (pass->draft && !plan->numbers_rows && !has(pass, ROLE_MEASUREMENT) && !has(pass, ROLE_RULE))
		return pass->draft;
	Span named = cell_as(pass, ROLE_MEASUREMENT), measurement = plan->measurement ? span_of(plan->measurement) : named;
	if (plan->numbers_rows)
		pass->values[plan->key_count] = number_row(pass, measurement);
	Draft *draft =
	    series_set_draft(&pass->shaping->set, pass->parse, (Keys){pass->keys, plan->key_count + plan->numbers_rows},
	                     pass->values, measurement);
	if (!draft)
		return NULL;
	draft->record.neutral = draft->record.measurement && named.length;
	draft->timing = has(pass, ROLE_STEP)                      ? TIMING_STEPS
	                : pass->shaping->is_log || plan->producer ? TIMING_AS_LOGGED
	                                                          : TIMING_ANY_ORDER;
	draft->lone_row_is_total = plan->time_is_duration;
	if (span_is(cell_as(pass, ROLE_RULE), "step"))
		draft->rule = RULE_STEP;
	return pass->draft = draft;
}

static void add_final_values(Draft *draft, const Sighting *row)
{
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
		if (fabs(draft->totals.value[quantity] - row->value[quantity]) > 0)
			draft->record.problem = two_values;
		draft->totals.value[quantity] = known_or(row->value[quantity], draft->totals.value[quantity]);
		draft->has_totals |= known(row->value[quantity]);
	}
}

static void add_bug(Pass *pass, Draft *draft, double time_s)
{
	Arena *arena = &pass->shaping->set.arena;
	Span bug = cell_as(pass, ROLE_BUG);
	draft->has_bugs = draft->bugs.labelled = true;
	if (bug.length &&
	    !bug_log_add_within_limit(arena, &draft->bugs,
	                              (BugEvent){text_printable(arena, bug), NAN, known_or(time_s, INFINITY)})) {
		error_set(&pass->shaping->parse->refusal, TOO_MANY_BUGS);
		pass->shaping->sure = true;
	}
}

static void read_values(Pass *pass, Draft *draft)
{
	const TablePlan *plan = pass->plan;
	RowNumbers numbers = row_numbers(&pass->numbers, pass->parse, pass->row);
	if (!numbers.usable)
		return;
	Sighting row = numbers.sighting;
	if (plan->producer && plan->producer->clients_take_turns && known(row.value[QUANTITY_COVERAGE]))
		row.value[QUANTITY_COVERAGE] = pass->highest = fmax(pass->highest, row.value[QUANTITY_COVERAGE]);
	if (pass->numbers.clock.time_of_day)
		row.time_s = clock_date_after(draft->rows.count ? VEC_LAST(draft->rows).time_s : NAN, row.time_s);
	bool any = known(row.executions) && pass->shaping->is_log;
	EACH (value, row.value, QUANTITY_COUNT)
		any |= known(*value);
	if (known(numbers.rate)) {
		draft->rate_sum += numbers.rate;
		draft->rate_count++;
	}
	if (known(row.value[QUANTITY_COVERAGE]))
		draft->record.unit = plan->unit;
	draft->totals.map_size = known_or(numbers.map_size, draft->totals.map_size);
	if (has(pass, ROLE_BUG))
		add_bug(pass, draft, row.time_s);
	if (!has(pass, ROLE_TIME) && !has(pass, ROLE_STEP))
		add_final_values(draft, &row);
	else if (any && known(row.time_s))
		draft_add_row(draft, &row, pass->parse->line);
	else if (!has(pass, ROLE_BUG) && !pass->shaping->written && !known(numbers.rate) &&
	         (any || !cell_as(pass, ROLE_COVERAGE).length))
		parse_complain(pass->parse, "the row has no %s", any ? "time" : "value");
}

static bool row_fits(const Pass *pass)
{
	const Region *region = &pass->plan->region;
	size_t width = grid_width(region->grid, pass->row), expected = region->header.count;
	if (pass->shaping->written || pass->plan->is_melted || (width <= expected && width >= pass->needed && width > 1) ||
	    expected == 1)
		return true;
	if (!span_starts(grid_cell(region->grid, pass->row, 0), "#"))
		parse_complain(pass->parse, "the row has %zu fields, not %zu", width, expected);
	return false;
}

/* Where a row is one of many that a program wrote, or a cell one of many in its row, an empty one is nobody's. */
static bool is_vacant(const Pass *pass)
{
	if (pass->plan->is_melted)
		return has(pass, ROLE_TIME) || has(pass, ROLE_STEP) ? field_is_blank(cell_as(pass, ROLE_COVERAGE))
		                                                    : !cell_as(pass, ROLE_COVERAGE).length;
	for (Role role = ROLE_COVERAGE; pass->shaping->written && role < ROLE_COUNT; role++)
		if (role != ROLE_TIME && role != ROLE_STEP && cell_as(pass, role).length)
			return false;
	return pass->shaping->written;
}

void plan_read(const TablePlan *plan, Shaping *shaping)
{
	const Region *region = &plan->region;
	shaping->lacks_keys |= plan->lacks_keys;
	/* The first pass over these rows has made the complaints. */
	Parse quiet = {.settings = shaping->parse->settings};
	Pass pass = {plan,
	             shaping,
	             plan->measurement ? &quiet : shaping->parse,
	             {plan, clock_of(region, plan->column[ROLE_TIME], plan->time_unit_s), shaping->parse->workers},
	             .highest = NAN};
	if (pass.numbers.clock.counts_days && !plan->measurement)
		notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
		           " %s is taken to hold a spreadsheet's dates, in days; if it holds seconds, name it time_s",
		           region->header.at[plan->column[ROLE_TIME]]);
	for (size_t i = 0; i < plan->key_count; i++) {
		pass.keys[i] = plan->keys[i].key;
		pass.values[i] = (Span){"", 0};
		if (pass.keys[i].force == FORCE_DEFINES)
			pass.needed = MAX(pass.needed, (size_t)(plan->keys[i].column + 1));
	}
	pass.keys[plan->key_count] = (Key){"row", NULL, ROLE_TRIAL, FORCE_NAME};
	for (pass.row = region->from; pass.row < region->to && !parse_refused(pass.parse); pass.row++) {
		pass.parse->line = region->grid->rows.at[pass.row].line;
		Draft *draft = row_fits(&pass) && read_keys(&pass) && pass.row >= plan->skipped_before && !is_vacant(&pass)
		                   ? draft_of(&pass)
		                   : NULL;
		if (draft)
			read_values(&pass, draft);
	}
	number_reader_free(&pass.numbers);
}

/* Then it is not the trials that are at fault, but a column that was not understood. */
static bool most_have_two_values(const SeriesSet *set)
{
	enum { FEWEST_TELLING = 4 };
	size_t count = 0;
	VEC_EACH (draft, set->drafts)
		count += (*draft)->record.problem == two_values;
	return count >= FEWEST_TELLING && 2 * count > set->drafts.count;
}

void shaping_finish(Shaping *shaping)
{
	Output *output = shaping->output;
	Parse *parse = shaping->parse;
	output->guessed = !shaping->sure;
	if (!shaping->set.drafts.count && !parse_refused(parse) && shaping->why_not.message[0]) {
		parse->refusal = shaping->why_not;
		output->guessed = true;
	}
	if (!parse_refused(parse) && most_have_two_values(&shaping->set))
		error_set(&parse->refusal,
		          "most trials have several rows with different values; --column edges=NAME names the result, --column "
		          "time=NAME a clock, and --column config=config+NAME a further factor");
	series_set_output(&shaping->set, parse, output);
	if (shaping->lacks_keys)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING,
		           " it has more columns of names than the limit of %d, and the others tell no trials apart",
		           MOST_KEYS);
	if (shaping->passed_over.count)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE, " passed over as summaries, and no trials: %s",
		           names_in_words(&shaping->scratch, shaping->passed_over, 8));
	series_set_free(&shaping->set);
	map_free(&shaping->ordinals);
	map_free(&shaping->summaries);
	arena_free(&shaping->scratch);
}
