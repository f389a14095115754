#include "importers/guess/proposal.h"

#include "core/base/unicode.h"
#include "importers/format/format.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"

#include <stdarg.h>

enum { ROWS_SAMPLED = 300 };

bool is_number_cell(Span cell)
{
	cell = span_after(cell, span_starts(cell, "-") || span_starts(cell, "+"));
	return cell.length && (is_digit(cell.at[0]) || cell.at[0] == '.') &&
	       (known(grouped_number(cell, '.')) || strspn(cell.at, "0123456789") >= cell.length ||
	        known(grouped_number(cell, ',')));
}

static Content content_of(const Region *region, int column, bool may_be_durations)
{
	size_t count[CONTENT_WORDS + 1] = {0}, stride = region->count / ROWS_SAMPLED + 1;
	for (size_t row = 0; row < region->count; row++) {
		Span cell = region_cell(region, row, column);
		if (field_is_blank(cell))
			continue;
		if (is_number_cell(cell) || (may_be_durations && (known(field_duration(cell, 1)) || lexicon.says_never(cell))))
			count[CONTENT_NUMBERS]++;
		else
			count[date_length(cell) ? CONTENT_DATES : CONTENT_WORDS]++;
		row += stride - 1;
	}
	Content most = CONTENT_NOTHING;
	for (Content content = CONTENT_NUMBERS; content <= CONTENT_WORDS; content++)
		most = count[content] > count[most] ? content : most;
	return most;
}

static bool holds_truths(const Region *region, int column)
{
	for (size_t row = 0; row < MIN(region->count, ROWS_SAMPLED); row++)
		if (!known(lexicon.truth_of(region_cell(region, row, column))) || region_number(region, row, column) > 1)
			return false;
	return true;
}

static ProposedColumn describe_column(const Region *region, ColumnReading *as, int index)
{
	ProposedColumn column = {as, index, meaning_of(as->name)};
	if (header_among(as->name, WORDS_TIME_TO_BUG) && !column.meaning.summary)
		column.meaning = (Meaning){ROLE_TIME_TO_BUG};
	Role role = column.meaning.role;
	column.content = content_of(region, index, role == ROLE_TIME || role == ROLE_TIME_TO_BUG);
	/* runtime may name a virtual machine, and method a function. */
	bool counts = role >= ROLE_COVERAGE && role <= ROLE_STEP && (role != ROLE_TIME || column.meaning.is_duration);
	if ((counts && column.content == CONTENT_WORDS) || (role == ROLE_FOUND && !holds_truths(region, index)))
		column.meaning = (Meaning){ROLE_NONE};
	if (column.content == CONTENT_WORDS && column.meaning.summary == SUMMARY_MAYBE)
		column.meaning.summary = SUMMARY_NO;
	as->unit_s = (size_t)index < region->units.count ? time_unit_in(region->units.at[index]) : 0;
	as->unit_s = as->unit_s > 0 ? as->unit_s : time_unit_in(as->name);
	return column;
}

static void honour_statement(Proposal *proposal, Role role)
{
	NameList header = proposal->reading.region.header,
	         names = stated_columns(proposal->arena, proposal->settings, role, header);
	VEC_EACH (name, names) {
		int index = column_named(header, *name);
		if (index < 0)
			continue;
		ProposedColumn *column = &proposal->columns.at[index];
		Meaning was = column->meaning;
		column->meaning = (Meaning){role, -1, role == ROLE_MEASUREMENT ? FORCE_DEFINES : FORCE_NAME,
		                            was.role == ROLE_COVERAGE || was.needs_peer ? was.unit : NULL};
		column->is_stated = true;
		proposal->stated_roles |= 1U << role;
		if (role == ROLE_IGNORED)
			ignore_column(column, "--column says so");
	}
}

