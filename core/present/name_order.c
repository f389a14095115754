#include "config.h"

#include "core/present/name_order.h"

static bool check_name(const Analysis *analysis, SettingId id, const char *name, Error *error)
{
	const Campaign *campaign = analysis->campaign;
	const char *printed = settings_printed_name(analysis->settings, name);
	if (id == SETTING_HIGHLIGHT)
		return names_find(campaign->configs, printed) >= 0 ||
		       error_set(error, "--highlight: there is no config '%s'", name);
	return names_find(campaign->configs, printed) >= 0 || names_find(campaign->targets, printed) >= 0 ||
	       error_set(error, "--%s: there is no config or target '%s'", setting_specs[id].name, name);
}

bool shown_names_exist(const Analysis *analysis, Error *error)
{
	bool exist = true;
	VEC_EACH (name, analysis->settings->order)
		exist = exist && (analysis->settings->history || check_name(analysis, SETTING_ORDER, *name, error));
	VEC_EACH (entry, analysis->settings->entries)
		if (entry->id == SETTING_MACRO || (entry->id == SETTING_HIGHLIGHT && *entry->value))
			exist = exist && check_name(analysis, entry->id, entry->key ? entry->key : entry->value, error);
	return exist;
}

size_t name_place(const Settings *settings, const char *name)
{
	size_t place = 0;
	while (place < settings->order.count &&
	       !text_equal(settings_printed_name(settings, settings->order.at[place]), name))
		place++;
	return place;
}

typedef struct Placed {
	size_t place, index;
} Placed;

static int by_place(const void *a, const void *b)
{
	const Placed *first = a, *second = b;
	return first->place != second->place ? ORDER(first->place, second->place) : ORDER(first->index, second->index);
}

void order_by_name(const Settings *settings, void *items, size_t count, size_t size, size_t offset)
{
	if (!settings->order.count || count < 2)
		return;
	Arena arena = {0};
	const char *before = arena_copy(&arena, items, count, size);
	Placed *order = ARENA_NEW(&arena, Placed, count);
	for (size_t i = 0; i < count; i++) {
		const char *name;
		memcpy(&name, before + i * size + offset, sizeof name);
		order[i] = (Placed){name_place(settings, name), i};
	}
	sort_items(order, count, sizeof *order, by_place);
	for (size_t i = 0; i < count; i++)
		memcpy((char *)items + i * size, before + order[i].index * size, size);
	arena_free(&arena);
}

static bool baseline_leads(const Analysis *analysis, const char *config)
{
	return config && text_equal(config, analysis->baseline) &&
	       name_place(analysis->settings, config) == analysis->settings->order.count;
}

NameList ordered_configs(Arena *arena, const Analysis *analysis)
{
	size_t count = analysis->configs.count, fixed = count && baseline_leads(analysis, analysis->configs.at[0]);
	NameList configs = {ARENA_COPY(arena, analysis->configs.at, count), count, count};
	order_by_name(analysis->settings, configs.at + fixed, count - fixed, sizeof *configs.at, 0);
	return configs;
}

static bool same_subject(const Row *a, const Row *b)
{
	return text_equal(a->target, b->target) && text_equal(a->bug, b->bug) && a->metric == b->metric;
}

void table_order_rows(Table *table, const Analysis *analysis)
{
	Row *rows = table->rows.at;
	for (size_t first = 0, end; first < table->rows.count; first = end) {
		for (end = first + 1; end < table->rows.count && same_subject(&rows[first], &rows[end]);)
			end++;
		while (first < end && baseline_leads(analysis, rows[first].config))
			first++;
		order_by_name(analysis->settings, rows + first, end - first, sizeof *rows, offsetof(Row, config));
	}
	ORDER_BY_NAME(analysis->settings, table->rows, target);
}
