#include "core/analysis/checks.h"

#include "core/analysis/builds.h"
#include "core/analysis/flags.h"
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

/* The different values of a fact among the included trials, up to one more than are ever named. */
static NameList distinct_values(Arena *arena, const Scope *scope, const char *name)
{
	NameList values = {0};
	EACH (member, scope->members, scope->count) {
		const char *value = member_included(member) ? setup_fact(&member->trial->setup, name) : NULL;
		VEC_EACH (seen, values)
			if (fact_values_equal(name, *seen, value))
				value = NULL;
		if (value && values.count <= MOST_NAMED)
			VEC_PUSH(arena, values, value);
	}
	return values;
}

static Finding one_value(Arena *arena, const Scope *scope, const char *name, const char *what)
{
	NameList values = distinct_values(arena, scope, name);
	if (!values.count)
		return (Finding){CHECK_UNKNOWN, arena_printf(arena, "the %s is not recorded", what)};
	if (values.count == 1)
		return (Finding){CHECK_PASS, arena_printf(arena, "one %s: %s", what, values.at[0])};
	return (Finding){CHECK_WARN, arena_printf(arena, "the %s differs: %s", what, names_join(arena, values, ", "))};
}

/* The hashes that manifests record for a target's key. None unless every trial was given that file. */
static NameList recorded_values(Arena *arena, const Scope *scope, const char *key)
{
	NameList values = {0};
	EACH (member, scope->members, scope->count) {
		const Trial *trial = member->trial;
		const PlanSection *target = trial->plan ? section_named(trial->plan->targets, trial->run_record->target) : NULL,
		                  *config = target ? section_named(trial->plan->configs, trial->run_record->config) : NULL;
		const char *path = target ? fact_named(target->values, key) : NULL,
		           *hash = path ? fact_named(target->hashes, path) : NULL;
		if (!hash || !config || !config->command || !strcasestr(config->command, arena_printf(arena, "{%s}", key)))
			return (NameList){0};
		VEC_PUSH(arena, values, arena_printf(arena, "%.12s", hash));
	}
	names_sort(&values);
	return values;
}

/* By the hashes of a manifest, else by the fuzzers' own command lines. */
static Finding one_file(Arena *arena, const Scope *scope, const char *key, const char *fact, const char *what)
{
	NameList hashes = recorded_values(arena, scope, key);
	if (!hashes.count)
		return one_value(arena, scope, fact, what);
	return hashes.count == 1
	           ? (Finding){CHECK_PASS, arena_printf(arena, "one %s, with SHA-256 %s…", what, hashes.at[0])}
	           : (Finding){CHECK_WARN, arena_printf(arena, "the %s differs: SHA-256 %s", what,
	                                                names_in_words(arena, hashes, MOST_NAMED))};
}

static Finding one_build(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	Finding binary = one_file(arena, scope, "binary", FACT_BINARY, "binary"),
	        map = one_value(arena, scope, FACT_MAP_SIZE, "map size");
	if (binary.status == map.status)
		return (Finding){map.status, arena_printf(arena, "%s; %s", binary.detail, map.detail)};
	return map.status == CHECK_WARN || binary.status == CHECK_UNKNOWN ? map : binary;
}

static Finding one_set_of_seeds(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	return one_file(arena, scope, "seeds", FACT_SEEDS, "seed folder");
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
	bool recorded = false;
	EACH (member, scope->members, scope->count) {
		recorded |= member->trial->setup.knows_command;
		if (member_included(member) && member->flags & BIT(FLAG_DIFFERENT_SETUP))
			VEC_PUSH(arena, odd, member->trial->id);
	}
	if (!recorded)
		return (Finding){CHECK_UNKNOWN, "no command line is recorded"};
	VEC_EACH (pair, analysis->pairs) {
		const Cell *ours = scope_cell(scope, pair->config), *theirs = scope_cell(scope, pair->baseline);
		if (ours && theirs)
			add_differences(arena, ours, theirs, names, &differences);
	}
	if (!differences.count)
		VEC_PUSH(arena, differences, "no option differs between configs");
	if (odd.count)
		VEC_PUSH(arena, differences,
		         arena_printf(arena, "set up unlike their fellows: %s", names_in_words(arena, odd, MOST_NAMED)));
	return (Finding){odd.count ? CHECK_WARN : CHECK_PASS, names_join(arena, differences, "; ")};
}

