#include "core/analysis/roster.h"
#include "core/base/suggest.h"

#include <fnmatch.h>

static bool check_name(Analysis *analysis, const char *option, const char *name, const char *kind, NameList valid,
                       Error *error)
{
	return names_find(valid, name) >= 0 || error_set(error, "--%s: there is no %s '%s'; %s", option, kind, name,
	                                                 names_suggest(&analysis->arena, valid, name));
}

/* Options may give a name as it was read, or as it is printed. */
static const char *printed(const Analysis *analysis, NameList valid, const char *name)
{
	VEC_EACH (respelling, analysis->campaign->respellings)
		if (text_equal(respelling->name, name) && names_find(valid, name) < 0)
			return respelling->value;
	return names_find(valid, name) >= 0 ? name : settings_printed_name(analysis->settings, name);
}

static bool choose_names(Analysis *analysis, const char *option, const char *kind, NameList wanted, NameList valid,
                         NameList *chosen, Error *error)
{
	VEC_EACH (name, wanted) {
		const char *found = printed(analysis, valid, *name);
		if (!check_name(analysis, option, found, kind, valid, error))
			return false;
		if (names_find(*chosen, found) < 0)
			VEC_PUSH(&analysis->arena, *chosen, found);
	}
	return true;
}

static bool choose_measurement(Analysis *analysis, Error *error)
{
	const Campaign *campaign = analysis->campaign;
	analysis->measurement = settings_given(analysis->settings, SETTING_MEASUREMENT, NULL);
	if (analysis->measurement)
		return check_name(analysis, "measurement", analysis->measurement, "measurement", campaign->measurements, error);
	/* The one that most trials have; then the one that its producer reports; then the fuzzer's own. */
	size_t best = 0;
	VEC_EACH (name, campaign->measurements) {
		size_t trials = 0;
		Preference preference = PREFER_NONE;
		bool own = text_equal(*name, OWN_MEASUREMENT);
		VEC_EACH (trial, campaign->trials) {
			const Coverage *coverage = trial_coverage(trial, *name);
			trials += coverage || (trial->bug_timings.count &&
			                       (own ? trial->bugs.labelled : trial_bugs(trial, *name) != &trial->bugs));
			preference = coverage ? MAX(preference, coverage->preference) : preference;
		}
		size_t score = (preference == PREFER_REPORTED ? 8 : 4) * trials + (own ? 2 : preference == PREFER_FIRST);
		if (score > best) {
			best = score;
			analysis->measurement = *name;
		}
	}
	return true;
}

/* A key that is some trial's id is that id, whatever characters it has. */
static NameList exclusion_patterns(Analysis *analysis)
{
	NameList patterns = {0};
	VEC_EACH (entry, analysis->settings->entries) {
		bool is_pattern = entry->id == SETTING_EXCLUDE && strpbrk(entry->key, "*?[");
		EACH (trial, analysis->campaign->trials.at, is_pattern ? analysis->campaign->trials.count : 0)
			is_pattern &= !text_equal(trial->id, entry->key) && !text_equal(trial->id_as_read, entry->key);
		if (is_pattern)
			VEC_PUSH(&analysis->arena, patterns, entry->key);
	}
	return patterns;
}

static void add_member(Analysis *analysis, const Trial *trial, const Map *exclusions, NameList patterns, Map *used)
{
	Member member = {.trial = trial};
	const SettingEntry *exclusion = map_get(exclusions, trial->id);
	if (!exclusion)
		exclusion = map_get(exclusions, trial->id_as_read);
	if (exclusion)
		map_add(used, exclusion->key);
	VEC_EACH (pattern, patterns)
		if (!fnmatch(*pattern, trial->id, 0) || !fnmatch(*pattern, trial->id_as_read, 0)) {
			map_add(used, *pattern);
			exclusion = exclusion ? exclusion : map_get(exclusions, *pattern);
		}
	if (trial->problem) {
		member.standing = STANDING_UNREADABLE;
		member.reason = arena_printf(&analysis->arena, "unreadable: %s", trial->problem);
	} else if (exclusion) {
		member.standing = STANDING_EXCLUDED;
		member.reason = *exclusion->value ? exclusion->value : "no reason given";
	}
	VEC_PUSH(&analysis->arena, analysis->members, member);
}

