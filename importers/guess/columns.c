#include "importers/guess/columns.h"

#include "core/base/unicode.h"
#include "core/stats/describe.h"
#include "importers/format/format.h"
#include "importers/format/producers.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"
#include "importers/guess/bug_times.h"
#include "importers/guess/keys.h"
#include "importers/guess/summaries.h"
#include "importers/guess/wide.h"

enum { MOST_FURTHER_MEASUREMENTS = 6 };

bool names_suffice(NameList header, const Settings *settings)
{
	bool has[ROLE_NONE + 1] = {0}, has_any_coverage = false;
	VEC_EACH (name, header) {
		Meaning meaning = meaning_of(*name);
		bool is_replaced =
		    meaning.role != ROLE_NONE && meaning.role > ROLE_TRIAL && chosen_column(settings, meaning.role);
		has[meaning.role] |= !is_replaced && !meaning.is_compound && (meaning.role != ROLE_COVERAGE || meaning.unit);
		has_any_coverage |= meaning.role == ROLE_COVERAGE;
	}
	for (Role role = 0; role < ROLE_COUNT; role++)
		has[role] |= chosen_column(settings, role) && column_named(header, chosen_column(settings, role)) >= 0;
	Arena arena = {0};
	NameList factors = stated_columns(&arena, settings, ROLE_FACTOR, header);
	VEC_EACH (factor, factors)
		has[ROLE_CONFIG] |= column_named(header, *factor) >= 0;
	arena_free(&arena);
	bool keyed = has[ROLE_CONFIG] || has[ROLE_TARGET] || has[ROLE_TRIAL] || has[ROLE_SEED];
	return (has[ROLE_COVERAGE] && (keyed || has[ROLE_TIME])) || (has[ROLE_BUG] && has[ROLE_TIME]) ||
	       (has[ROLE_CONFIG] && has[ROLE_TRIAL] && !has_any_coverage && (has[ROLE_CRASHES] || has[ROLE_BUG_COUNT]));
}

/* JSON's keys and places in lists are keys whatever they hold. */
static bool is_structure_name(const char *name)
{
	return (text_starts(name, "key") && is_digit(name[3])) || (text_starts(name, "item") && is_digit(name[4]));
}

static bool tells_series_apart(const ProposedColumn *column)
{
	Meaning meaning = column->meaning;
	if (is_structure_name(column->as->name) && meaning.role == ROLE_NONE)
		return true;
	if (!column->content && meaning.force != FORCE_DEFINES)
		return false;
	return meaning.role < NAME_ROLES || meaning.role == ROLE_SEED || meaning.role == ROLE_FACTOR ||
	       (meaning.role == ROLE_NONE && !meaning.summary && column->content == CONTENT_WORDS);
}

/* Of several columns with one label, the likeliest defines the role. */
static void take_keys(Proposal *proposal)
{
	const ProposedColumn *first[NAME_ROLES];
	for (Role role = 0; role < NAME_ROLES; role++)
		first[role] = best_column(proposal, role);
	size_t count = 0;
	VEC_EACH (column, proposal->columns) {
		Role role = column->meaning.role;
		if (!is_open(column) || !tells_series_apart(column))
			continue;
		if (count++ == MOST_KEYS)
			notice_add(proposal->arena, &proposal->notices, SEVERITY_WARNING,
			           " it has more columns of names than the limit of %d, and the others tell no trials apart",
			           MOST_KEYS);
		if (count > MOST_KEYS) {
			ignore_column(column, "it is past the limit on columns of names");
			continue;
		}
		give_role(column, role);
		if (role < NAME_ROLES && column != first[role])
			column->as->force = MIN(column->as->force, FORCE_NAME);
	}
}

/* A column of times, else a first one of dates, else one of steps. */
static void take_clock(Proposal *proposal)
{
	ProposedColumn *time = best_column(proposal, ROLE_TIME), *step = best_column(proposal, ROLE_STEP),
	               *first = proposal->columns.at;
	if (!time && first && first->content == CONTENT_DATES && first->meaning.role == ROLE_NONE && is_open(first))
		time = first;
	if (time && !(step && step->is_stated))
		give_role(time, ROLE_TIME);
	else
		give_role(step, ROLE_STEP);
	give_role(best_column(proposal, ROLE_END), ROLE_END);
}

