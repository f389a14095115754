#include "core/assemble/trial.h"

#include "core/assemble/instance.h"
#include "core/assemble/reconcile.h"

typedef VEC(Instance) InstanceList;

static int by_instance(const void *a, const void *b)
{
	const Placement *first = *(const Placement *const *)a, *second = *(const Placement *const *)b;
	int order = text_order(first->instance, second->instance);
	return order ? order : ORDER(first, second);
}

static bool says_something(const Instance *instance)
{
	return instance->has_rows || known(instance->end_s) || instance->counts_crashes ||
	       known(instance->curve[QUANTITY_COVERAGE].at_end) || known(instance->curve[QUANTITY_BUGS].at_end) ||
	       known(instance->curve[QUANTITY_CORPUS].at_end) || known(instance->execs_per_s);
}

static int by_start(const void *a, const void *b)
{
	return ORDER((*(Instance *const *)a)->start_unix_s, (*(Instance *const *)b)->start_unix_s);
}

/*
 * Each instance has its own clock. Those that were started later are moved, but time in which none ran does not count.
 * A resumed one's start cannot be trusted.
 */
static void align_clocks(Arena *arena, InstanceList instances)
{
	VEC_EACH (instance, instances)
		if (instance->resumed)
			return;
	VEC(Instance *) dated = {0};
	VEC_EACH (instance, instances)
		if (known(instance->start_unix_s))
			VEC_PUSH(NULL, dated, instance);
	sort_items(dated.at, dated.count, sizeof(Instance *), by_start);
	double idle_s = 0, end_s = 0;
	VEC_EACH (entry, dated) {
		Instance *instance = *entry;
		double later_s = instance->start_unix_s - dated.at[0]->start_unix_s;
		idle_s = fmax(idle_s, later_s - end_s);
		instance->delay_s = later_s - idle_s > 60 ? later_s - idle_s : 0;
		instance_shift(arena, instance, instance->delay_s);
		end_s = fmax(end_s, instance->end_s);
	}
	free(dated.at);
}

/* The caller frees the list. */
static InstanceList read_instances(Assembly *assembly, const Bundle *bundle)
{
	InstanceList instances = {0};
	const Placement **parts = bundle->parts.at;
	for (size_t start = 0, end = 0; start < bundle->parts.count; start = end) {
		while (end < bundle->parts.count && text_equal(parts[end]->instance, parts[start]->instance))
			end++;
		Instance instance = instance_read(assembly, parts + start, end - start, NULL);
		/* Files beside the instances' folders that repeat one of them are no further instance. */
		bool repeated = false;
		VEC_EACH (earlier, instances)
			repeated |= !*earlier->name && !earlier->has_rows && earlier->executions == instance.executions &&
			            earlier->start_unix_s == instance.start_unix_s;
		if (repeated)
			instances.count--;
		if (says_something(&instance))
			VEC_PUSH(NULL, instances, instance);
	}
	align_clocks(&assembly->arena, instances);
	return instances;
}

static Curve highest_curve(Arena *arena, InstanceList instances, Quantity quantity)
{
	if (instances.count == 1)
		return instances.at->curve[quantity];
	Series *all = NEW(Series, instances.count);
	Curve curve = {.at_end = NAN};
	double end_s = NAN;
	bool lacks_rows = false;
	for (size_t i = 0; i < instances.count; i++) {
		const Curve *own = &instances.at[i].curve[quantity];
		all[i] = own->series;
		curve.falls_short |= own->falls_short;
		lacks_rows |= !own->series.count;
		if (!own->series.count || own->falls_short)
			curve.at_end = fmax(curve.at_end, own->at_end);
		end_s = fmax(end_s, instances.at[i].end_s);
	}
	curve.series = series_highest(arena, all, instances.count);
	if (lacks_rows)
		curve_go_on_to_end(arena, &curve, end_s);
	free(all);
	return curve;
}