void proposal_begin(Proposal *proposal, Region region)
{
	TableReading *reading = &proposal->reading;
	reading->region = region;
	reading->words = &lexicon;
	VEC_EACH (name, region.header) {
		bool is_first = name == region.header.at;
		VEC_PUSH(proposal->arena, reading->columns,
		         (ColumnReading){!**name && is_first ? UNNAMED_COLUMN : *name, ROLE_IGNORED, .at_s = NAN, .clock = -1,
		                         .missed = -1, .map_size = -1});
	}
	VEC_EACH (as, reading->columns)
		VEC_PUSH(proposal->arena, proposal->columns, describe_column(&region, as, (int)(as - reading->columns.at)));
	/* Without a time, it is a plain result. */
	bool has_time = best_column(proposal, ROLE_TIME) || best_column(proposal, ROLE_TIME_TO_BUG) ||
	                chosen_column(proposal->settings, ROLE_TIME) || chosen_column(proposal->settings, ROLE_TIME_TO_BUG);
	VEC_EACH (column, proposal->columns)
		if (column->meaning.role == ROLE_FOUND && !has_time)
			column->meaning.role = ROLE_NONE;
	VEC_EACH (column, proposal->columns)
		if (column->meaning.needs_peer)
			VEC_EACH (peer, proposal->columns)
				if (peer->meaning.role == ROLE_COVERAGE && peer->meaning.rank == column->meaning.rank &&
				    !peer->meaning.needs_peer)
					column->meaning.role = ROLE_COVERAGE;
	for (Role role = 0; role < ROLE_COUNT; role++)
		honour_statement(proposal, role);
	/* Where nothing else is compared, machines may be. */
	VEC_EACH (column, proposal->columns)
		if (column->meaning.role == ROLE_MACHINE && !column->is_stated &&
		    (!best_column(proposal, ROLE_CONFIG) || chosen_column(proposal->settings, ROLE_MACHINE)))
			column->meaning.role = ROLE_NONE;
	for (Role role = ROLE_MACHINE; role <= ROLE_PROVENANCE; role++)
		give_role(best_column(proposal, role), role);
	ConditionList conditions = conditions_for(proposal->arena, proposal->settings, region.header);
	VEC_EACH (condition, conditions)
		proposal->columns.at[condition->column].is_filter = true;
}

ProposedColumn *best_column(const Proposal *proposal, Role role)
{
	ProposedColumn *best = NULL;
	VEC_EACH (column, proposal->columns)
		if (column->meaning.role == role && is_open(column) && (!best || column->meaning.rank < best->meaning.rank))
			best = column;
	return best;
}

ProposedColumn *column_with(const Proposal *proposal, Role role)
{
	VEC_EACH (column, proposal->columns)
		if (column->as->role == role && (role >= ID_ROLES || column->as->force >= FORCE_NAME))
			return column;
	return NULL;
}

bool is_value_column(const ProposedColumn *column)
{
	Role role = column->meaning.role;
	bool is_index = !column->index && role == ROLE_NONE && word_among(span_of(column->as->name), WORDS_INDEX);
	return is_open(column) && (role == ROLE_NONE || role == ROLE_COVERAGE) &&
	       (column->is_stated || (column->content == CONTENT_NUMBERS && !column->meaning.summary && !is_index &&
	                              !(column->is_filter && role == ROLE_NONE) && !names_a_place(column->as->name)));
}

bool has_clock(const Proposal *proposal)
{
	return column_with(proposal, ROLE_TIME) || column_with(proposal, ROLE_STEP);
}

Partition series_but(Arena *arena, const Proposal *proposal, const ProposedColumn *left_out)
{
	const Region *region = &proposal->reading.region;
	Partition series = partition_whole(arena, region->count);
	VEC_EACH (column, proposal->columns)
		if (column != left_out && (column_is_key(column->as) || column->as->role == ROLE_MEASUREMENT))
			series = partition_refine(arena, series, column_partition(proposal, column));
	return series;
}

