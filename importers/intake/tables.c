#include "importers/intake/tables.h"

#include "importers/guess/header.h"

static void keep_notices(Output *output, NoticeList notices)
{
	VEC_EACH (notice, notices) {
		notice->text = arena_string(output->arena, notice->text);
		VEC_PUSH(output->arena, output->notices, *notice);
	}
}

static const char *keep_doubt(TableIntake *intake, Doubt doubt)
{
	if (doubt.cause && (!intake->doubt.cause || (doubt.asks && !intake->doubt.asks)))
		intake->doubt = doubt;
	return doubt.cause;
}

static const char *read_region(TableIntake *intake, Region region)
{
	Output *output = intake->output;
	Proposal proposal = propose_table(&intake->scratch, intake->parse->settings, region, intake->writer);
	if (proposal.doubt.cause)
		return keep_doubt(intake, proposal.doubt);
	TableReading *reading = &proposal.reading;
	intake->parse->used.columns |= proposal.stated_roles;
	keep_notices(output, proposal.notices);
	table_reading_describe(output->arena, reading, &output->items);
	VEC_EACH (tally, reading->where)
		where_tally_keep(output->arena, &output->where, tally);
	VEC_EACH (column, reading->columns)
		column->unit = arena_string(output->arena, column->unit);
	size_t before = intake->series.set.drafts.count, cells = intake->series.ordinals.count;
	table_reading_apply(reading, intake->parse, &intake->series);
	size_t added = intake->series.set.drafts.count - before;
	/* One row for each config and target may well be a table of means, and prose has few rows that fit. */
	bool may_be_means =
	    reading->numbering == NUMBERED_BY_ROW && added && added == intake->series.ordinals.count - cells;
	intake->is_sure |= proposal.is_sure && !may_be_means &&
	                   (region.grid->style.delimiter != ' ' || 2 * intake->parse->complaint_count < region.count);
	output->producer = proposal.producer ? proposal.producer : output->producer;
	if (proposal.producer && !reading->is_wide)
		output->kind = intake->series.set.drafts.count && intake->series.set.drafts.at[0]->record.keys.count
		                   ? KIND_TABLE
		                   : KIND_TRIAL;
	return NULL;
}

const char *intake_grid(TableIntake *intake, const Grid *grid, Keys keys)
{
	Regions regions = {0};
	if (!parse_refused(intake->parse))
		find_regions(&intake->scratch, grid, intake->parse, &regions);
	const char *cause = keep_doubt(intake, regions.doubt);
	TableReading unread = {.ignored_rows = regions.ignored_rows};
	size_t read = 0;
	VEC_EACH (region, regions.found) {
		region->keys = keys;
		const char *own = parse_refused(intake->parse) ? NULL : read_region(intake, *region);
		read += !own;
		cause = cause ? cause : own;
		if (own && region->count)
			VEC_PUSH(&intake->scratch, unread.ignored_rows,
			         (ReadingItem){ITEM_ROWS, NULL, ROLE_IGNORED,
			                       arena_printf(&intake->scratch, "under their header, %s", own),
			                       .count = region->count});
	}
	if (read) {
		keep_notices(intake->output, regions.notices);
		table_reading_describe(intake->output->arena, &unread, &intake->output->items);
	}
	grid_free(&regions.turned);
	return read ? NULL : cause;
}

const char *intake_records(TableIntake *intake, const Records *records)
{
	records_note_limits(records, intake->output->arena, &intake->output->notices);
	if (parse_refused(intake->parse))
		return NULL;
	return read_region(intake,
	                   region_new(&intake->scratch, &records->grid, records->names, 0, records->grid.rows.count));
}

/* Then it is not the trials that are at fault, but a column that was not understood. */
static void ask_about_two_values(TableIntake *intake)
{
	enum { FEWEST_TELLING = 4 };
	const SeriesSet *set = &intake->series.set;
	size_t count = 0;
	VEC_EACH (draft, set->drafts)
		count += (*draft)->record.problem != NULL;
	if (count < FEWEST_TELLING || 2 * count <= set->drafts.count)
		return;
	Doubt doubt = {"most trials have several rows with different values, and no column is known to tell them apart",
	               .is_labelled = intake->is_sure, .asks = true};
	Arena *arena = &intake->scratch;
	VEC_EACH (item, intake->output->items) {
		if (item->kind != ITEM_COLUMN || item->samples.count < 2 ||
		    (item->role != ROLE_IGNORED && item->role != ROLE_COVERAGE))
			continue;
		Remedy as_time = {.effect = "takes that for the time"},
		       as_factor = {.effect = "makes a config of each of its values"};
		options_add_column(arena, &as_time.options, ROLE_TIME, item->name);
		options_add_column(arena, &as_factor.options, ROLE_CONFIG, arena_printf(arena, "config+%s", item->name));
		remedies_add(arena, &doubt.remedies, as_time);
		remedies_add(arena, &doubt.remedies, as_factor);
	}
	keep_doubt(intake, doubt);
}

void intake_tables_finish(TableIntake *intake)
{
	Output *output = intake->output;
	Parse *parse = intake->parse;
	const Doubt *doubt = &intake->doubt;
	ask_about_two_values(intake);
	output->guessed = !intake->is_sure;
	if (!parse_refused(parse) && doubt->cause && (doubt->asks || !intake->series.set.drafts.count)) {
		error_set(&parse->refusal, "%s", doubt->cause);
		output->guessed = !doubt->asks || !doubt->is_labelled;
		output->is_derived = doubt->is_derived;
		VEC_EACH (remedy, doubt->remedies)
			remedies_add(output->arena, &output->remedies, *remedy);
	}
	if (intake->series.empty_rows)
		VEC_PUSH(output->arena, output->items,
		         (ReadingItem){ITEM_ROWS, NULL, ROLE_IGNORED, "it lacks a name, a time or a value",
		                       .count = intake->series.empty_rows});
	series_set_output(&intake->series.set, parse, output);
	table_series_free(&intake->series);
	arena_free(&intake->scratch);
}