static const Bitmap *merged_bitmap(Arena *arena, InstanceList instances)
{
	const Bitmap *first = instances.at[0].bitmap;
	if (instances.count == 1 || !first)
		return first;
	uint64_t *words = ARENA_NEW(arena, uint64_t, bitmap_word_count(first->slots));
	VEC_EACH (instance, instances) {
		if (!instance->bitmap || instance->bitmap->slots != first->slots ||
		    fabs(instance->totals.map_size - instances.at[0].totals.map_size) > 0)
			return NULL;
		for (size_t i = 0; i < bitmap_word_count(first->slots); i++)
			words[i] |= instance->bitmap->words[i];
	}
	return arena_copy(arena, &(Bitmap){words, first->slots}, 1, sizeof(Bitmap));
}

static void add_executions(Arena *arena, Trial *trial, InstanceList instances)
{
	Pace *paces = NEW(Pace, instances.count);
	size_t paced = 0;
	trial->executions = trial->execs_as_written = 0;
	VEC_EACH (instance, instances) {
		if (instance->pace.rows)
			paces[paced++] = instance->pace;
		trial->executions += instance->executions;
		trial->execs_as_written += instance->totals.execs_as_written;
	}
	if (paced == instances.count)
		trial->pace = pace_sum(arena, paces, paced);
	trial->execs_per_s = instances.count == 1 ? instances.at[0].execs_per_s
	                     : trial->end_s > 0   ? trial->executions / trial->end_s
	                                          : NAN;
	free(paces);
}

static void add_first_crash(Arena *arena, Trial *trial, InstanceList instances)
{
	double time_s = INFINITY;
	bool counted = false;
	VEC_EACH (instance, instances)
		if (instance->counts_crashes) {
			counted = true;
			time_s = known(time_s) && known(instance->first_crash_s) ? fmin(time_s, instance->first_crash_s) : NAN;
		}
	if (counted)
		bug_log_add(arena, &trial->bugs, (BugEvent){FIRST_CRASH, NAN, time_s});
}

/* By fuzzer_stats, unless rows were written well after it. */
static double plateau_of(InstanceList instances)
{
	double update_unix_s = NAN, find_unix_s = NAN;
	VEC_EACH (instance, instances) {
		if (instance->last_row_s > instance->totals.duration_s + 120 && !instance->resumed)
			return NAN;
		update_unix_s = fmax(update_unix_s, instance->totals.update_unix_s);
		find_unix_s = fmax(find_unix_s, instance->totals.last_find_unix_s);
	}
	return update_unix_s >= find_unix_s ? update_unix_s - find_unix_s : NAN;
}

static void note_irregularities(Assembly *assembly, Trial *trial, InstanceList instances, const char *home)
{
	Arena *arena = &assembly->arena;
	NameList stopped = {0};
	VEC_EACH (instance, instances) {
		VEC_EACH (words, instance->irregularities)
			VEC_PUSH(arena, trial->irregularities, *words);
		if (instance->end_s < 0.8 * trial->end_s - 120)
			VEC_PUSH(arena, stopped,
			         arena_printf(arena, "%s at %s", instance->name, number_duration(arena, instance->end_s)));
	}
	if (!stopped.count)
		return;
	const char *words =
	    arena_printf(arena, "of its %zu instances, some stopped before the end at %s: %s", instances.count,
	                 number_duration(arena, trial->end_s), names_in_words(arena, stopped, 3));
	VEC_PUSH(arena, trial->irregularities, words);
	notice_add(arena, &assembly->notices, SEVERITY_NOTE, "%s: %s", home, words);
}

