#include "core/tables/tables.h"

#include "core/present/left_out.h"
#include "core/present/likeness_words.h"
#include "core/present/method.h"
#include "core/present/name_order.h"

static bool has_budget(const Analysis *analysis)
{
	return analysis->settings->trial_budget > 0;
}

static bool is_history(const Analysis *analysis)
{
	return analysis->settings->history;
}

/* The ages of running trials change by the second, and a report of ended ones must not. */
static bool is_being_watched(const Analysis *analysis)
{
	return analysis->campaign->interim;
}

const TableSpec table_specs[] = {
    {"summary", "Each config against the baseline", build_summary, .names_baseline = true, .has_own_verdicts = true,
     .takes = "center"},
    {"overall", "One answer over all targets", build_overall, .names_baseline = true, .has_own_verdicts = true,
     .takes = "center"},
    {.name = "main",
     .title = "The table for a paper: targets down, configs across",
     .build = build_main,
     .paper = shape_main,
     .text_as_paper = true,
     .names_baseline = true,
     .has_own_verdicts = true,
     .lists_left_out_itself = true,
     .takes = "center " VERDICT_SETTINGS},
    {"gate", "Whether each config keeps the margin", build_gate, .names_baseline = true, .takes = "margin watch-only"},
    {"trend", "The versions at which results changed", build_trend, .is_of_history = true, .has_own_verdicts = true,
     .lists_left_out_itself = true, .takes = "metric goal seed-coverage alpha center", .applies = is_history},
    {"sequential", "When to stop running trials", build_sequential, .names_baseline = true, .applies = has_budget},
    {"trials", "Every trial", build_trials, .takes = "groups group-by"},
    {"groups", "The comparison within throughput groups", build_groups, .names_baseline = true,
     .takes = "center groups group-by"},
    {"coverage", "Coverage of every config", build_coverage, shape_coverage, .names_baseline = true, .takes = "center"},
    {"ranking", "Ranks over all targets", build_ranking, .takes = "center"},
    {"pairs", "Wins between all pairs of configs", build_pairs},
    {"paired", "Paired trials", build_paired, .names_baseline = true, .has_own_verdicts = true},
    {"ratio", "Ratios against a margin", build_ratio, .names_baseline = true, .takes = "center margin"},
    {"power", "What the experiment could detect", build_power, .names_baseline = true, .takes = "center effect"},
    {"bugs", "Time to bug", build_bugs, shape_bugs, .names_baseline = true, .has_own_verdicts = true,
     .lists_left_out_itself = true, .takes = "center metric=bugs " TEST_SETTINGS},
    {"phases", "Hot, warm and cold phases", build_phases, .takes = "phases"},
    {"measurements", "The comparison under each measurement", build_measurements, .names_baseline = true,
     .takes = "center"},
    {"horizons", "The comparison at earlier horizons", build_horizons, .names_baseline = true, .takes = "center"},
    {"union", "The union of 1, 2 and more trials", build_union, .counts_own_edges = true},
    {"overlap", "What one config covers and another does not", build_overlap, .counts_own_edges = true},
    {.name = "code", .title = "Functions that configs reach differently", .build = build_code, .names_baseline = true},
    {.name = "relcov", .title = "How much of each config's branches the others cover", .build = build_relcov},
    {"live", "Each trial now: dead, stalled, running or finished", build_live, .lists_left_out_itself = true,
     .applies = is_being_watched},
    {"left-out", "Trials left out", build_left_out, .lists_left_out_itself = true, .takes = VERDICT_SETTINGS},
    {"checks", "A reviewer's checklist", build_checks},
    {"sources", "What was read, and what was skipped", build_sources, .lists_left_out_itself = true,
     .takes = "metric goal seed-coverage"},
    {"readings", "How the input is read, and how else it could be", build_readings, .lists_left_out_itself = true},
};
const size_t table_spec_count = COUNT_OF(table_specs);
const TableSpec overview_spec = {"summary", "Overview", build_overview, .lists_left_out_itself = true};
const TableSpec smite_spec = {"summary", "Evaluation metrics", build_smite};

const TableSpec *table_named(const char *name)
{
	EACH (spec, table_specs, table_spec_count)
		if (text_equal(spec->name, name))
			return spec;
	return NULL;
}

Table *table_build(Arena *arena, const TableSpec *spec, Analysis *analysis, Error *error)
{
	Table *table = table_new(arena, spec->name, spec->title, analysis->settings->alpha);
	table->print = print_of(arena, analysis->settings);
	if (!shown_names_exist(analysis, error) || !spec->build(table, analysis, error))
		return NULL;
	if (spec->is_of_history) {
		table_format(table);
		return table;
	}
	table->baseline = arena_string(arena, analysis->baseline);
	if (table->baseline && analysis->configs.count > 1 && !analysis->baseline_guessed && !spec->names_baseline) {
		table_add_note(table, "The baseline is %s.", table->baseline);
		table->baseline_note = VEC_LAST(table->notes);
	}
	NameList differences = words_differences(
	    arena, analysis, NULL, spec->counts_own_edges ? ASPECT_OWN_COUNT : aspect_counted(analysis->metrics));
	VEC_EACH (sentence, differences)
		table_add_note(table, "%s", *sentence);
	NameList disclosures = words_disclosures(arena, analysis);
	VEC_EACH (sentence, disclosures)
		table_add_note(table, "%s", *sentence);
	if (!spec->lists_left_out_itself)
		left_out_add_all(table, analysis);
	table_order_rows(table, analysis);
	table_format(table);
	return table;
}
