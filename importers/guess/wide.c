#include "importers/guess/wide.h"

#include "importers/grid/fields.h"
#include "importers/guess/summaries.h"

/* The names over one column of values. */
typedef struct Heading {
	ProposedColumn *column;
	const char *upper[MOST_UPPER_ROWS], *name;
	const char *block; /* the same for the runs of one config */
	size_t place;      /* among the columns with all the same names, from 1 */
} Heading;

typedef struct WideTable {
	Proposal *proposal;
	VEC(Heading) headings;
	bool has_runs;     /* the names count trials */
	bool has_counters; /* and do so in so many words */
	bool has_repeats;  /* a name stands over several columns */
} WideTable;

static int clock_for(const Proposal *proposal)
{
	const ProposedColumn *clock = column_with(proposal, ROLE_TIME);
	return clock ? clock->index : -1;
}

/* The seconds in a name that ends in a number and a unit of time; else unknown. */
static double time_at_end(const char *name, Span *stem)
{
	*stem = (Span){name, strcspn(name, "0123456789")};
	Span rest = span_of(name + stem->length);
	return rest.length && is_letter(rest.at[rest.length - 1]) ? field_duration(rest, 1) : NAN;
}

bool take_times_in_header(Proposal *proposal)
{
	Span first = {"", 0}, stem;
	size_t count = 0;
	double before_s = -1;
	VEC_EACH (column, proposal->columns) {
		if (!is_value_column(column))
			continue;
		double time_s = time_at_end(column->as->name, &stem);
		first = count++ ? first : stem;
		if (!(time_s > before_s) || stem.length != first.length || memcmp(stem.at, first.at, stem.length) != 0)
			return false;
		before_s = time_s;
	}
	Meaning meaning = meaning_of(arena_span(proposal->arena, first.at, first.length));
	bool is_coverage = meaning.role == ROLE_COVERAGE,
	     has_trials = column_with(proposal, ROLE_TRIAL) || column_with(proposal, ROLE_SEED);
	if (count < 3 - (size_t)is_coverage || has_clock(proposal) || proposal->reading.region.upper_count ||
	    !(has_trials || column_with(proposal, ROLE_CONFIG) || column_with(proposal, ROLE_FACTOR)))
		return false;
	VEC_EACH (column, proposal->columns)
		if (is_value_column(column)) {
			column->meaning.unit = is_coverage ? meaning.unit : NULL;
			take_result(proposal, column);
			column->as->at_s = time_at_end(column->as->name, &stem);
			column->as->why = "its name gives the time";
		}
	proposal->reading.numbering = has_trials ? NUMBERED_BY_NAME : NUMBERED_BY_ROW;
	proposal->is_sure |= is_coverage;
	return true;
}

/* score#1, score#2 and so on: one name, and a new number each time. */
static bool numbers_one_name(const WideTable *wide)
{
	VEC_EACH (heading, wide->headings) {
		Span stem = name_unnumbered(heading->name), first = name_unnumbered(wide->headings.at->name);
		bool repeated = heading > wide->headings.at && text_equal(heading->name, heading[-1].name);
		if (stem.length == strlen(heading->name) || repeated || stem.length != first.length ||
		    memcmp(stem.at, first.at, stem.length) != 0 || word_among(stem, WORDS_CONFIG) ||
		    word_among(stem, WORDS_TARGET))
			return false;
	}
	return wide->headings.count > 0;
}

/* A name goes on over the empty cells to its right, as a merged cell does. */
static void collect_headings(WideTable *wide)
{
	Proposal *proposal = wide->proposal;
	const Region *region = &proposal->reading.region;
	Heading heading = {.name = ""};
	size_t runs = 0;
	VEC_EACH (column, proposal->columns) {
		const char *name = region->header.at[column->index];
		heading.name = *name || region->upper_count ? name : heading.name;
		bool under_summary = !*name && summary_named(heading.name) == SUMMARY_SURE;
		for (size_t row = 0; row < region->upper_count; row++) {
			const char *above =
			    (size_t)column->index < region->upper[row].count ? region->upper[row].at[column->index] : "";
			heading.upper[row] = *above || !heading.upper[row] ? above : heading.upper[row];
			under_summary |= summary_named(heading.upper[row]) && !is_counter_name(name);
		}
		if (is_value_column(column) && under_summary && !column->is_stated)
			ignore_column(column, "it stands under the name of a summary");
		if (!is_value_column(column))
			continue;
		heading.column = column;
		runs += is_counter_name(heading.name);
		VEC_PUSH(proposal->arena, wide->headings, heading);
	}
	wide->has_counters = runs > 1 && 2 * runs > wide->headings.count;
	wide->has_runs = wide->has_counters || (!column_with(proposal, ROLE_TRIAL) && numbers_one_name(wide));
}