static void join_instances(Arena *arena, Trial *trial, InstanceList instances)
{
	const Instance *lead = instances.at;
	VEC_EACH (instance, instances) {
		lead = instance->setup.is_main && !lead->setup.is_main ? instance : lead;
		trial->end_s = fmax(trial->end_s, instance->end_s);
		trial->last_row_s = fmax(trial->last_row_s, instance->last_row_s);
		trial->fingerprint += instance->fingerprint;
		trial->stability_pct = fmin(trial->stability_pct, instance->totals.stability_pct);
		trial->hangs.at_end = fmax(trial->hangs.at_end, instance->totals.hangs);
		trial->resumed |= instance->resumed;
		trial->open_ended |= instance->open_ended;
		if (instance->disk_path)
			VEC_PUSH(arena, trial->workplaces,
			         (Workplace){path_folder(arena, instance->disk_path), instance->disk_path, instance->start_unix_s,
			                     instance->delay_s, instance->resumed});
	}
	trial->plateau_s = plateau_of(instances);
	trial->setup = lead->setup;
	if (trial->setup.knows_command)
		VEC_PUSH(arena, trial->setup.facts, (Fact){FACT_INSTANCES, arena_printf(arena, "%zu", instances.count)});
	trial->bitmap = merged_bitmap(arena, instances);
	trial->map_size =
	    known_or(lead->totals.map_size,
	             text_equal(lead->unit, UNIT_MAP_PERCENT) && lead->bitmap ? (double)lead->bitmap->slots : NAN);
	trial->corpus = highest_curve(arena, instances, QUANTITY_CORPUS);
	trial->crashes = highest_curve(arena, instances, QUANTITY_CRASHES);
	trial->bug_count = highest_curve(arena, instances, QUANTITY_BUGS);
	add_executions(arena, trial, instances);
	add_first_crash(arena, trial, instances);

	Unit unit = NULL;
	VEC_EACH (instance, instances)
		if (instance->unit && (!unit || (instance == lead && lead->curve[QUANTITY_COVERAGE].series.count)))
			unit = instance->unit;
	VEC_EACH (instance, instances) /* an instance in another unit cannot be the highest */
		if (!text_equal(instance->unit, unit))
			instance->curve[QUANTITY_COVERAGE] = (Curve){.at_end = NAN};
	Coverage own = {OWN_MEASUREMENT, highest_curve(arena, instances, QUANTITY_COVERAGE),
	                instances.count == 1 ? lead->coverage_by_executions : NULL, unit};
	if (own.curve.series.count || known(own.curve.at_end))
		VEC_PUSH(arena, trial->coverages, own);
}

static void add_measurement(Assembly *assembly, Trial *trial, const Bundle *bundle, const Record *record,
                            bool has_own_rows)
{
	Instance measured = instance_read(assembly, bundle->parts.at, bundle->parts.count, record->measurement);
	Coverage coverage = {record->measurement,
	                     measured.curve[QUANTITY_COVERAGE],
	                     measured.coverage_by_executions,
	                     measured.unit,
	                     record->preference,
	                     record->neutral,
	                     record->reach,
	                     record->provenance,
	                     record->is_report};
	if (!coverage.curve.series.count && !known(coverage.curve.at_end))
		return;
	if (!trial->coverages.count && !trial->bitmap)
		trial->bitmap = measured.bitmap;
	if (!has_own_rows) {
		trial->open_ended = measured.open_ended;
		trial->end_s = fmax(trial->end_s, measured.end_s);
		trial->last_row_s = fmax(trial->last_row_s, measured.last_row_s);
		trial->fingerprint += measured.fingerprint;
		trial->execs_per_s = known_or(trial->execs_per_s, measured.execs_per_s);
	}
	VEC_PUSH(&assembly->arena, trial->coverages, coverage);
}

static void merge_bugs(Arena *arena, BugLog *log, const BugLog *more)
{
	VEC_EACH (event, more->events)
		bug_log_add(arena, log, *event);
	log->only_finders |= more->only_finders;
	log->depth = MAX(log->depth, more->depth);
	log->naming = MAX(log->naming, more->naming);
	log->hangs = MAX(log->hangs, more->hangs);
	log->exhausted = MAX(log->exhausted, more->exhausted);
	log->unnamed = MAX(log->unnamed, more->unnamed);
}

static void add_labelled_bugs(Arena *arena, Trial *trial, const Record *record)
{
	if (record->measurement) {
		VEC_PUSH(arena, trial->bug_timings, (BugTiming){record->measurement, *record->bugs});
		return;
	}
	if (!trial->bugs.labelled)
		trial->bugs = (BugLog){.labelled = true};
	merge_bugs(arena, &trial->bugs, record->bugs);
	if (!known(trial->end_s) && record->bugs->end_s > 0)
		trial->end_s = record->bugs->end_s;
}