static bool report_unknown_exclusions(Analysis *analysis, const Map *used, Error *error)
{
	VEC_EACH (entry, analysis->settings->entries) {
		if (entry->id != SETTING_EXCLUDE || map_find(used, span_of(entry->key)))
			continue;
		if (!entry->from_study)
			return error_set(
			    error, "--exclude: there is no trial '%s'; ids look like %s, and `fuzzstat table trials` lists them",
			    entry->key, analysis->campaign->trials.at[0].id);
		notice_add(&analysis->arena, &analysis->notices, SEVERITY_WARNING,
		           "the study excludes %s, but there is no such trial", entry->key);
		VEC_LAST(analysis->notices).code = CODE_STALE_STUDY;
	}
	return true;
}

/* Trials from elsewhere are in each. */
static bool is_of_experiment(const Analysis *analysis, const RunTrial *record)
{
	Experiment chosen = analysis->experiment;
	return !analysis->experiments || !record ||
	       (record->number > chosen.before && record->number <= chosen.before + chosen.budget);
}

static bool choose_members(Analysis *analysis, NameList configs, NameList targets, Error *error)
{
	Map exclusions = {0}, used = {0};
	VEC_EACH (entry, analysis->settings->entries)
		if (entry->id == SETTING_EXCLUDE)
			map_put(&exclusions, entry->key, entry);
	NameList patterns = exclusion_patterns(analysis);
	analysis->members.capacity = analysis->campaign->trials.count;
	analysis->members.at = ARENA_NEW(&analysis->arena, Member, analysis->members.capacity);
	VEC_EACH (trial, analysis->campaign->trials) {
		add_member(analysis, trial, &exclusions, patterns, &used);
		if ((configs.count && names_find(configs, trial->label[ROLE_CONFIG]) < 0) ||
		    (targets.count && names_find(targets, trial->label[ROLE_TARGET]) < 0) ||
		    !is_of_experiment(analysis, trial->run_record))
			analysis->members.count--;
	}
	bool valid = report_unknown_exclusions(analysis, &used, error);
	map_free(&exclusions);
	map_free(&used);
	return valid && (analysis->members.count ||
	                 error_set(error, "no trial has one of those --configs and one of those --targets"));
}

static void link_replicates(Cell *cell)
{
	Map latest = {0};
	EACH (member, cell->members, cell->count) {
		if (!member->trial->seed)
			continue;
		MapEntry *entry = map_entry(&latest, span_of(member->trial->seed));
		if (entry->value) {
			((Member *)entry->value)->next_replicate = member;
			member->is_replicate = cell->has_replicates = true;
		}
		entry->value = member;
	}
	map_free(&latest);
}

static void build_scopes(Analysis *analysis)
{
	Arena *arena = &analysis->arena;
	VEC_EACH (member, analysis->members) {
		const char *const *label = member->trial->label;
		if (!analysis->scopes.count || !text_equal(VEC_LAST(analysis->scopes).target, label[ROLE_TARGET]))
			VEC_PUSH(arena, analysis->scopes, (Scope){.target = label[ROLE_TARGET], .members = member});
		Scope *scope = &VEC_LAST(analysis->scopes);
		if (!scope->cells.count || !text_equal(VEC_LAST(scope->cells).config, label[ROLE_CONFIG]))
			VEC_PUSH(arena, scope->cells, (Cell){.config = label[ROLE_CONFIG], .members = member});
		scope->count++;
		VEC_LAST(scope->cells).count++;
	}
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (cell, scope->cells) {
			cell->scope = scope;
			EACH (member, cell->members, cell->count)
				member->cell = cell;
			link_replicates(cell);
			VEC_PUSH(arena, analysis->configs, cell->config);
		}
	names_sort(&analysis->configs);
}

/* A name may itself hold a colon, so each one is tried. */
static bool add_named_pair(Analysis *analysis, const char *text, Error *error)
{
	NameList configs = analysis->configs;
	Pair pair = {0};
	for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
		pair.config = printed(analysis, configs, arena_span(&analysis->arena, text, (size_t)(colon - text)));
		pair.baseline = printed(analysis, configs, colon + 1);
		if (names_find(configs, pair.config) >= 0 && names_find(configs, pair.baseline) >= 0)
			break;
	}
	if (!check_name(analysis, "compare", pair.config, "config", configs, error) ||
	    !check_name(analysis, "compare", pair.baseline, "config", configs, error))
		return false;
	if (text_equal(pair.config, pair.baseline))
		return error_set(error, "--compare: %s compares a config with itself", text);
	VEC_EACH (earlier, analysis->pairs)
		if (text_equal(earlier->config, pair.config) && text_equal(earlier->baseline, pair.baseline))
			return true;
	VEC_PUSH(&analysis->arena, analysis->pairs, pair);
	return true;
}