/* Hashed edges fill a map whose size is a power of two; a map of any other size has a slot for each edge. */
static Finding collisions(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	double densest = NAN;
	bool sized_to_fit = false;
	EACH (member, scope->members, scope->count) {
		const Coverage *own = member_included(member) ? trial_coverage(member->trial, OWN_MEASUREMENT) : NULL;
		if (!own)
			continue;
		int exponent;
		double size = member->trial->map_size, final = curve_at(&own->curve, INFINITY, member->end_s);
		if (known(size) && frexp(size, &exponent) != 0.5)
			sized_to_fit = true;
		else
			densest = fmax(densest, text_equal(own->unit, UNIT_MAP_PERCENT) ? final : 100 * final / size);
	}
	if (!known(densest))
		return sized_to_fit ? (Finding){CHECK_PASS, "the map has a slot for each edge"}
		                    : (Finding){CHECK_UNKNOWN, "the map size is not recorded"};
	double edges = -log(1 - fmin(densest, 99.9) / 100), hidden_pct = edges > 0 ? 100 - densest / edges : 0;
	return (Finding){hidden_pct > 5 ? CHECK_WARN : CHECK_PASS,
	                 arena_printf(arena,
	                              "the map is up to %.1f%% full; if edges are hashed, about %.1f%% of them collide",
	                              densest, hidden_pct)};
}

static Finding own_instrumentation(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	if (!scope->measurement)
		return (Finding){CHECK_UNKNOWN, "no coverage is recorded"};
	if (!text_equal(scope->measurement, OWN_MEASUREMENT))
		return (Finding){CHECK_PASS, arena_printf(arena, "all trials are measured by %s", scope->measurement)};
	CheckStatus build = one_build(arena, analysis, scope).status;
	if (build == CHECK_WARN)
		return (Finding){build, "each fuzzer is judged on its own build; `fuzzstat measure` replays all through one"};
	return (Finding){build, build == CHECK_PASS ? "all trials count coverage on one build"
	                                            : "the build that counted coverage is not recorded"};
}

static Finding even_throughput(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	Extent rates = no_extent();
	size_t odd = 0;
	VEC_EACH (cell, scope->cells)
		extent_add(&rates, cell_describe(cell, (Selection){0}, member_metric, &(MetricId){METRIC_EXECS}).median);
	EACH (member, scope->members, scope->count)
		odd += member_included(member) && member->flags & (BIT(FLAG_SLOW) | BIT(FLAG_FAST) | BIT(FLAG_STALLED));
	if (!known(rates.low))
		return (Finding){CHECK_UNKNOWN, "no executions are recorded"};
	return (Finding){odd || rates.high > 1.25 * rates.low ? CHECK_WARN : CHECK_PASS,
	                 arena_printf(arena, "medians from %s to %s execs/s; %zu trial%s slow, fast or stalled",
	                              number_round(arena, rates.low), number_round(arena, rates.high), odd, plural(odd))};
}

static Finding still_running(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	size_t running = 0, timed = 0;
	EACH (member, scope->members, scope->count) {
		running += member->trial->running;
		timed += known(member->trial->end_s);
	}
	if (running)
		return (Finding){CHECK_WARN,
		                 arena_printf(arena,
		                              "%zu trial%s still running; stopping when p looks good inflates false positives",
		                              running, plural(running))};
	return timed ? (Finding){CHECK_PASS, "no trial is running"} : (Finding){CHECK_UNKNOWN, "no times are recorded"};
}

static Finding fair_launch(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	NameList machines = {0}, died = {0};
	size_t recorded = 0, seeded = 0;
	EACH (member, scope->members, scope->count) {
		const RunTrial *record = member->trial->run_record;
		if (!record)
			continue;
		recorded++;
		seeded += known(record->seed);
		VEC_PUSH(arena, machines, record->machine);
		if (record->state == RUN_DIED)
			VEC_PUSH(arena, died, member->trial->id);
	}
	names_sort(&machines);
	if (recorded < scope->count)
		return (Finding){CHECK_UNKNOWN,
		                 arena_printf(arena, "no manifest says how %zu trial%s launched", scope->count - recorded,
		                              scope->count - recorded == 1 ? " was" : "s were")};
	return (Finding){died.count ? CHECK_WARN : CHECK_PASS,
	                 arena_printf(arena, "interleaved and pinned on %s, %s%s%s",
	                              names_in_words(arena, machines, MOST_NAMED),
	                              seeded == recorded ? "paired by seed" : "with no common seeds",
	                              died.count ? "; died: " : "", names_in_words(arena, died, MOST_NAMED))};
}

static Finding independent_trials(Arena *arena, const Analysis *analysis, const Scope *scope)
{
	(void)analysis;
	size_t copies = 0, sharing = 0;
	EACH (member, scope->members, scope->count) {
		copies += member_included(member) && member->flags & BIT(FLAG_DUPLICATE);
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
    {"launch", fair_launch, .needs_manifest = true},
};
const size_t check_count = COUNT_OF(checks);