static void report_problems(Assembly *assembly, Trial *trial, const Bundle *bundle, bool usable)
{
	const Placement *reported = NULL;
	VEC_EACH (part, bundle->parts) {
		const char *problem = (*part)->record->problem;
		if (!problem || (reported && (!usable || text_equal(reported->file, (*part)->file))))
			continue;
		reported = *part;
		if (usable && !trial->running)
			notice_add(&assembly->arena, &assembly->notices, SEVERITY_WARNING,
			           "%s: %s; the trial counts with its other files", reported->file, problem);
	}
	if (usable)
		return;
	trial->problem = reported ? reported->record->problem : "its files hold no values";
	if (trial->running)
		return;
	notice_add(&assembly->arena, &assembly->notices, SEVERITY_WARNING, "%s: %s, so the trial %s/%s/%s is left out",
	           reported ? reported->file : bundle->parts.at[0]->file, trial->problem, trial->label[ROLE_CONFIG],
	           trial->label[ROLE_TARGET], trial->label[ROLE_TRIAL]);
}

/* A path in the trial's own folders, such as that of its copy of the seeds, sets it apart from no other. */
static void generalise_own_paths(Arena *arena, Trial *trial)
{
	const RunTrial *record = trial->run_record;
	const char *name = run_trial_name(arena, record->number);
	const char *const own[] = {arena_printf(arena, "/%s/%s/%s", record->config, record->target, name),
	                           arena_printf(arena, "/%s/%s/.%s", record->config, record->target, name)};
	Setup *setup = &trial->setup;
	setup->facts.at = ARENA_COPY(arena, setup->facts.at, setup->facts.count);
	VEC_EACH (fact, setup->facts)
		EACH (folder, own, COUNT_OF(own))
			if (fact->value && strstr(fact->value, *folder))
				fact->value = arena_printf(arena, "{out}%s", strstr(fact->value, *folder) + strlen(*folder));
}

/* For a fuzzer that does not count them itself. */
static void add_saved_files(Arena *arena, Trial *trial)
{
	const RunTrial *record = trial->run_record;
	if (!(record->inputs + record->crashes > 0))
		return;
	if (!known(curve_at(&trial->corpus, NAN, NAN)) && !trial->corpus.series.count)
		trial->corpus.at_end = record->inputs;
	if (!known(curve_at(&trial->crashes, NAN, NAN)) && !trial->crashes.series.count)
		trial->crashes.at_end = record->crashes;
	if (!trial->bugs.labelled && !trial->bugs.events.count)
		bug_log_add(arena, &trial->bugs, (BugEvent){FIRST_CRASH, NAN, known_or(record->first_crash_s, INFINITY)});
}

/* The runner saw the end. A fuzzer that it had to stop has covered all that it shows by then, and no more. */
static void follow_run_record(Arena *arena, Trial *trial, bool is_read_from_log)
{
	const RunTrial *record = trial->run_record;
	bool is_cut = text_equal(record->log, LOG_CUT);
	trial->open_ended = false;
	trial->cost = record->cost;
	trial->resumed &= !record->restarts;
	generalise_own_paths(arena, trial);
	add_saved_files(arena, trial);
	if (record->trouble)
		VEC_PUSH(arena, trial->irregularities, record->trouble);
	if (is_cut)
		VEC_PUSH(arena, trial->irregularities, "its log could not be written whole");
	if (is_cut && is_read_from_log)
		trial->end_s = fmin(known_or(trial->last_row_s, 0), record->ran_s);
	else if (record->state == RUN_FINISHED)
		trial->end_s = trial->plan->duration_s;
	else if (record->state != RUN_RUNNING && (!known(trial->end_s) || record->restarts))
		trial->end_s = record->ran_s;
	if (record->state == RUN_DIED)
		VEC_PUSH(arena, trial->irregularities,
		         arena_printf(arena, "it died after %s with %s", number_duration(arena, record->ran_s),
		                      record->ending ? record->ending : "no status"));
}