static size_t count_marked_unknown(const Region *region, int column)
{
	size_t count = 0;
	for (size_t row = 0; row < region->count; row++)
		count += region_cell(region, row, column).length && field_is_blank(region_cell(region, row, column));
	return count;
}

/* A coverage that only some fuzzers report gives way to one that nearly all rows have. */
static ProposedColumn *fullest_coverage(Proposal *proposal, ProposedColumn *likeliest)
{
	const Region *region = &proposal->reading.region;
	ProposedColumn *best = NULL;
	VEC_EACH (column, proposal->columns)
		if (column != likeliest && is_value_column(column) && column->meaning.role == ROLE_COVERAGE &&
		    column->meaning.unit && *column->meaning.unit != '%' &&
		    (!best || column->meaning.rank < best->meaning.rank) &&
		    20 * count_marked_unknown(region, column->index) < region->count)
			best = column;
	if (!best || proposal->reading.is_written || likeliest->is_stated ||
	    4 * count_marked_unknown(region, likeliest->index) < region->count)
		return likeliest;
	notice_add(proposal->arena, &proposal->notices, SEVERITY_NOTE,
	           " %s is unknown in many rows, so the coverage is %s; --measurement picks another", likeliest->as->name,
	           best->as->name);
	return best;
}

/* Whether a column that may hold a rate grows as a total does: along a curve, or with the length of each row's run. The
 * slope of the line through the logarithms is 1 for a total, and 0 for a rate. */
static bool grows_with_time(const Proposal *proposal, const ProposedColumn *column, const ProposedColumn *time)
{
	const Region *region = &proposal->reading.region;
	double count = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0, last = NAN;
	size_t rises = 0, falls = 0;
	Extent extent = no_extent();
	for (size_t row = 0; row < region->count; row++) {
		double value = region_number(region, row, column->index), y = log(value),
		       x = log(field_duration(region_cell(region, row, time->index), 1));
		rises += value > last;
		falls += value < last;
		last = known_or(value, last);
		extent_add(&extent, value);
		if (!isfinite(x + y))
			continue;
		count++;
		sum_x += x;
		sum_y += y;
		sum_xx += x * x;
		sum_xy += x * y;
	}
	double spread = count * sum_xx - sum_x * sum_x, slope = (count * sum_xy - sum_x * sum_y) / spread;
	return (rises >= 2 && rises > 4 * falls && extent.high > 2 * extent.low) ||
	       (spread > 0.1 * count * count && slope > (time->as->is_duration ? 0.5 : 0.8));
}

static void take_other_counts(Proposal *proposal)
{
	static const Role roles[] = {ROLE_CORPUS,     ROLE_CRASHES, ROLE_BUG_COUNT, ROLE_RATE,
	                             ROLE_EXECUTIONS, ROLE_MEMORY,  ROLE_CPU,       ROLE_RULE};
	EACH (role, roles, COUNT_OF(roles))
		give_role(best_column(proposal, *role), *role);
	ProposedColumn *rate = column_with(proposal, ROLE_RATE), *time = column_with(proposal, ROLE_TIME);
	if (rate && time && !rate->is_stated && !column_with(proposal, ROLE_EXECUTIONS) &&
	    header_among(rate->as->name, WORDS_RATE_OR_TOTAL) && grows_with_time(proposal, rate, time)) {
		give_role(rate, ROLE_EXECUTIONS);
		rate->as->why = "it grows with the time";
	}
}

static const ProposedColumn *twin_of(const Proposal *proposal, const ProposedColumn *column)
{
	VEC_EACH (other, proposal->columns)
		if (other != column && *other->as->name && column_named((NameList){&other->as->name, 1}, column->as->name) == 0)
			return other;
	return NULL;
}