static void number_headings(WideTable *wide)
{
	Arena *arena = wide->proposal->arena;
	size_t kept = 0;
	Map places = {0};
	VEC_EACH (heading, wide->headings) {
		if (wide->has_counters && !is_counter_name(heading->name) && !heading->column->is_stated) {
			ignore_column(heading->column, "it stands beside numbered runs, and is none");
			continue;
		}
		const char *above =
		               names_join(arena, (NameList){heading->upper, wide->proposal->reading.region.upper_count}, "\n"),
		           *all = arena_printf(arena, "%s\n%s", above, heading->name);
		MapEntry *entry = map_entry(&places, span_of(all));
		heading->block = wide->has_runs ? above : all;
		heading->place = entry->value ? ((const Heading *)entry->value)->place + 1 : 1;
		wide->has_repeats |= heading->place > 1;
		wide->headings.at[kept] = *heading;
		entry->value = &wide->headings.at[kept++];
	}
	wide->headings.count = kept;
	map_free(&places);
}

/* Where each column may be a config, one called max is a summary only if its numbers or its neighbours say so. */
static bool check_summary_columns(const WideTable *wide)
{
	Proposal *proposal = wide->proposal;
	NameList results = {0};
	VEC_EACH (column, proposal->columns)
		if (column->meaning.summary == SUMMARY_SURE && column->content)
			return true;
	VEC_EACH (heading, wide->headings)
		VEC_PUSH(proposal->arena, results, heading->name);
	VEC_EACH (column, proposal->columns) {
		if (!is_open(column) || !column->meaning.summary || column->content != CONTENT_NUMBERS ||
		    column_sums_up_results(proposal, column))
			continue;
		VEC_PUSH(proposal->arena, results, column->as->name);
		refuse(proposal, true, "the column %s may be a config like those beside it, or a summary", column->as->name);
		offer_role(proposal, ROLE_COVERAGE, names_join(proposal->arena, results, "+"));
		offer_role(proposal, ROLE_IGNORED, column->as->name);
		return false;
	}
	return true;
}

static bool names_measurements(const WideTable *wide)
{
	const Proposal *proposal = wide->proposal;
	bool counts_more = false;
	VEC_EACH (column, proposal->columns)
		counts_more |= column->meaning.role >= ROLE_CORPUS && column->meaning.role <= ROLE_EXECUTIONS &&
		               column->meaning.role != ROLE_TIME;
	VEC_EACH (heading, wide->headings)
		if (counter_start(heading->name) || heading->place > 1 ||
		    (heading->column->meaning.is_compound && !column_with(proposal, ROLE_CONFIG) &&
		     name_has(heading->name, WORDS_CONFIG)))
			return false;
	return counts_more || (column_with(proposal, ROLE_CONFIG) && column_with(proposal, ROLE_TRIAL) &&
	                       column_with(proposal, ROLE_TARGET));
}

/* A pivot table's title for a row of names labels it, as a header does a column. */
static Key titled(const Region *region, size_t row, Key key)
{
	Meaning title = meaning_of(row < region->row_titles.count ? region->row_titles.at[row] : "");
	return title.role < ID_ROLES ? (Key){region->row_titles.at[row], key.value, title.role, title.force} : key;
}

static Keys keys_of(const WideTable *wide, const Heading *heading, Role named)
{
	static const char *const upper_names[MOST_UPPER_ROWS] = {"heading", "heading2", "heading3"};
	Arena *arena = wide->proposal->arena;
	const Region *region = &wide->proposal->reading.region;
	VEC(Key) keys = {0};
	for (size_t row = 0; row < region->upper_count && row < MOST_UPPER_ROWS; row++)
		VEC_PUSH(arena, keys,
		         titled(region, row,
		                (Key){upper_names[row], heading->upper[row], ROLE_CONFIG,
		                      row + 1 == region->upper_count ? FORCE_PLACE : FORCE_NONE}));
	Force force = region->upper_count ? FORCE_NONE : FORCE_PLACE;
	VEC_PUSH(arena, keys,
	         titled(region, region->upper_count,
	                (Key){HEADER_KEY, heading->name, named, named == ROLE_CONFIG ? force : FORCE_NAME}));
	if (wide->has_repeats)
		VEC_PUSH(arena, keys, (Key){PLACE_KEY, arena_printf(arena, "%zu", heading->place), ROLE_TRIAL, FORCE_NAME});
	return (Keys){keys.at, keys.count};
}

