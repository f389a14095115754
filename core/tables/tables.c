#include "core/tables/tables.h"

#include "core/claims/effects.h"
#include "core/present/left_out.h"
#include "core/present/likeness_words.h"
#include "core/present/method.h"
#include "core/present/name_order.h"

static bool has_budget(const Analysis *analysis)
{
	return analysis->settings->trial_budget > 0;
}

static bool seeks_the_best(const Analysis *analysis)
{
	return analysis->settings->stop == STOP_BEST || analysis_has_factors(analysis);
}

static bool has_experiments(const Analysis *analysis)
{
	return analysis->experiments;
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

/* It is as large as the input. */
static bool only_on_request(const Analysis *analysis)
{
	(void)analysis;
	return false;
}

const TableSpec table_specs[] = {
    {"summary", "Each config against the baseline", build_summary, .glance = glance_at_summary, .names_baseline = true,
     .has_own_verdicts = true, .takes = "center",
     .columns =
         "target metric baseline config horizon_s n_baseline n_config median_baseline median_config iqr_baseline "
         "iqr_config change_pct u a12 a12_low a12_high p p_adj m test verdict caveats union_baseline union_config "
         "execs_baseline execs_config",
     .more = "As text it shows the first metric, and those that are asked for or disagree. `--center mean` adds "
             "mean_baseline and mean_config."},
    {"overall", "One answer over all targets", build_overall, .names_baseline = true, .has_own_verdicts = true,
     .takes = "center",
     .columns =
         "metric baseline config targets wins losses a12 a12_low a12_high p p_adj ratio ratio_low ratio_high "
         "verdict caveats change_pct mean_change_pct median_change_pct p_signed_rank carried_by change_without_pct",
     .more = "`--budget` adds n, p_seq and advice."},
    {.name = "main",
     .title = "The table for a paper: targets down, configs across",
     .build = build_main,
     .paper = shape_main,
     .text_as_paper = true,
     .names_baseline = true,
     .has_own_verdicts = true,
     .lists_left_out_itself = true,
     .takes = "center " VERDICT_SETTINGS,
     .columns =
         "target bug baseline config unit n found median mean iqr sd change_pct speedup a12 p_adj verdict caveats "
         "best overall_change_pct overall_speedup overall_low overall_high overall_verdict wins ties losses "
         "mean_rank",
     .more = "It is of the first metric, or of times to bugs where there is no coverage.",
     .example = "--paper ieee -o main.tex @demo"},
    {"gate", "Whether each config keeps the margin", build_gate, .names_baseline = true, .takes = "margin watch-only",
     .columns = "target metric baseline config ratio p_keep p_lose status reason trials_needed caveats change_pct "
                "change_low_pct change_high_pct margin speed_pct verdict watch_only note",
     .example = "--margin 5% @demo"},
    {"trend", "The versions at which results changed", build_trend, .is_of_history = true, .has_own_verdicts = true,
     .lists_left_out_itself = true, .takes = "metric goal seed-coverage alpha center", .applies = is_history,
     .columns = "metric config earliest latest change_pct p verdict caveats moved before",
     .more = "`--alpha` is 0.01 unless given.", .example = "nightly/"},
    {"sequential", "When to stop running trials", build_sequential, .names_baseline = true, .applies = has_budget,
     .columns = "target metric baseline config n a12 p p_seq p_adj advice",
     .more = "Each comparison at its latest look.", .example = "--budget 20 @demo"},
    {"factors", "What each factor gives, and which need each other", build_factors, .names_baseline = true,
     .has_own_verdicts = true, .takes = "center", .applies = analysis_has_factors,
     .columns = "metric term a12 p p_adj ratio ratio_low ratio_high verdict caveats reference targets change_pct",
     .more = "A plan names factors by `vary`; else `--column factor=NAME` does, or {factor.NAME} in a layout.",
     .example = "runs/"},
    {"best", "The best config, and those tied with it", build_best, .names_baseline = true, .takes = "center",
     .applies = seeks_the_best, .columns = "config status beaten_by n a12 change_pct caveats",
     .more = "The status is best, tied, beaten or untested."},
    {"experiments", "The planned trials, and those added later", build_experiments, .names_baseline = true,
     .has_own_verdicts = true, .takes = "center", .applies = has_experiments,
     .columns = "experiment baseline config budget n change_pct a12 p_adj verdict advice caveats", .example = "runs/"},
    {"trials", "Every trial", build_trials, .takes = "groups group-by",
     .columns = "config target trial path format end_s final auc execs group flags included reason machine processor "
                "start finish random_seed fuzzer_sha256 build_sha256 seeds_sha256 ending log replay_sha256 inputs_lost "
                "inputs_undated memory cpu restarts",
     .more = "Unreadable ones are listed too. Each further `--metric` adds a column.",
     .example = "--filter flag:slow @demo"},
    {"curves", "Each trial's values over time, for plots of your own", build_curves, .applies = only_on_request,
     .columns = "config target trial time value", .more = "Time is in seconds.", .example = "-o curves.csv @demo"},
    {"groups", "The comparison within throughput groups", build_groups, .names_baseline = true,
     .takes = "center groups group-by", .columns = "group holds a12_all verdict_all verdict_at_execs",
     .more = "It has the summary's columns too."},
    {"coverage", "Coverage of every config", build_coverage, shape_coverage, .names_baseline = true, .takes = "center",
     .columns = "target config n median mean q1 q3 min max union unique unit"},
    {"ranking", "Ranks over all targets", build_ranking, .takes = "center",
     .columns = "config mean_rank score_pct wins losses friedman_p critical_difference targets caveats"},
    {"pairs", "Wins between all pairs of configs", build_pairs, .columns = "config",
     .more = "Each config adds a column beats_NAME, which counts targets."},
    {"paired", "Paired trials", build_paired, .names_baseline = true, .has_own_verdicts = true,
     .columns = "target metric baseline config pairs wins losses ties median_diff diff_low diff_high p_sign p_wilcoxon "
                "p_adj verdict caveats",
     .more = "Trials pair by their seeds, or else by their names."},
    {"ratio", "Ratios against a margin", build_ratio, .names_baseline = true, .takes = "center margin",
     .columns = "target metric baseline config ratio ratio_low ratio_high margin holds reason",
     .example = "--margin 1.1 @demo"},
    {"power", "What the experiment could detect", build_power, .names_baseline = true, .takes = "center effect",
     .columns = "target metric baseline config power detectable trials_needed", .example = "--effect 5% @demo"},
    {"bugs", "Time to bug", build_bugs, shape_bugs, .names_baseline = true, .has_own_verdicts = true,
     .lists_left_out_itself = true, .takes = "center metric=bugs " TEST_SETTINGS,
     .columns =
         "target bug config n found mean_s median_s rmst_s speedup a12 p p_logrank p_fisher p_adj reached baseline"
         " horizon_s m verdict caveats compared_s",
     .more = "horizon_s is how long that config ran, and compared_s how long it and its baseline both did.",
     .example = "runs/"},
    {"phases", "Hot, warm and cold phases", build_phases, .takes = "phases",
     .columns = "target config hot_pct warm_pct cold_pct hot_execs warm_execs cold_execs"},
    {"measurements", "The comparison under each measurement", build_measurements, .names_baseline = true,
     .takes = "center", .columns = "measurement", .more = "It has the summary's columns too.",
     .example = "runs/ coverage.tar.gz"},
    {"horizons", "The comparison at earlier horizons", build_horizons, .names_baseline = true, .takes = "center",
     .columns = "target metric baseline config horizon_s change_pct a12 p p_adj verdict",
     .more = "There is one at each eighth of the horizon."},
    {"union", "The union of 1, 2 and more trials", build_union, .counts_own_edges = true,
     .columns = "target config trials union gain_pct"},
    {"overlap", "What one config covers and another does not", build_overlap, .counts_own_edges = true,
     .columns = "target baseline config n_baseline n_config both only_baseline only_config"},
    {.name = "code",
     .title = "Functions that configs reach differently",
     .build = build_code,
     .names_baseline = true,
     .columns = "target baseline config file function line reached_baseline reached_config branches_baseline "
                "branches_config first_s p p_adj input",
     .more = "It needs source coverage. The clearest difference comes first.",
     .example = "runs/"},
    {.name = "relcov",
     .title = "How much of each config's branches the others cover",
     .build = build_relcov,
     .columns = "target config other relcov relscore",
     .more = "It needs source coverage.",
     .example = "runs/"},
    {"live", "Each trial now: dead, stalled, running or finished", build_live, .lists_left_out_itself = true,
     .applies = is_being_watched,
     .columns = "config target trial state clock_s execs coverage since_find_s crashes cpu flags",
     .example = "--watch runs/"},
    {"left-out", "Trials left out", build_left_out, .lists_left_out_itself = true, .takes = VERDICT_SETTINGS,
     .columns = "id reason put_back"},
    {"checks", "A reviewer's checklist", build_checks, .columns = "check target status detail"},
    {"sources", "What was read, and what was skipped", build_sources, .lists_left_out_itself = true,
     .takes = "metric goal seed-coverage", .columns = "status path detail",
     .more = "It has every warning, and the sheets, columns and rows that were ignored."},
    {"readings", "How the input is read, and how else it could be", build_readings, .lists_left_out_itself = true,
     .columns = "status options configs targets trials score example terms roles",
     .more = "Each reading comes with the options that select it."},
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
