#include "core/present/table.h"
#include "core/present/caveat_words.h"

Table *table_new(Arena *arena, const char *name, const char *title, double alpha)
{
	Table *table = ARENA_NEW(arena, Table, 1);
	*table = (Table){.arena = arena, .name = name, .title = title, .method = "", .brief = "", .alpha = alpha};
	return table;
}

Table *table_like(const Table *table)
{
	Table *copy = table_new(table->arena, table->name, table->title, table->alpha);
	copy->baseline = table->baseline;
	copy->claims = table->claims;
	copy->status = table->status;
	copy->is_glance = table->is_glance;
	copy->gists = table->gists;

	copy->is_blank = table->is_blank;
	copy->baseline_note = table->baseline_note;
	copy->findings = table->findings;
	copy->leading_findings = table->leading_findings;
	copy->print = table->print;
	copy->method = table->method;
	copy->brief = table->brief;
	copy->left_out = table->left_out;
	VEC_EACH (note, table->notes)
		VEC_PUSH(copy->arena, copy->notes, *note);
	return copy;
}

Table *table_borrow(Arena *arena, const Table *table)
{
	Table in_arena = *table;
	in_arena.arena = arena;
	Table *copy = table_like(&in_arena);
	table_add_columns(copy, table->columns.at, table->columns.count);
	copy->rows.at = ARENA_COPY(arena, table->rows.at, table->rows.count);
	copy->rows.count = copy->rows.capacity = table->rows.count;
	return copy;
}

void table_add_columns(Table *table, const Column *columns, size_t count)
{
	EACH (column, columns, count)
		VEC_PUSH(table->arena, table->columns, *column);
}

/* Cells are mostly filled from left to right, so the search starts after the last one. */
Column *table_column(const Table *table, const char *key)
{
	for (size_t i = 0; i < table->columns.count; i++) {
		Column *column = &table->columns.at[(table->cursor + i) % table->columns.count];
		if (column->key == key || text_equal(column->key, key))
			return column;
	}
	return NULL;
}

Entry *row_entry(const Table *table, const Row *row, const char *key)
{
	const Column *column = table_column(table, key);
	return column ? &row->entries[column - table->columns.at] : NULL;
}

/* A table may lack a column that a shared builder fills; that value goes nowhere. */
static Entry *next_entry(Table *table, const char *key)
{
	Row *row = &VEC_LAST(table->rows);
	Entry *entry = row_entry(table, row, key);
	if (!entry)
		return &table->unused;
	table->cursor = (size_t)(entry - row->entries) + 1;
	return entry;
}

/* Names repeat from row to row, and are then kept once. */
static const char *kept_text(const Table *table, const char *text, const char *above)
{
	return text && above && !strcmp(text, above) ? above : arena_string(table->arena, text);
}

void table_reserve_rows(Table *table, size_t count)
{
	table->rows.at = ARENA_NEW(table->arena, Row, count);
	table->rows.capacity = count;
}

Row *table_add_row(Table *table, const char *target, const char *config)
{
	Row row = {.entries = ARENA_NEW(table->arena, Entry, table->columns.count), .metric = METRIC_COUNT};
	EACH (entry, row.entries, table->columns.count)
		*entry = (Entry){.text = "", .number = NAN};
	const Row *above = table->rows.count ? &VEC_LAST(table->rows) : &row;
	row.target = kept_text(table, target, above->target);
	row.config = kept_text(table, config, above->config);
	VEC_PUSH(table->arena, table->rows, row);
	next_entry(table, "target")->text = target ? row.target : "";
	next_entry(table, "config")->text = config ? row.config : "";
	return &VEC_LAST(table->rows);
}

Entry *put_text(Table *table, const char *key, const char *text)
{
	Entry *entry = next_entry(table, key);
	entry->text = text ? arena_string(table->arena, text) : "";
	return entry;
}

Entry *put_number(Table *table, const char *key, double number)
{
	Entry *entry = next_entry(table, key);
	entry->number = isfinite(number) ? number : NAN;
	return entry;
}

Entry *put_count(Table *table, const char *key, size_t count)
{
	Entry *entry = put_number(table, key, (double)count);
	entry->is_count = true;
	return entry;
}

Tone verdict_tone(Verdict verdict)
{
	static const Tone tones[VERDICT_NONE + 1] = {
	    [VERDICT_BETTER] = TONE_GOOD,           [VERDICT_WORSE] = TONE_BAD,         [VERDICT_PROMISING] = TONE_HOPEFUL,
	    [VERDICT_LEANS_WORSE] = TONE_WARNING,   [VERDICT_NO_EVIDENCE] = TONE_QUIET, [VERDICT_TOO_FEW] = TONE_QUIET,
	    [VERDICT_NOT_COMPARABLE] = TONE_WARNING};
	return tones[verdict];
}

const char *verdict_label(Verdict verdict)
{
	static const char *const labels[VERDICT_NONE + 1] = {"▲ better",
	                                                     "▼ worse",
	                                                     "▲ higher",
	                                                     "▼ lower",
	                                                     "negligible",
	                                                     "△ promising",
	                                                     "▽ leans worse",
	                                                     "△ leans higher",
	                                                     "▽ leans lower",
	                                                     "no evidence",
	                                                     "too few",
	                                                     "not comparable",
	                                                     ""};
	return labels[verdict];
}

