#include "core/analysis/checks.h"

#include "core/analysis/builds.h"
#include "core/analysis/flags.h"
#include "core/analysis/likeness.h"
#include "core/analysis/random_seeds.h"
#include "core/analysis/sample.h"

enum { ENOUGH_TRIALS = 10, ENOUGH_HOURS = 23, MOST_NAMED = 4 };

static double one(const Member *member, const void *unused)
{
	(void)member;
	(void)unused;
	return 1;
}

static Extent trial_counts(const Analysis *analysis, const Scope *scope)
{
	Extent counts = no_extent();
	if (scope->cells.count < analysis->configs.count)
		extent_add(&counts, 0);
	VEC_EACH (cell, scope->cells)
		extent_add(&counts, (double)cell_describe(cell, (Selection){0}, one, NULL).count);
	return counts;
}

static Finding enough_trials(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	double fewest = trial_counts(analysis, scope).low;
	if (fewest >= ENOUGH_TRIALS)
		return (Finding){CHECK_PASS, arena_printf(arena, "%.0f or more for each config", fewest)};
	return (Finding){CHECK_WARN,
	                 arena_printf(arena, "some config has %.0f; reviewers expect %d or more", fewest, ENOUGH_TRIALS)};
}

static Finding enough_hours(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	const char *horizon = number_duration(arena, scope->horizon_s);
	if (!known(scope->horizon_s))
		return (Finding){CHECK_UNKNOWN, "no duration is recorded"};
	if (scope->horizon_s >= ENOUGH_HOURS * 3600)
		return (Finding){CHECK_PASS, arena_printf(arena, "the horizon is %s", horizon)};
	return (Finding){CHECK_WARN, arena_printf(arena, "the horizon is %s; reviewers expect about 24h", horizon)};
}

static Finding equal_numbers(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	Extent counts = trial_counts(analysis, scope);
	if (counts.low == counts.high)
		return (Finding){CHECK_PASS, arena_printf(arena, "each config has %.0f", counts.low)};
	return (Finding){CHECK_WARN, arena_printf(arena, "configs have from %.0f to %.0f trials", counts.low, counts.high)};
}

/* `shown` is what the record shows where the aspect is the same. */
static Finding finding_of(Arena *arena, const Survey *survey, Aspect aspect, const char *shown, const char *unknown)
{
	if (survey->of[aspect] == MATCH_DIFFERENT)
		return (Finding){CHECK_WARN, survey_difference(arena, survey, aspect)};
	return survey->of[aspect] == MATCH_SAME ? (Finding){CHECK_PASS, shown} : (Finding){CHECK_UNKNOWN, unknown};
}

/* What stands for all, once they are known to agree. */
static const Member *first_included(const Scope *scope)
{
	EACH (member, scope->members, scope->count)
		if (member_included(member))
			return member;
	return scope->members;
}

static const char *words_file(Arena *arena, const Scope *scope, const char *what, Detail hash, const char *fact)
{
	const Member *member = first_included(scope);
	const char *path = setup_fact(&member->trial->setup, fact);
	if (member_detail(member, hash))
		return arena_printf(arena, "one %s, with SHA-256 %.12s…", what, member_detail(member, hash));
	return path ? arena_printf(arena, "one %s: %s", what, path) : "";
}

static Finding one_build(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	Survey survey = survey_of(analysis, scope);
	if (survey.of[ASPECT_VERSIONS] == MATCH_DIFFERENT)
		return (Finding){CHECK_WARN, survey_difference(arena, &survey, ASPECT_VERSIONS)};
	Buffer shown = {0};
	const char *map_size = setup_fact(&first_included(scope)->trial->setup, FACT_MAP_SIZE);
	buffer_add(&shown, words_file(arena, scope, "binary", DETAIL_BUILD, FACT_BINARY));
	if (map_size)
		buffer_join(&shown, "; ", arena_printf(arena, "one map size: %s", map_size));
	return finding_of(arena, &survey, ASPECT_BUILD, buffer_finish(&shown, arena),
	                  "the binary is not recorded for every trial");
}

static Finding one_set_of_seeds(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	Survey survey = survey_of(analysis, scope);
	return finding_of(arena, &survey, ASPECT_SEEDS, words_file(arena, scope, "seed folder", DETAIL_SEEDS, FACT_SEEDS),
	                  "the seed folder is not recorded for every trial");
}