static bool rests_on_log(const Bundle *bundle)
{
	VEC_EACH (part, bundle->parts)
		if ((*part)->run_record && (*part)->record->timeline && !(*part)->record->neutral &&
		    (*part)->file[strlen((*part)->home)] == '.')
			return true;
	return false;
}

/* The runner's record comes first, then what files carry, and then what the fuzzer says of itself. */
static const Provenance *provenance_of(Arena *arena, const Trial *trial, const Bundle *bundle, InstanceList instances)
{
	Provenance all = {0};
	VEC_EACH (part, bundle->parts)
		provenance_merge(&all, (*part)->provenance, TRIAL_DETAILS);
	VEC_EACH (part, bundle->parts)
		provenance_merge(&all, (*part)->record->provenance, TRIAL_DETAILS);
	double start_unix_s = NAN, finish_unix_s = NAN;
	VEC_EACH (instance, instances) {
		start_unix_s = fmin(start_unix_s, instance->resumed ? NAN : instance->start_unix_s);
		finish_unix_s = fmax(finish_unix_s, trial->running ? NAN : instance->totals.update_unix_s);
	}
	Provenance own = {{[DETAIL_START] = provenance_date(arena, start_unix_s),
	                   [DETAIL_FINISH] = provenance_date(arena, finish_unix_s),
	                   [DETAIL_RANDOM_SEED] = trial->seed ? trial->seed : trial->setup.random_seed}};
	provenance_merge(&all, &own, TRIAL_DETAILS);
	return provenance_keep(arena, &all);
}

Trial trial_assemble(Assembly *assembly, const Bundle *bundle)
{
	Arena *arena = &assembly->arena;
	const Placement *first = bundle->parts.at[0];
	Trial trial = trial_unknown();
	memcpy(trial.label, first->label, sizeof trial.label);
	trial.label[ROLE_TRIAL] = bundle->name;
	trial.path = first->path;
	trial.format = first->format;
	sort_items(bundle->parts.at, bundle->parts.count, sizeof(const Placement *), by_instance);
	InstanceList instances = read_instances(assembly, bundle);
	if (instances.count)
		join_instances(arena, &trial, instances);
	note_irregularities(assembly, &trial, instances, first->home);
	bool has_own_rows = known(trial.last_row_s);
	VEC_EACH (part, bundle->parts) {
		const Record *record = (*part)->record;
		VEC_PUSH(arena, trial.parts, (TrialPart){(*part)->file, record});
		if (record->measurement && !trial_coverage(&trial, record->measurement))
			add_measurement(assembly, &trial, bundle, record, has_own_rows);
		if (record->bugs && record->bugs->labelled)
			add_labelled_bugs(arena, &trial, record);
		if (record->totals) {
			trial.cost.memory = fmax(trial.cost.memory, record->totals->cost.memory);
			trial.cost.cpu_s = fmax(trial.cost.cpu_s, record->totals->cost.cpu_s);
		}
		if (record->reported)
			merge_bugs(arena, &trial.reported, record->reported);
		if ((*part)->seed)
			trial.seed = (*part)->seed;
		trial.running |= (*part)->running;
		if ((*part)->run_record) {
			trial.run_record = (*part)->run_record;
			trial.plan = (*part)->plan;
		}
	}
	if (trial.run_record)
		follow_run_record(arena, &trial, rests_on_log(bundle));
	trial.provenance = provenance_of(arena, &trial, bundle, instances);
	bool has_values = trial.coverages.count || trial.bugs.labelled || trial.bugs.events.count ||
	                  trial.bug_timings.count || known(trial.execs_per_s) ||
	                  (!trial.run_record && known(fmax(trial.cost.memory, trial.cost.cpu_s))) ||
	                  known(curve_at(&trial.bug_count, NAN, NAN)) || known(curve_at(&trial.corpus, NAN, NAN));
	if (trial.setup.uninstrumented && !trial.coverages.count)
		notice_add(arena, &assembly->notices, SEVERITY_WARNING,
		           "%s ran uninstrumented (-n), so its coverage is unknown", first->home);
	report_problems(assembly, &trial, bundle, has_values);
	free(instances.at);
	return trial;
}
