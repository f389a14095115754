#include "core/analysis/analysis.h"

void analysis_free(Analysis *analysis)
{
	if (!analysis)
		return;
	settings_free(analysis->settings);
	arena_free(&analysis->arena);
	free(analysis);
}

static int by_target(const void *target, const void *scope)
{
	return text_order(target, ((const Scope *)scope)->target);
}

const Scope *analysis_scope(const Analysis *analysis, const char *target)
{
	return target ? bsearch(target, analysis->scopes.at, analysis->scopes.count, sizeof(Scope), by_target) : NULL;
}

static int by_config(const void *config, const void *cell)
{
	return text_order(config, ((const Cell *)cell)->config);
}

const Cell *scope_cell(const Scope *scope, const char *config)
{
	return scope && config ? bsearch(config, scope->cells.at, scope->cells.count, sizeof(Cell), by_config) : NULL;
}

int analysis_config_index(const Analysis *analysis, const char *config)
{
	return config ? (int)names_search(analysis->campaign->configs, config) : -1;
}

NameList analysis_paired_configs(Arena *arena, const Analysis *analysis)
{
	if (analysis->baseline)
		return analysis->configs;
	NameList named = {0};
	VEC_EACH (config, analysis->configs) {
		bool paired = false;
		VEC_EACH (pair, analysis->pairs)
			paired |= text_equal(pair->config, *config) || text_equal(pair->baseline, *config);
		if (paired)
			VEC_PUSH(arena, named, *config);
	}
	return named;
}

NoticeList analysis_notices(Arena *arena, const Analysis *analysis)
{
	NoticeList all = {0};
	VEC_EACH (notice, analysis->campaign->notices)
		VEC_PUSH(arena, all, *notice);
	VEC_EACH (notice, analysis->notices)
		VEC_PUSH(arena, all, *notice);
	return all;
}