static void take_further_measurements(Proposal *proposal, bool of_ratios)
{
	NameList header = proposal->reading.region.header;
	size_t count = 0;
	VEC_EACH (column, proposal->columns) {
		bool is_ratio = of_ratios && names_find(header, arena_printf(proposal->arena, "%s" DENOMINATOR_SUFFIX,
		                                                             column->as->name)) >= 0;
		bool is_coverage = column->meaning.role == ROLE_COVERAGE && column->meaning.unit &&
		                   !text_equal(column->meaning.unit, UNIT_MAP_PERCENT);
		if (!is_open(column) || column->content != CONTENT_NUMBERS || !(is_ratio || is_coverage) ||
		    twin_of(proposal, column))
			continue;
		if (count++ == MOST_FURTHER_MEASUREMENTS)
			notice_add(
			    proposal->arena, &proposal->notices, SEVERITY_NOTE,
			    " %s and any later measurements are past the limit of %d further ones; --column edges=NAME reads one",
			    column->as->name, MOST_FURTHER_MEASUREMENTS);
		if (count > MOST_FURTHER_MEASUREMENTS) {
			ignore_column(column, "it is past the limit on further measurements");
			continue;
		}
		take_result(proposal, column);
		column->as->measurement = column->as->name;
	}
}

static bool finish_long_table(Proposal *proposal)
{
	TableReading *reading = &proposal->reading;
	int clock = table_reading_column(reading, ROLE_TIME);
	VEC_EACH (column, proposal->columns) {
		ColumnReading *as = column->as;
		as->clock = clock;
		bool is_used = column_is_key(as) ? as->force == FORCE_DEFINES : as->role != ROLE_IGNORED;
		if (is_used && twin_of(proposal, column))
			return refuse(proposal, true, "two columns are called '%s', so it is ambiguous which is meant",
			              text_folded(proposal->arena, as->name));
	}
	bool is_bug_list =
	    column_with(proposal, ROLE_BUG) || (column_with(proposal, ROLE_FOUND) && column_with(proposal, ROLE_COVERAGE));
	bool has_rows_to_order =
	    has_clock(proposal) && (is_bug_list || !has_bug_times(proposal) || column_with(proposal, ROLE_COVERAGE));
	if (!has_rows_to_order && !is_bug_list && !column_with(proposal, ROLE_TRIAL) && !reading->is_logged)
		reading->numbering = NUMBERED_BY_ROW;
	const ProposedColumn *last = &VEC_LAST(proposal->columns);
	reading->has_open_end = last->as->role == ROLE_IGNORED && last->content == CONTENT_WORDS;
	return true;
}

/* The statistic that its author called coverage, else the first ratio that counts no failures. */
static ProposedColumn *coverage_among_ratios(Proposal *proposal)
{
	ProposedColumn *first = NULL, *named = best_column(proposal, ROLE_COVERAGE);
	VEC_EACH (column, proposal->columns) {
		if (names_find(proposal->reading.region.header,
		               arena_printf(proposal->arena, "%s" DENOMINATOR_SUFFIX, column->as->name)) < 0)
			continue;
		if (name_has(column->as->name, WORDS_NOT_A_MAP))
			ignore_column(column, "it is no coverage");
		else if (!first)
			first = column;
	}
	return named ? named : first;
}

static ProposedColumn *open_column_among(const Proposal *proposal, const char *names)
{
	int index = column_among(proposal->reading.region.header, names);
	return index >= 0 && is_open(&proposal->columns.at[index]) ? &proposal->columns.at[index] : NULL;
}

static bool follow_producer(Proposal *proposal, const Producer *producer, Writer writer)
{
	for (Role role = ROLE_COVERAGE; role <= ROLE_CPU; role++) {
		ProposedColumn *column = best_column(proposal, role);
		if (!column || !column->is_stated)
			column = role == ROLE_COVERAGE && producer->clients_take_turns
			             ? coverage_among_ratios(proposal)
			             : open_column_among(proposal, producer->names[role]);
		if (!column || role != ROLE_COVERAGE) {
			give_role(column, role);
			continue;
		}
		take_result(proposal, column);
		if (column->as->map_size >= 0)
			column->as->unit = UNIT_EDGES;
		else if (producer->unit && !column->is_stated)
			column->as->unit = producer->unit;
	}
	give_role(open_column_among(proposal, producer->more_crashes), ROLE_CRASHES);
	if (writer != WRITER_LOGGER)
		take_keys(proposal);
	choose_rows(proposal);
	if (producer->clients_take_turns)
		take_further_measurements(proposal, true);
	proposal->reading.has_producer = proposal->reading.is_logged = proposal->is_sure = true;
	proposal->reading.keeps_highest = producer->clients_take_turns;
	proposal->producer = producer->name;
	return finish_long_table(proposal);
}