Partition column_partition(const Proposal *proposal, ProposedColumn *column)
{
	const Region *region = &proposal->reading.region;
	if (!column->by_cell.group || column->by_cell.items != region->count)
		column->by_cell = region_partition(proposal->arena, region, column->index, column->as->fills_down);
	return column->by_cell;
}

void give_role(ProposedColumn *column, Role role)
{
	if (!column)
		return;
	column->as->role = role;
	column->as->force = FORCE_NONE;
	if (role < NAME_ROLES)
		column->as->force = role == column->meaning.role ? column->meaning.force : FORCE_NAME;
	column->as->is_duration = column->meaning.is_duration;
}

void ignore_column(ProposedColumn *column, const char *why)
{
	give_role(column, ROLE_IGNORED);
	if (column)
		column->as->why = why;
}

/* By its name, and as a percentage where its cells show that. */
static Unit unit_of(const Proposal *proposal, const ProposedColumn *column)
{
	const Region *region = &proposal->reading.region;
	Unit unit = column->meaning.unit;
	if (!unit && (proposal->reading.is_wide || (column->meaning.role == ROLE_COVERAGE && !column->is_stated)))
		return NULL;
	bool marked = (size_t)column->index < region->units.count && strchr(region->units.at[column->index], '%'),
	     fractional = false, small = true;
	for (size_t row = 0; row < region->count && !marked && small; row++) {
		double value = region_number(region, row, column->index);
		marked = known(value) && span_find(region_cell(region, row, column->index), "%");
		fractional |= value > floor(value);
		small &= !(value > 100);
	}
	if (!unit)
		return marked ? UNIT_PERCENT : text_printable(proposal->arena, span_of(column->as->name));
	if (*unit == '%' || !(marked || (fractional && small && strcasestr(column->as->name, "cov"))))
		return unit;
	return text_equal(unit, UNIT_EDGES) ? UNIT_PERCENT : arena_printf(proposal->arena, "%% of %s", unit);
}

/* Reports of coverage give all regions or lines, and beside them the missed ones. */
static ProposedColumn *missed_beside(const Proposal *proposal, const ProposedColumn *total)
{
	if (!header_among(total->as->name, WORDS_COUNTED))
		return NULL;
	VEC_EACH (column, proposal->columns) {
		char key[HEADER_KEY_BYTES];
		header_key(span_of(column->as->name), key);
		if (is_open(column) && name_has(key, WORDS_MISSED) && strcasestr(key, total->as->name))
			return column;
	}
	return NULL;
}

void take_result(Proposal *proposal, ProposedColumn *column)
{
	ColumnReading *as = column->as;
	NameList header = proposal->reading.region.header;
	give_role(column, ROLE_COVERAGE);
	as->unit = unit_of(proposal, column);
	if (proposal->reading.is_wide)
		return;
	as->map_size = (int)names_find(header, arena_printf(proposal->arena, "%s" DENOMINATOR_SUFFIX, as->name));
	if (as->map_size >= 0)
		give_role(&proposal->columns.at[as->map_size], ROLE_MAP_SIZE);
	ProposedColumn *missed = missed_beside(proposal, column);
	if (missed) {
		ASSUME(proposal, missed, ROLE_MISSED, "the total beside it counts less that");
		as->missed = missed->index;
	}
}

bool refuse(Proposal *proposal, bool asks, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	proposal->doubt = (Doubt){arena_vprintf(proposal->arena, format, arguments), .asks = asks};
	proposal->doubt.is_labelled = column_with(proposal, ROLE_CONFIG) || column_with(proposal, ROLE_TRIAL);
	va_end(arguments);
	return false;
}

void offer_role(Proposal *proposal, Role role, const char *name)
{
	Remedy remedy = {.effect = role == ROLE_IGNORED
	                               ? "leaves that out"
	                               : arena_printf(proposal->arena, "takes that for %s", role_words(role))};
	options_add_column(proposal->arena, &remedy.options, role, name);
	remedies_add(proposal->arena, &proposal->doubt.remedies, remedy);
}
