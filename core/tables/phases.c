#include "core/analysis/phases.h"
#include "core/present/method.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"hot_pct", "hot", COLUMN_PERCENT, ESSENTIAL, "share of the run"},
    {"warm_pct", "warm", COLUMN_PERCENT, ESSENTIAL, "share of the run"},
    {"cold_pct", "cold", COLUMN_PERCENT, ESSENTIAL, "share of the run"},
    {"hot_execs", "hot", COLUMN_NUMBER, IMPORTANT, "execs/s"},
    {"warm_execs", "warm", COLUMN_NUMBER, IMPORTANT, "execs/s"},
    {"cold_execs", "cold", COLUMN_NUMBER, IMPORTANT, "execs/s"},
};

bool build_phases(Table *table, Analysis *analysis, Error *error)
{
	enum { FIRST_SHARE = 2, FIRST_RATE = FIRST_SHARE + PHASE_COUNT };
	Arena *arena = table->arena;
	TABLE_COLUMNS(table, columns);
	Extent cold = no_extent(), trials = no_extent();
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (config, analysis->configs) {
			const Cell *cell = scope_cell(scope, *config);
			if (!cell)
				continue;
			Phases phases = cell_phases(analysis->settings, cell);
			Row *row = table_add_row(table, scope->target, *config);
			for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
				row->entries[FIRST_SHARE + phase].number = phases.share_pct[phase];
				row->entries[FIRST_RATE + phase].number = phases.rate[phase];
			}
			if (phases.trials)
				row->detail = arena_printf(arena, "On %s, %s spent %.0f%% of the run hot, %.0f%% warm and %.0f%% cold.",
				                           scope->target, *config, phases.share_pct[PHASE_HOT],
				                           phases.share_pct[PHASE_WARM], phases.share_pct[PHASE_COLD]);
			extent_add(&cold, round(phases.share_pct[PHASE_COLD]));
			extent_add(&trials, (double)phases.trials);
		}
	if (!known(cold.low))
		return error_set(error, "phases need the size of the corpus over time, which no included trial records");
	const char *warm_from = number_duration(arena, analysis->settings->phase_limits_s[0]),
	           *cold_from = number_duration(arena, analysis->settings->phase_limits_s[1]);
	table_add_finding(table, "Trials spent %s%% of the run cold, more than %s after their last find.",
	                  words_extent(arena, cold, number_round), cold_from);
	table->brief = arena_printf(arena, "since the corpus last grew: hot under %s · warm up to %s · then cold",
	                            warm_from, cold_from);
	table->method = arena_printf(
	    arena,
	    "Each trial, cut %s, is split by the time since its corpus last grew: hot under %s, warm up to %s, then cold. "
	    "Shares are means over %s; rates are all trials' executions in a phase over their time in it.",
	    words_horizon(arena, analysis, analysis_horizons(analysis)), warm_from, cold_from, words_trials(arena, trials));
	return true;
}