static Finding like_machines(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	Survey survey = survey_of(analysis, scope);
	bool only_names_differ =
	    survey.of[ASPECT_MACHINES] == MATCH_DIFFERENT && survey.of[ASPECT_HARDWARE] != MATCH_DIFFERENT;
	return finding_of(arena, &survey, only_names_differ ? ASPECT_MACHINES : ASPECT_HARDWARE,
	                  "the configs ran on like machines", "the machine is not recorded for every trial");
}

static void add_differences(Arena *arena, const Cell *ours, const Cell *theirs, NameList names, NameList *differences)
{
	NameList words = {0};
	VEC_EACH (name, names) {
		const char *own, *other;
		if (!text_among(*name, FACT_BINARY " " FACT_MAP_SIZE) && cell_usual_fact(ours, *name, &own) &&
		    cell_usual_fact(theirs, *name, &other) && !fact_values_equal(*name, own, other))
			VEC_PUSH(arena, words, fact_words(arena, *name, own));
	}
	if (words.count)
		VEC_PUSH(arena, *differences,
		         arena_printf(arena, "%s has %s", ours->config, names_in_words(arena, words, MOST_NAMED)));
}

static Finding options(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	NameList names = fact_names(arena, scope->members, scope->count), differences = {0}, odd = {0};
	bool recorded = true;
	EACH (member, scope->members, scope->count) {
		recorded &= member->trial->setup.knows_command || !member_included(member);
		if (member_included(member) && member->flags & BIT(FLAG_DIFFERENT_SETUP))
			VEC_PUSH(arena, odd, member->trial->id);
	}
	if (!recorded && !odd.count)
		return (Finding){CHECK_UNKNOWN, "the command line is not recorded for every trial"};
	VEC_EACH (pair, analysis->pairs) {
		const Cell *ours = scope_cell(scope, pair->config), *theirs = scope_cell(scope, pair->baseline);
		if (ours && theirs)
			add_differences(arena, ours, theirs, names, &differences);
	}
	if (!differences.count)
		VEC_PUSH(arena, differences, "no option differs between configs");
	if (odd.count)
		VEC_PUSH(
		    arena, differences,
		    arena_printf(arena, "set up unlike the rest of their config: %s", names_in_words(arena, odd, MOST_NAMED)));
	return (Finding){odd.count ? CHECK_WARN : CHECK_PASS, names_join(arena, differences, "; ")};
}

/* Hashed edges fill a map whose size is a power of two; a map of any other size has a slot for each edge. */
static Finding collisions(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	double densest = NAN;
	bool sized_to_fit = false, complete = true;
	EACH (member, scope->members, scope->count) {
		const Coverage *own = member_included(member) ? trial_coverage(member->trial, OWN_MEASUREMENT) : NULL;
		if (!own)
			continue;
		int exponent;
		double size = member->trial->map_size, final = curve_at(&own->curve, INFINITY, member->end_s);
		complete &= known(size) || text_equal(own->unit, UNIT_MAP_PERCENT);
		if (known(size) && frexp(size, &exponent) != 0.5)
			sized_to_fit = true;
		else
			densest = fmax(densest, text_equal(own->unit, UNIT_MAP_PERCENT) ? final : 100 * final / size);
	}
	if (!known(densest))
		return sized_to_fit && complete ? (Finding){CHECK_PASS, "the map has a slot for each edge"}
		                                : (Finding){CHECK_UNKNOWN, "the map size is not recorded"};
	double edges = -log(1 - fmin(densest, 99.9) / 100), hidden_pct = edges > 0 ? 100 - densest / edges : 0;
	if (hidden_pct <= 5 && !complete)
		return (Finding){CHECK_UNKNOWN, "the map size is not recorded for every trial"};
	return (Finding){hidden_pct > 5 ? CHECK_WARN : CHECK_PASS,
	                 arena_printf(arena,
	                              "the map is up to %.1f%% full; if edges are hashed, about %.1f%% of them collide",
	                              densest, hidden_pct)};
}

static Finding own_instrumentation(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	if (!scope->has_coverage)
		return (Finding){CHECK_UNKNOWN, "no coverage is recorded"};
	Survey survey = survey_of(analysis, scope);
	const Coverage *coverage = first_included(scope)->coverage;
	bool is_neutral = coverage && coverage->neutral;
	if (survey.of[ASPECT_MEASURE] == MATCH_DIFFERENT && !is_neutral)
		return (Finding){CHECK_WARN,
		                 "each fuzzer is judged on its own build; `fuzzstat measure` replays all through one"};
	return finding_of(arena, &survey, survey.of[ASPECT_INPUTS] == MATCH_DIFFERENT ? ASPECT_INPUTS : ASPECT_MEASURE,
	                  is_neutral ? arena_printf(arena, "all trials are measured by %s", scope->measurement)
	                             : "all trials count coverage on one build",
	                  "the build that counted coverage is not recorded");
}

