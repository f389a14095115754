#include "importers/guess/columns.h"

#include "core/base/unicode.h"
#include "importers/grid/fields.h"

enum { ROWS_SAMPLED = 300 };

bool is_number_cell(Span cell)
{
	cell = span_after(cell, span_starts(cell, "-") || span_starts(cell, "+"));
	return cell.length && (is_digit(cell.at[0]) || cell.at[0] == '.') &&
	       (known(grouped_number(cell, '.')) || strspn(cell.at, "0123456789") >= cell.length ||
	        known(grouped_number(cell, ',')));
}

Partition region_partition(Arena *arena, const Region *region, int column)
{
	size_t rows = region->to - region->from;
	const char **cells = NEW(const char *, rows);
	for (size_t i = 0; i < rows; i++)
		cells[i] = grid_cell(region->grid, region->from + i, column).at;
	Partition partition = partition_by_name(arena, cells, rows);
	free(cells);
	return partition;
}

static Content content_of(const Region *region, int column, bool may_be_durations)
{
	size_t count[CONTENT_WORDS + 1] = {0}, stride = (region->to - region->from) / ROWS_SAMPLED + 1;
	for (size_t row = region->from; row < region->to; row++) {
		Span cell = grid_cell(region->grid, row, column);
		if (field_is_blank(cell))
			continue;
		bool number = is_number_cell(cell) || (may_be_durations && known(field_duration(cell, 1)));
		count[number ? CONTENT_NUMBERS : date_length(cell) ? CONTENT_DATES : CONTENT_WORDS]++;
		row += stride - 1;
	}
	Content most = CONTENT_NOTHING;
	for (Content content = CONTENT_NUMBERS; content <= CONTENT_WORDS; content++)
		most = count[content] > count[most] ? content : most;
	return most;
}

static void honour_choices(ColumnList columns, const Region *region, Parse *parse)
{
	for (Role role = 0; role < ROLE_COUNT; role++) {
		const char *choice = chosen_column(parse->settings, role);
		NameList names = {0};
		Arena arena = {0};
		if (choice && column_named(region->header, choice) >= 0)
			VEC_PUSH(&arena, names, choice);
		else if (choice && role <= ROLE_TRIAL)
			names = names_split(&arena, choice, '+');
		VEC_EACH (name, names) {
			int column = column_named(region->header, *name);
			if (column < 0 || (size_t)column >= columns.count)
				continue;
			Meaning *meaning = &columns.at[column].meaning;
			*meaning = (Meaning){role, -1, role == ROLE_MEASUREMENT ? FORCE_DEFINES : FORCE_NAME,
			                     meaning->role == ROLE_COVERAGE ? meaning->unit : NULL, time_unit_in(*name)};
			parse->used_columns |= 1U << role;
		}
		arena_free(&arena);
	}
}

static const char *written_unit(const Region *region, size_t column)
{
	return column < region->units.count ? region->units.at[column] : "";
}

ColumnList columns_describe(Shaping *shaping, const Region *region)
{
	ColumnList columns = {0};
	VEC_EACH (name, region->header) {
		ColumnInfo column = {*name, meaning_of(*name)};
		Role role = column.meaning.role;
		column.content = content_of(region, (int)columns.count, role == ROLE_TIME);
		/* runtime may name a virtual machine, and method a function. */
		bool counts = role >= ROLE_COVERAGE && role <= ROLE_STEP;
		if (counts && column.content == CONTENT_WORDS &&
		    (column.meaning.is_duration || column.meaning.is_compound || role != ROLE_TIME))
			column.meaning = (Meaning){ROLE_NONE};
		VEC_PUSH(&shaping->scratch, columns, column);
	}
	honour_choices(columns, region, shaping->parse);
	VEC_EACH (column, columns) {
		double unit_s = time_unit_in(written_unit(region, (size_t)(column - columns.at)));
		if (column->meaning.role == ROLE_TIME && unit_s > 0)
			column->meaning.unit_s = unit_s;
	}
	return columns;
}