/* NULL unless the plans of all runs name the same one, and it takes part. */
static const char *planned_baseline(const Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	const char *name = campaign->runs.count ? campaign->runs.at->manifest->plan.baseline : NULL;
	VEC_EACH (run, campaign->runs)
		name = text_equal(run->manifest->plan.baseline, name) ? name : NULL;
	long index = name ? names_find(analysis->configs, printed(analysis, analysis->configs, name)) : -1;
	return index < 0 ? NULL : analysis->configs.at[index];
}

/* The one config with every factor at its reference, else the one with none there, as when parts are left out. */
static const char *baseline_by_design(const Analysis *analysis)
{
	const char *found[2] = {NULL, NULL};
	size_t counts[2] = {0, 0};
	VEC_EACH (config, analysis->configs) {
		const Variant *variant = campaign_variant(analysis->campaign, *config);
		if (!variant)
			return NULL;
		size_t references = 0;
		VEC_EACH (factor, analysis->campaign->factors)
			references += text_equal(fact_named(variant->levels, factor->name), factor->levels.at[0]);
		if (!references || references == variant->levels.count) {
			found[!references] = *config;
			counts[!references]++;
		}
	}
	size_t kind = counts[0] == 0;
	return counts[kind] == 1 ? found[kind] : NULL;
}

static bool choose_baseline(Analysis *analysis, Error *error)
{
	NameList configs = analysis->configs;
	const char *given = settings_given(analysis->settings, SETTING_BASELINE, NULL);
	if (given) {
		analysis->baseline = printed(analysis, configs, given);
		return check_name(analysis, "baseline", analysis->baseline, "config", configs, error);
	}
	analysis->baseline = planned_baseline(analysis);
	VEC_EACH (name, analysis->campaign->baselines)
		if (!analysis->baseline && names_find(configs, *name) >= 0)
			analysis->baseline = *name;
	if (!analysis->baseline)
		analysis->baseline = baseline_by_design(analysis);
	if (!analysis->baseline && configs.count) {
		analysis->baseline = configs.at[0];
		analysis->baseline_guessed = configs.count > 1;
	}
	return true;
}

static bool choose_pairs(Analysis *analysis, NameList order, Error *error)
{
	VEC_EACH (text, analysis->settings->compare)
		if (!add_named_pair(analysis, *text, error))
			return false;
	if (!analysis->pairs.count && !choose_baseline(analysis, error))
		return false;

	NameList present = analysis->configs;
	analysis->configs = (NameList){0};
	if (analysis->baseline)
		VEC_PUSH(&analysis->arena, analysis->configs, analysis->baseline);
	if (!order.count)
		order = present;
	VEC_EACH (config, order) {
		if (text_equal(*config, analysis->baseline) || names_search(present, *config) < 0)
			continue;
		VEC_PUSH(&analysis->arena, analysis->configs, *config);
		if (analysis->baseline)
			VEC_PUSH(&analysis->arena, analysis->pairs, (Pair){*config, analysis->baseline});
	}
	if (!analysis->pairs.count)
		VEC_PUSH(&analysis->arena, analysis->pairs, (Pair){NULL, analysis->baseline});
	return true;
}

static bool have_one_schedule(const Plan *a, const Plan *b)
{
	return a->seed == b->seed && a->trials == b->trials && a->batch == b->batch && a->stop == b->stop &&
	       a->additions == b->additions && !memcmp(a->added_after, b->added_after, (size_t)a->additions * sizeof(int));
}

/* The planned one, which no later result replaces; but while a runner is at work, the one that it has reached. */
static bool choose_experiment(Analysis *analysis, const Plan *plan, Error *error)
{
	const Campaign *campaign = analysis->campaign;
	int begun = 1, chosen = analysis->settings->experiment;
	VEC_EACH (trial, campaign->trials)
		if (plan && trial->run_record)
			begun = MAX(begun, plan_experiment_of(plan, trial->run_record->number).index + 1);
	bool is_active = false;
	VEC_EACH (run, campaign->runs)
		is_active |= run->is_active;
	if (chosen > begun)
		return error_set(error,
		                 "--experiment cannot be %d, since these data have %d; a further one begins when trials are "
		                 "added to a plan with a batch",
		                 chosen, begun);
	if (!plan)
		return true;
	if (!chosen)
		chosen = is_active ? begun : 1;
	analysis->experiments = begun > 1 ? begun : 0;
	analysis->experiment = plan_experiment(plan, chosen - 1);
	return true;
}