static Finding even_throughput(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	Extent rates = no_extent();
	size_t odd = 0, silent = 0;
	VEC_EACH (cell, scope->cells) {
		double rate = cell_describe(cell, (Selection){0}, member_metric, &(MetricId){METRIC_EXECS}).median;
		extent_add(&rates, rate);
		silent += !known(rate);
	}
	EACH (member, scope->members, scope->count)
		odd += member_included(member) && member->flags & (BIT(FLAG_SLOW) | BIT(FLAG_FAST) | BIT(FLAG_STALLED));
	bool uneven = odd || rates.high > 1.25 * rates.low;
	if (silent && !uneven)
		return (Finding){CHECK_UNKNOWN, "the executions are not recorded for every config"};
	return (Finding){uneven ? CHECK_WARN : CHECK_PASS,
	                 arena_printf(arena, "medians from %s to %s execs/s; %zu trial%s slow, fast or stalled",
	                              number_round(arena, rates.low), number_round(arena, rates.high), odd, plural(odd))};
}

static Finding still_running(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	size_t running = 0, timed = 0;
	EACH (member, scope->members, scope->count) {
		running += member->trial->running;
		timed += known(member->trial->end_s) || !member_readable(member);
	}
	if (running)
		return (Finding){CHECK_WARN,
		                 arena_printf(arena,
		                              "%zu trial%s still running; stopping when p looks good inflates false positives",
		                              running, plural(running))};
	return timed == scope->count ? (Finding){CHECK_PASS, "no trial is running"}
	                             : (Finding){CHECK_UNKNOWN, "no end is recorded for some trials"};
}

static Finding fair_launch(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	NameList died = {0};
	EACH (member, scope->members, scope->count)
		if (member->trial->run_record && member->trial->run_record->state == RUN_DIED)
			VEC_PUSH(arena, died, member->trial->id);
	Survey survey = survey_of(analysis, scope);
	bool by_one_run = survey.of[ASPECT_RUNS] == MATCH_SAME;
	Finding finding = finding_of(
	    arena, &survey, ASPECT_PERIOD,
	    arena_printf(arena, "%s, %s", by_one_run ? "interleaved and pinned" : "the configs ran in the same period",
	                 survey.of[ASPECT_RANDOM_SEEDS] == MATCH_SAME ? "paired by seed"
	                                                              : "with no common seeds on record"),
	    "the start is not recorded for every trial");
	if (!died.count)
		return finding;
	return (Finding){CHECK_WARN,
	                 arena_printf(arena, "%s; died: %s", finding.detail, names_in_words(arena, died, MOST_NAMED))};
}

static Finding independent_trials(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	size_t copies = 0, sharing = 0, without_rows = 0;
	EACH (member, scope->members, scope->count) {
		copies += member_included(member) && member->flags & BIT(FLAG_DUPLICATE);
		without_rows +=
		    member_included(member) && !member->trial->fingerprint && !member_detail(member, DETAIL_RANDOM_SEED);
		sharing += member_included(member) && member->trial->setup.shares_corpus;
	}
	const char *same_seed = shared_random_seeds(arena, scope);
	if (same_seed)
		return (Finding){CHECK_WARN, same_seed};
	if (copies)
		return (Finding){CHECK_WARN,
		                 arena_printf(arena, "%zu trial%s with the same rows as another", copies, plural(copies))};
	if (sharing > 1)
		return (Finding){CHECK_WARN, arena_printf(arena, "%zu trials are jobs that shared a corpus", sharing)};
	if (without_rows)
		return (Finding){CHECK_UNKNOWN, "some trials have neither a curve nor a random seed to tell a copy by"};
	return (Finding){CHECK_PASS, "no trial repeats another"};
}

const Check checks[] = {
    {"trials", enough_trials},
    {"hours", enough_hours},
    {"equal-numbers", equal_numbers},
    {"one-build", one_build},
    {"seeds", one_set_of_seeds},
    {"options", options},
    {"collisions", collisions},
    {"instrumentation", own_instrumentation},
    {"throughput", even_throughput},
    {"running", still_running},
    {"independence", independent_trials},
    {"launch", fair_launch},
    {"machines", like_machines},
};
const size_t check_count = COUNT_OF(checks);