int columns_best(ColumnList columns, Role role)
{
	const ColumnInfo *best = NULL;
	VEC_EACH (column, columns)
		if (column->meaning.role == role && !column->taken && (!best || column->meaning.rank < best->meaning.rank))
			best = column;
	return best ? (int)(best - columns.at) : -1;
}

/* JSON's keys and places in lists are keys whatever they hold. */
static bool is_structure_name(const char *name)
{
	return (text_starts(name, "key") && is_digit(name[3])) || (text_starts(name, "item") && is_digit(name[4]));
}

void columns_take_keys(ColumnList columns, TablePlan *plan)
{
	int first[ROLE_TRIAL + 1];
	for (Role role = ROLE_CONFIG; role <= ROLE_TRIAL; role++)
		first[role] = columns_best(columns, role);
	VEC_EACH (column, columns) {
		int index = (int)(column - columns.at);
		Meaning meaning = column->meaning;
		Key key = {column->name, NULL, ROLE_NONE, .is_seed = meaning.role == ROLE_SEED};
		if (column->taken ||
		    (column->content == CONTENT_NOTHING && meaning.force != FORCE_DEFINES && !is_structure_name(column->name)))
			continue;
		if (meaning.role <= ROLE_TRIAL) {
			key.role = meaning.role;
			key.force = index == first[meaning.role] ? meaning.force : MIN(meaning.force, FORCE_NAME);
		} else if (meaning.role == ROLE_MEASUREMENT && meaning.force != FORCE_DEFINES) {
			key.role = ROLE_MEASUREMENT;
			key.force = FORCE_NAME;
		} else if (!key.is_seed && !is_structure_name(column->name) &&
		           (meaning.role != ROLE_NONE || meaning.is_summary || column->content != CONTENT_WORDS)) {
			continue;
		}
		key.name = *key.name ? key.name : "first-column";
		plan_add_key(plan, key, index);
		column->taken = true;
	}
}

void columns_take_clock(ColumnList columns, TablePlan *plan)
{
	int time = columns_best(columns, ROLE_TIME), step = columns_best(columns, ROLE_STEP);
	if (time < 0 && columns.count && columns.at[0].content == CONTENT_DATES && columns.at[0].meaning.role == ROLE_NONE)
		time = 0;
	if (time >= 0) {
		plan->column[ROLE_TIME] = time;
		plan->time_unit_s = columns.at[time].meaning.unit_s;
		plan->time_is_duration = columns.at[time].meaning.is_duration;
	} else {
		plan->column[ROLE_STEP] = step;
	}
	if (time >= 0 || step >= 0)
		columns.at[time >= 0 ? time : step].taken = true;
}

Unit column_unit(Shaping *shaping, const Region *region, ColumnList columns, int column)
{
	const ColumnInfo *info = &columns.at[column];
	Unit unit = info->meaning.unit;
	if (!unit && info->meaning.role == ROLE_COVERAGE && info->meaning.rank >= 0)
		return NULL;
	bool marked = strchr(written_unit(region, (size_t)column), '%'), fractional = false, small = true;
	for (size_t row = region->from; row < region->to && !marked && small; row++) {
		Span cell = grid_cell(region->grid, row, column);
		double value = known_or(field_number(cell, '.'), field_number(cell, ','));
		marked = known(value) && span_find(cell, "%");
		fractional |= value > floor(value);
		small &= !(value > 100);
	}
	if (!unit)
		return marked ? UNIT_PERCENT : text_printable(shaping->output->arena, span_of(info->name));
	if (*unit == '%' || !(marked || (fractional && small && strcasestr(info->name, "cov"))))
		return unit;
	return text_equal(unit, UNIT_EDGES) ? UNIT_PERCENT : arena_printf(shaping->output->arena, "%% of %s", unit);
}