static bool refuse_without_result(Proposal *proposal, const ProposedColumn *summary)
{
	VEC_EACH (column, proposal->columns)
		summary = !summary && column->meaning.summary && column->content ? column : summary;
	if (summary)
		refuse(proposal, false, "it holds only summaries, such as %s, and a test takes single trials",
		       summary->as->name);
	else
		refuse(proposal, false, "no column holds coverage or another result; its names are %s",
		       names_in_words(proposal->arena, proposal->reading.region.header, 12));
	proposal->doubt.is_derived = summary;
	VEC_EACH (column, proposal->columns)
		if (is_open(column) && column->content == CONTENT_NUMBERS &&
		    (column->meaning.role == ROLE_NONE || column->meaning.role == ROLE_COVERAGE))
			offer_role(proposal, ROLE_COVERAGE, column->as->name);
	return false;
}

/* The columns that may hold results. */
typedef struct Results {
	ProposedColumn *labelled, *last;
	size_t count, like_labelled;
} Results;

static Results results_of(const Proposal *proposal)
{
	Results results = {best_column(proposal, ROLE_COVERAGE)};
	VEC_EACH (column, proposal->columns) {
		if (!is_value_column(column) || (results.labelled && results.labelled->is_stated && !column->is_stated))
			continue;
		results.last = column;
		results.count++;
		results.like_labelled += results.labelled && column->meaning.role == ROLE_COVERAGE &&
		                         column->meaning.rank == results.labelled->meaning.rank;
	}
	return results;
}

/* Several columns count the same thing, as cov_run1 and cov_run2 do, or no label sets one apart. */
static bool is_wide(const Proposal *proposal, Results results, bool sufficient)
{
	bool has_upper = proposal->reading.region.upper_count;
	if (results.labelled && results.like_labelled > 1 &&
	    (has_upper || results.labelled->meaning.is_compound || results.labelled->is_stated))
		return true;
	if (sufficient || (results.labelled && !has_upper) || !results.last)
		return false;
	return results.count > 1 || has_upper || counter_start(results.last->as->name);
}

static bool propose_wide_table(Proposal *proposal, Results results)
{
	ProposedColumn *before = NULL;
	VEC_EACH (column, proposal->columns) {
		if (results.last->is_stated && is_value_column(column) && !column->is_stated)
			ignore_column(column, "--column names other results");
		if (before && column_is_key(column->as))
			before->as->fills_down = true;
		before = column_is_key(column->as) ? column : before;
	}
	proposal->reading.is_wide = true;
	choose_rows(proposal);
	return take_times_in_header(proposal) || (settle_keys(proposal, results.last) && take_wide_results(proposal));
}

static bool propose_long_table(Proposal *proposal, Results results, bool sufficient)
{
	ProposedColumn *result = results.labelled;
	/* Beside a result with a label, a number without one is more likely a remark. */
	if (!result && !sufficient && !best_column(proposal, ROLE_TIME_TO_BUG) && !best_column(proposal, ROLE_FOUND))
		result = results.last;
	choose_rows(proposal);
	if (!propose_bug_times(proposal))
		return false;
	if (result && is_open(result))
		take_result(proposal, result = fullest_coverage(proposal, result));
	else
		result = NULL;
	take_other_counts(proposal);
	bool has_result = result || has_bug_times(proposal);
	for (Role role = ROLE_CORPUS; role <= ROLE_CPU; role++)
		has_result |= role != ROLE_TIME && column_with(proposal, role);
	if (!has_result)
		return refuse_without_result(proposal, NULL);
	if (!settle_keys(proposal, result))
		return false;
	if (table_reading_column(&proposal->reading, ROLE_MEASUREMENT) < 0)
		take_further_measurements(proposal, false);
	proposal->is_sure = sufficient || (has_bug_times(proposal) && column_with(proposal, ROLE_TRIAL)) ||
	                    (result && result->meaning.unit && column_with(proposal, ROLE_TIME));
	return finish_long_table(proposal);
}