Entry *put_verdict(Table *table, const char *key, Verdict verdict)
{
	Entry *entry = next_entry(table, key);
	*entry = (Entry){verdict_name(verdict), NAN, verdict_label(verdict), .tone = verdict_tone(verdict)};
	return entry;
}

void put_caveats(Table *table, const char *key, unsigned caveats)
{
	put_text(table, key, names_join(table->arena, caveat_names(table->arena, caveats), ";"))->tone = TONE_WARNING;
}

Entry *put_claim(Table *table, const Claim *claim)
{
	/* A table may outlive its analysis. */
	Claim *kept = ARENA_COPY(table->arena, claim, 1);
	const char **names[] = {&kept->config, &kept->baseline, &kept->target, &kept->bug};
	EACH (name, names, COUNT_OF(names))
		**name = arena_string(table->arena, **name);
	kept->fragile_on = NULL;
	VEC_LAST(table->rows).claim = kept;
	VEC_PUSH(table->arena, table->claims, *kept);
	put_number(table, "change_pct", claim->change_pct);
	put_number(table, "a12", claim->a12);
	put_number(table, "a12_low", claim->a12_range.low);
	put_number(table, "a12_high", claim->a12_range.high);
	if (claim_tested(claim)) {
		put_number(table, "p", claim->p);
		put_number(table, "p_seq", claim->outcome.p);
		put_number(table, "p_adj", claim->outcome.p_adjusted);
		put_count(table, "m", claim->outcome.m);
	}
	put_caveats(table, "caveats", claim->caveats);
	return put_verdict(table, "verdict", claim->verdict);
}

Entry *put_value(Table *table, const char *key, MetricId metric, double value)
{
	Entry *entry = put_number(table, key, value);
	if (metrics[metric].is_time)
		entry->shown = number_duration(table->arena, value);
	return entry;
}

void table_add_finding(Table *table, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	VEC_PUSH(table->arena, table->findings, arena_vprintf(table->arena, format, arguments));
	va_end(arguments);
}

void table_add_note(Table *table, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	VEC_PUSH(table->arena, table->notes, arena_vprintf(table->arena, format, arguments));
	va_end(arguments);
}

/* All numbers of a column get the same decimals, so that their digits line up. */
static int column_decimals(const Table *table, size_t index)
{
	int needed = 0, most = 1;
	double largest = 0;
	VEC_EACH (row, table->rows) {
		const Entry *entry = &row->entries[index];
		if (entry->shown || !known(entry->number))
			continue;
		needed = MAX(needed, number_decimals(entry->number));
		largest = fmax(largest, fabs(entry->number));
		if (fabs(entry->number) < 10)
			most = MAX(most, MIN(number_decimals(entry->number), 2));
	}
	return largest < 10 ? needed : MIN(needed, largest < 200 ? most : 1);
}

const char *table_change_text(const Table *table, double percent)
{
	if (!table->print.has_decimals || !known(percent))
		return number_change(table->arena, percent);
	return arena_printf(table->arena, "%s%s%%",
	                    percent > 0   ? "+"
	                    : percent < 0 ? "-"
	                                  : "",
	                    number_fixed(table->arena, fabs(percent), table->print.decimals));
}

static const char *shown_text(const Table *table, ColumnType type, const Entry *entry, int decimals)
{
	Arena *arena = table->arena;
	double number = entry->number;
	if (type == COLUMN_NUMBER && table->print.has_decimals && !entry->is_count)
		decimals = table->print.decimals;
	switch (type) {
	case COLUMN_LIST:
	case COLUMN_CAVEATS:
		return names_join(arena, names_split(arena, entry->text, ';'), ", ");
	/* What is not 0 must not read as 0. */
	case COLUMN_NUMBER:
		return number_fixed(arena, number,
		                    fabs(number) < pow(10, -decimals) ? MAX(decimals, number_decimals(number)) : decimals);
	case COLUMN_SECONDS:
		return number_duration(arena, number);
	case COLUMN_CHANGE:
		return table_change_text(table, number);
	case COLUMN_PERCENT:
		return known(number)
		           ? arena_printf(arena, "%s%%",
		                          number_fixed(arena, number, table->print.has_decimals ? table->print.decimals : 1))
		           : "";
	case COLUMN_FIXED:
		return number_fixed(arena, number, 2);
	case COLUMN_RATIO:
		return number_fixed(arena, number, 3);
	case COLUMN_P:
		return number_p(arena, number, table->alpha);
	default:
		return entry->text;
	}
}

/* A leaning is coloured only while the p beside it, which is the adjusted one, leans too. */
static void temper_leanings(Table *table)
{
	if (!table_column(table, "verdict"))
		return;
	VEC_EACH (row, table->rows) {
		Entry *verdict = row_entry(table, row, "verdict");
		const Entry *p = row_entry(table, row, "p_adj");
		if (verdict && p && p->number >= 0.2 && (verdict->tone == TONE_HOPEFUL || verdict->tone == TONE_WARNING))
			verdict->tone = TONE_PLAIN;
	}
}

void table_format(Table *table)
{
	temper_leanings(table);
	for (size_t i = 0; i < table->columns.count; i++) {
		ColumnType type = table->columns.at[i].type;
		int decimals = type == COLUMN_NUMBER ? column_decimals(table, i) : 0;
		VEC_EACH (row, table->rows)
			if (!row->entries[i].shown)
				row->entries[i].shown = shown_text(table, type, &row->entries[i], decimals);
	}
}