/* The looks that the plan fixed hold unless the settings say otherwise. Runs with other seeds have no one order of
 * launch. */
static bool follow_plans(Analysis *analysis, Error *error)
{
	const Campaign *campaign = analysis->campaign;
	Settings *settings = analysis->settings;
	const Plan *plan = NULL;
	bool one_schedule = true, looked = false;
	VEC_EACH (run, campaign->runs) {
		plan = plan ? plan : &run->manifest->plan;
		one_schedule &= have_one_schedule(plan, &run->manifest->plan);
		looked |= run->manifest->plan.batch > 0;
	}
	one_schedule = one_schedule && plan && plan->batch && plan->trials % plan->batch == 0;
	if (!choose_experiment(analysis, one_schedule ? plan : NULL, error))
		return false;
	if (one_schedule && !settings_given(settings, SETTING_STOP, NULL))
		settings_set(settings, SETTING_STOP, stop_rule_names[plan->stop], NULL);
	analysis->budget_is_planned = one_schedule && !settings->trial_budget;
	if (analysis->budget_is_planned) {
		settings_set(settings, SETTING_BUDGET, arena_printf(&analysis->arena, "%d", analysis->experiment.budget), NULL);
		settings_set(settings, SETTING_BATCH, arena_printf(&analysis->arena, "%d", plan->batch), NULL);
	}
	if (looked && !settings->trial_budget)
		notice_add(&analysis->arena, &analysis->notices, SEVERITY_WARNING,
		           "runs that stop early are merged with others, and the tests do not allow for their looks; --budget "
		           "and --batch would");
	return settings->trial_budget || !settings_given(settings, SETTING_STOP, NULL) ||
	       error_set(error, "--stop needs --budget, the most trials a side that you will run");
}

static void mark_spared_cells(Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	VEC_EACH (run, campaign->runs)
		VEC_EACH (trial, run->manifest->trials) {
			if (trial->state != RUN_SPARED ||
			    plan_experiment_of(&run->manifest->plan, trial->number).index != analysis->experiment.index)
				continue;
			const Scope *scope = analysis_scope(analysis, printed(analysis, campaign->targets, trial->target));
			const Cell *cell = scope_cell(scope, printed(analysis, campaign->configs, trial->config));
			if (cell)
				scope->cells.at[cell - scope->cells.at].is_spared = true;
		}
}

/* Trials that were already running when their config was stopped do not undo the stop. */
static void mark_settled_cells(Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	if (!analysis->budget_is_planned || analysis->settings->stop != STOP_OVERALL || !analysis->baseline ||
	    !text_equal(analysis->baseline, planned_baseline(analysis)))
		return;
	VEC_EACH (run, campaign->runs)
		VEC_EACH (stop, run->manifest->stops) {
			if (stop->target || stop->experiment != analysis->experiment.index ||
			    run->manifest->plan.stop != STOP_OVERALL)
				continue;
			const char *config = printed(analysis, campaign->configs, stop->config);
			VEC_EACH (scope, analysis->scopes)
				VEC_EACH (cell, scope->cells)
					if (text_equal(cell->config, config))
						cell->settled_at = (size_t)stop->trials;
		}
}

bool roster_build(Analysis *analysis, Error *error)
{
	const Settings *settings = analysis->settings;
	NameList configs = {0}, targets = {0};
	if (!follow_plans(analysis, error) ||
	    !choose_names(analysis, "configs", "config", settings->configs, analysis->campaign->configs, &configs, error) ||
	    !choose_names(analysis, "targets", "target", settings->targets, analysis->campaign->targets, &targets, error) ||
	    !choose_measurement(analysis, error) || !choose_members(analysis, configs, targets, error))
		return false;
	build_scopes(analysis);
	mark_spared_cells(analysis);
	if (!choose_pairs(analysis, configs, error))
		return false;
	mark_settled_cells(analysis);
	return true;
}