static bool lacks_stated_column(Proposal *proposal)
{
	static const Role needed[] = {ROLE_COVERAGE, ROLE_TIME};
	EACH (role, needed, COUNT_OF(needed))
		if (chosen_column(proposal->settings, *role) && !(proposal->stated_roles >> *role & 1))
			return !refuse(proposal, false, "it has no column '%s', which --column names, only %s",
			               chosen_column(proposal->settings, *role),
			               names_in_words(proposal->arena, proposal->reading.region.header, 12));
	return false;
}

static bool propose_by_shape(Proposal *proposal)
{
	const Region *region = &proposal->reading.region;
	const ProposedColumn *means = proposal->stated_roles >> ROLE_COVERAGE & 1 ? NULL : sign_of_means(proposal);
	if (means)
		return refuse_without_result(proposal, means);
	take_clock(proposal);
	take_keys(proposal);
	Results results = results_of(proposal);
	bool sufficient = names_suffice(region->header, proposal->settings);
	bool tells_of_bugs =
	    best_column(proposal, ROLE_TIME_TO_BUG) || best_column(proposal, ROLE_BUG) || best_column(proposal, ROLE_FOUND);
	if (proposal->reading.is_logged && !results.labelled && !sufficient)
		return refuse_without_result(proposal, NULL);
	if (proposal->reading.is_logged || (tells_of_bugs && !results.labelled) || !is_wide(proposal, results, sufficient))
		return propose_long_table(proposal, results, sufficient);
	return (tells_of_bugs || propose_bug_times(proposal)) && propose_wide_table(proposal, results);
}

static const char *why_unused(const Proposal *proposal, const ProposedColumn *column)
{
	if (!column->content)
		return "it is empty";
	if (column->meaning.summary)
		return "it is named as a summary";
	if (column->meaning.role != ROLE_NONE && column_with(proposal, column->meaning.role))
		return arena_printf(proposal->arena, "%s is %s", column_with(proposal, column->meaning.role)->as->name,
		                    role_words(column->meaning.role));
	return column->meaning.role == ROLE_NONE ? "nothing says what it holds" : "a table of this shape has no use for it";
}

Proposal propose_table(Arena *arena, const Settings *settings, Region region, Writer writer)
{
	Proposal proposal = {arena, settings,
	                     .reading = {.is_written = writer != WRITER_PERSON, .is_logged = writer == WRITER_LOGGER}};
	size_t own_names = 0;
	VEC_EACH (name, region.header)
		own_names += header_among(*name, WORDS_OWN_TABLE);
	/* Those would count every trial a second time. */
	if (own_names > 1) {
		refuse(&proposal, false, "it is one of fuzzstat's own tables");
		proposal.doubt.is_derived = true;
		return proposal;
	}
	proposal_begin(&proposal, region);
	const Producer *producer = producer_of(region.header);
	if (producer ? !follow_producer(&proposal, producer, writer)
	             : lacks_stated_column(&proposal) || !propose_by_shape(&proposal))
		return proposal;
	VEC_EACH (column, proposal.columns) {
		if (is_open(column) && column->is_filter)
			give_role(column, ROLE_FILTER);
		if (is_open(column))
			column->as->why = why_unused(&proposal, column);
		if (column->as->role == ROLE_TIME &&
		    clock_of(&proposal.reading.region, column->index, column->as->unit_s).counts_days)
			notice_add(arena, &proposal.notices, SEVERITY_NOTE,
			           " %s is taken to hold a spreadsheet's dates, in days; if it holds seconds, name it time_s",
			           column->as->name);
	}
	return proposal;
}