/* Papers fill the runs of a config that was not run on a target with zeros. */
static void mark_not_run(Proposal *proposal, const Heading *first, const Heading *end)
{
	const Region *region = &proposal->reading.region;
	bool *not_run = ARENA_NEW(proposal->arena, bool, region->count);
	for (size_t row = 0; row < region->count; row++) {
		size_t zeros = 0, filled = 0;
		EACH (heading, first, end - first) {
			zeros += region_number(region, row, heading->column->index) == 0;
			filled += !field_is_blank(region_cell(region, row, heading->column->index));
			heading->column->as->not_run = not_run;
		}
		not_run[row] = filled > 1 && zeros == filled;
		if (not_run[row])
			notice_add(proposal->arena, &proposal->notices, SEVERITY_WARNING,
			           "%zu: every run of %s on %.40s is 0, which is taken to mean that it was not run",
			           region_line(region, row),
			           region->upper_count ? first->upper[region->upper_count - 1] : first->name,
			           region_cell(region, row, 0).at);
	}
}

/* The first column of a sheet of final values usually names the targets. */
static void place_row_names(Proposal *proposal)
{
	ProposedColumn *only = NULL;
	size_t count = 0;
	VEC_EACH (column, proposal->columns)
		if (column_is_key(column->as) && !count++)
			only = column;
	if (count == 1 && only && !only->as->force && !column_with(proposal, ROLE_TIME)) {
		only->as->role = ROLE_TARGET;
		only->as->force = FORCE_PLACE;
	}
}

static void take_heading(const WideTable *wide, const Heading *heading, Role named)
{
	Proposal *proposal = wide->proposal;
	ColumnReading *as = heading->column->as;
	take_result(proposal, heading->column);
	as->keys = keys_of(wide, heading, named);
	/* Where each config has a clock of its own, it stands to the left of its values. */
	const ProposedColumn *before = heading > wide->headings.at ? heading[-1].column : NULL;
	as->clock = before ? before->as->clock : clock_for(proposal);
	for (int left = before ? before->index : 0; as->clock >= 0 && left < heading->column->index; left++)
		if (text_equal(proposal->columns.at[left].as->name, proposal->columns.at[as->clock].as->name))
			give_role(&proposal->columns.at[as->clock = left], ROLE_TIME);
}

bool take_wide_results(Proposal *proposal)
{
	TableReading *reading = &proposal->reading;
	WideTable wide = {proposal};
	collect_headings(&wide);
	number_headings(&wide);
	Role named = names_measurements(&wide) ? ROLE_MEASUREMENT : ROLE_CONFIG;
	named = wide.has_runs ? ROLE_TRIAL : named;
	size_t numbered = 0;
	VEC_EACH (heading, wide.headings)
		numbered += name_unnumbered(heading->name).length < strlen(heading->name);
	bool are_runs = wide.has_repeats || (numbered > 1 && numbered == wide.headings.count), timed = has_clock(proposal);
	if (named == ROLE_CONFIG && !are_runs && !reading->region.upper_count && !check_summary_columns(&wide))
		return false;
	if (!wide.has_runs || reading->region.upper_count)
		place_row_names(proposal);
	const Heading *first = wide.headings.at;
	VEC_EACH (heading, wide.headings) {
		take_heading(&wide, heading, named);
		if (heading != &VEC_LAST(wide.headings) && text_equal(heading->block, heading[1].block))
			continue;
		if (!timed && !heading->column->is_stated)
			mark_not_run(proposal, first, heading + 1);
		first = heading + 1;
	}
	if (!timed && !wide.has_runs && !wide.has_repeats && !column_with(proposal, ROLE_TRIAL))
		reading->numbering = NUMBERED_BY_ROW;
	proposal->is_sure |= are_runs;
	proposal->producer = timed ? NULL : "wide-sheet";
	return true;
}
