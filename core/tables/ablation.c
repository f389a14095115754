#include "core/tables/ablation.h"

#include "core/claims/effects.h"

enum { MOST_TARGETS_BEFORE_TOTALS = 4 };

static const char *level_of(const Analysis *analysis, const char *config, const Factor *factor)
{
	const Variant *variant = campaign_variant(analysis->campaign, config);
	const char *level = variant ? fact_named(variant->levels, factor->name) : NULL;
	return level ? level : "";
}

void add_factor_columns(Table *table, const Analysis *analysis)
{
	FactorList factors = analysis_factors(table->arena, analysis);
	VEC_EACH (factor, factors) {
		const char *name = arena_string(table->arena, factor->name),
		           *key = table_column(table, name) ? arena_printf(table->arena, "factor_%s", name) : name;
		table_add_columns(table, &(Column){key, name, COLUMN_NAME, USEFUL}, 1);
	}
}

void put_factor_levels(Table *table, const Analysis *analysis)
{
	FactorList factors = analysis_factors(table->arena, analysis);
	VEC_EACH (row, table->rows)
		for (size_t i = 0; i < factors.count; i++)
			row->entries[table->columns.count - factors.count + i].text =
			    arena_string(table->arena, level_of(analysis, row->config, &factors.at[i]));
}

/* A name is left out where the levels say all that it does. */
static bool needs_names(Arena *arena, const Analysis *analysis, NameList configs)
{
	const Variant *first = campaign_variant(analysis->campaign, configs.at[0]);
	VEC_EACH (config, configs) {
		const Variant *variant = campaign_variant(analysis->campaign, *config);
		if (!first || !variant || !text_equal(variant->family, first->family) ||
		    !text_equal(variant_name(arena, *variant), *config) ||
		    settings_given(analysis->settings, SETTING_MACRO, *config))
			return true;
	}
	return false;
}

/* A column of the ablation: a line of the pivot, and for one that is no total, one kind of lane. */
typedef struct Strand {
	size_t line;
	const char *key;
} Strand;

typedef VEC(Strand) Strands;

static const char *line_title(const Pivot *pivot, const Row *line)
{
	if (line->bug && table_column(pivot->table, "bug")->priority != DATA_ONLY)
		return arena_printf(pivot->table->arena, "%s %s", line->target, line->bug);
	return line->entries->text;
}

static Strands add_strands(Table *table, const Pivot *pivot)
{
	Strands strands = {0};
	VEC(size_t) kinds = {0}; /* the first lane of each */
	NameList keys = {0};
	VEC_EACH (lane, pivot->lanes)
		if (names_find(keys, lane->key) < 0) {
			VEC_PUSH(table->arena, keys, lane->key);
			VEC_PUSH(table->arena, kinds, (size_t)(lane - pivot->lanes.at));
		}
	/* Behind many targets, the totals would be out of sight. */
	size_t lines = pivot->table->rows.count,
	       first = pivot->sources.count > MOST_TARGETS_BEFORE_TOTALS ? pivot->sources.count : 0;
	for (size_t i = 0; i < lines; i++) {
		size_t line = (first + i) % lines;
		const Row *row = &pivot->table->rows.at[line];
		const char *title = line_title(pivot, row);
		if (row->is_total) {
			table_add_columns(table, &(Column){"", title, COLUMN_FIXED, ESSENTIAL}, 1);
			VEC_PUSH(table->arena, strands, (Strand){line});
			continue;
		}
		VEC_EACH (kind, kinds) {
			const Column *own = &pivot->table->columns.at[pivot->labels + *kind];
			table_add_columns(table,
			                  &(Column){"", kinds.count > 1 ? own->title : title, own->type, ESSENTIAL,
			                            kinds.count > 1 ? title : NULL},
			                  1);
			VEC_PUSH(table->arena, strands, (Strand){line, pivot->lanes.at[*kind].key});
		}
	}
	return strands;
}

static Entry entry_of(const Pivot *pivot, Strand strand, const char *config)
{
	Entry found = {"", NAN, ""};
	const Entry *entries = pivot_entries(pivot, strand.line);
	for (size_t i = 0; i < pivot->lanes.count; i++) {
		const Lane *lane = &pivot->lanes.at[i];
		if (text_equal(lane->config, config) && (strand.key ? text_equal(lane->key, strand.key) : *entries[i].shown))
			found = entries[i];
	}
	found.spans = false;
	return found;
}

Table *pivot_as_ablation(const Pivot *pivot, const Analysis *analysis)
{
	NameList configs = pivot_configs(pivot, analysis);
	if (!configs.count)
		return pivot->table;
	Table *table = table_like(pivot->table);
	Arena *arena = table->arena;
	FactorList factors = analysis_factors(arena, analysis);
	bool has_names = needs_names(arena, analysis, configs);
	if (has_names)
		table_add_columns(table, &(Column){"config", "config", COLUMN_NAME, ESSENTIAL}, 1);
	VEC_EACH (factor, factors)
		table_add_columns(table, &(Column){"", arena_string(arena, factor->name), COLUMN_NAME, ESSENTIAL}, 1);
	Strands strands = add_strands(table, pivot);
	VEC_EACH (config, configs) {
		Entry *entry = table_add_row(table, NULL, *config)->entries + has_names;
		VEC_EACH (factor, factors) {
			const char *level = level_of(analysis, *config, factor);
			if (*level && factor_is_switch(factor))
				level = text_equal(level, factor->levels.at[0]) ? "·" : "✓";
			entry++->text = arena_string(arena, level);
		}
		VEC_EACH (strand, strands)
			*entry++ = entry_of(pivot, *strand, *config);
	}
	if (!has_names && text_equal(configs.at[0], analysis->baseline))
		table->method = arena_printf(arena, "%s The first row is the baseline.", table->method);
	table_format(table);
	return table;
}
