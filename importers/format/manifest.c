#include "importers/format/manifest.h"

#include "core/base/unicode.h"
#include "importers/format/small_file.h"

#include <jansson.h>

#define MARK "fuzzstat_run"
#define JOURNAL_MARK "fuzzstat_journal"

static const char *text_at(Arena *arena, const json_t *object, const char *key)
{
	return arena_string(arena, json_string_value(json_object_get(object, key)));
}

/* Never NULL, and safe to show. */
static const char *words_at(Arena *arena, const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));
	return text_printable(arena, span_of(text ? text : ""));
}

static double number_at(const json_t *object, const char *key)
{
	const json_t *value = json_object_get(object, key);
	return json_is_number(value) ? json_number_value(value) : NAN;
}

static int count_at(const json_t *object, const char *key)
{
	return (int)CLAMP(known_or(number_at(object, key), 0), 0, 1e9);
}

static FactList facts_of(Arena *arena, json_t *object)
{
	FactList facts = {0};
	const char *name;
	json_t *value;
	json_object_foreach (object, name, value)
		if (json_is_string(value))
			VEC_PUSH(arena, facts, (Fact){arena_string(arena, name), arena_string(arena, json_string_value(value))});
	return facts;
}

static NameList names_of(Arena *arena, const json_t *array)
{
	NameList names = {0};
	for (size_t i = 0; i < json_array_size(array); i++)
		if (json_is_string(json_array_get(array, i)))
			VEC_PUSH(arena, names, arena_string(arena, json_string_value(json_array_get(array, i))));
	return names;
}

/* Names that are shown. */
static Variant variant_of(Arena *arena, const json_t *section)
{
	Variant variant = {words_at(arena, section, "family"), facts_of(arena, json_object_get(section, "levels"))};
	variant.levels.count = MIN(variant.levels.count, MOST_FACTORS);
	VEC_EACH (level, variant.levels)
		*level = (Fact){text_printable(arena, span_of(level->name)), text_printable(arena, span_of(level->value))};
	return variant;
}

static SectionList sections_of(Arena *arena, const json_t *array)
{
	SectionList sections = {0};
	for (size_t i = 0; i < json_array_size(array); i++) {
		const json_t *object = json_array_get(array, i);
		PlanSection section = {words_at(arena, object, "name"),
		                       names_of(arena, json_object_get(object, "commands")),
		                       names_of(arena, json_object_get(object, "environment")),
		                       .values = facts_of(arena, json_object_get(object, "values")),
		                       .options = facts_of(arena, json_object_get(object, "options")),
		                       .hashes = facts_of(arena, json_object_get(object, "sha256")),
		                       .stamps = facts_of(arena, json_object_get(object, "stamps")),
		                       .variant = variant_of(arena, object)};
		if (!section.commands.count && text_at(arena, object, "command"))
			VEC_PUSH(arena, section.commands, text_at(arena, object, "command"));
		VEC_PUSH(arena, sections, section);
	}
	return sections;
}

static const char *words_if_any(Arena *arena, const json_t *object, const char *key)
{
	return json_object_get(object, key) ? words_at(arena, object, key) : NULL;
}

static bool read_trial(Arena *arena, const json_t *object, Manifest *manifest)
{
	RunTrial trial = {words_at(arena, object, "config"),
	                  words_at(arena, object, "target"),
	                  count_at(object, "trial"),
	                  number_at(object, "seed"),
	                  .machine = words_at(arena, object, "machine"),
	                  .cpu = count_at(object, "cpu"),
	                  .start_unix_s = number_at(object, "start"),
	                  .end_unix_s = number_at(object, "end"),
	                  .ran_s = number_at(object, "ran_s"),
	                  .ending = words_if_any(arena, object, "ending"),
	                  .log = words_if_any(arena, object, "log"),
	                  .cost = {number_at(object, "memory_mib"), number_at(object, "cpu_s")},
	                  .restarts = count_at(object, "restarts"),
	                  .is_given_up = json_is_true(json_object_get(object, "given_up")),
	                  .inputs = number_at(object, "inputs"),
	                  .crashes = number_at(object, "crashes"),
	                  .first_crash_s = number_at(object, "first_crash_s"),
	                  .trouble = words_if_any(arena, object, "trouble")};
	for (ReplayKind kind = 0; kind < REPLAY_KINDS; kind++)
		trial.replayed[kind] = words_if_any(arena, object, replay_names[kind]);
	while (trial.state < RUN_STATE_COUNT &&
	       !text_equal(run_state_names[trial.state], json_string_value(json_object_get(object, "state"))))
		trial.state++;
	VEC_PUSH(arena, manifest->trials, trial);
	return *trial.config && *trial.target && trial.number &&
	       trial.state < (manifest->is_journal ? RUN_STATE_COUNT : RUN_WITHDRAWN);
}

static bool read_design(Arena *arena, const json_t *root, Plan *plan, Error *error)
{
	const json_t *factors = json_object_get(root, "factors"), *added = json_object_get(root, "added_after");
	for (size_t i = 0; i < json_array_size(factors); i++) {
		const json_t *factor = json_array_get(factors, i);
		VEC_PUSH(arena, plan->factors,
		         (Factor){words_at(arena, factor, "name"), names_of(arena, json_object_get(factor, "levels"))});
	}
	for (size_t i = 0; i < json_array_size(added); i++) {
		json_int_t before = json_integer_value(json_array_get(added, i));
		if (i + 1 == MOST_EXPERIMENTS || before <= (i ? plan->added_after[i - 1] : 0) || before >= plan->trials)
			return error_set(error, "its experiments do not fit its budget");
		plan->added_after[plan->additions++] = (int)before;
	}
	const char *rule = words_if_any(arena, root, "stop");
	plan->stop = rule ? stop_rule_named(rule) : STOP_TARGETS;
	return plan->stop < STOP_RULES ||
	       error_set(error, "it stops by the rule '%s', which this fuzzstat does not know", rule);
}

static bool read_manifest(Arena *arena, json_t *root, Manifest *manifest, Error *error)
{
	if (count_at(root, MARK) != MANIFEST_FORMAT)
		return error_set(error, "it is no manifest of format %d, which this fuzzstat reads", MANIFEST_FORMAT);
	*manifest =
	    (Manifest){{text_at(arena, root, "plan"), text_at(arena, root, "plan_path"),
	                .options = facts_of(arena, json_object_get(root, "options")),
	                .baseline = words_at(arena, root, "baseline"), .duration_s = number_at(root, "duration_s"),
	                .trials = count_at(root, "budget"), .batch = count_at(root, "batch"),
	                .seed = number_at(root, "seed"), .configs = sections_of(arena, json_object_get(root, "configs")),
	                .targets = sections_of(arena, json_object_get(root, "targets"))},
	               words_at(arena, root, "version"),
	               .restarts = count_at(root, "restarts"),
	               .pause = words_if_any(arena, root, "pause"),
	               .halt = text_at(arena, root, "halt"),
	               .rounds_looked_at = count_at(root, "looked_at")};
	/* A release that wrote no options started no fuzzer again. */
	if (!json_object_get(root, "options"))
		fact_put(arena, &manifest->plan.options, "restart", "no");
	size_t index;
	json_t *object;
	json_array_foreach(json_object_get(root, "machines"), index, object)
	    VEC_PUSH(arena, manifest->machines,
	             (Machine){words_at(arena, object, "name"), words_at(arena, object, "processor"),
	                       words_at(arena, object, "system"), count_at(object, "cpus"), count_at(object, "jobs"),
	                       number_at(object, "memory_bytes")});
	json_array_foreach(json_object_get(root, "stops"), index, object)
	    VEC_PUSH(arena, manifest->stops,
	             (RunStop){words_at(arena, object, "config"), words_if_any(arena, object, "target"),
	                       words_at(arena, object, "verdict"), count_at(object, "trials"),
	                       count_at(object, "experiment"), words_if_any(arena, object, "beaten_by")});
	if (!read_design(arena, root, &manifest->plan, error))
		return false;
	const json_t *trials = json_object_get(root, "trials");
	for (index = 0; index < json_array_size(trials); index++)
		if (!read_trial(arena, json_array_get(trials, index), manifest))
			return error_set(error, "its trial number %zu lacks a config, a target, a number or a state", index + 1);
	const Plan *plan = &manifest->plan;
	return (plan->duration_s > 0 && plan->duration_s < 1e9 && plan->trials && plan->seed >= 0 &&
	        plan->seed <= UINT32_MAX) ||
	       error_set(error, "it lacks the duration, the budget or the seed");
}

bool manifest_parse(Arena *arena, Span text, Manifest *manifest, Error *error)
{
	json_error_t cause;
	json_t *root = json_loadb(text.at, text.length, 0, &cause);
	bool valid = root ? read_manifest(arena, root, manifest, error)
	                  : error_set(error, "line %d is no valid JSON: %s", cause.line, cause.text);
	json_decref(root);
	return valid;
}

bool journal_parse(Arena *arena, Span *text, Manifest *journal, Error *error)
{
	*journal = (Manifest){.is_journal = true};
	for (Span line; memchr(text->at, '\n', text->length) && span_next(text, '\n', &line);) {
		json_t *object = json_loadb(line.at, line.length, 0, NULL);
		bool valid = count_at(object, JOURNAL_MARK) == MANIFEST_FORMAT || read_trial(arena, object, journal);
		json_decref(object);
		if (!valid)
			return error_set(error, "a line of the journal is damaged");
	}
	return true;
}

static Bid bid(const Preview *preview)
{
	if (span_starts(preview->head, "{\"" JOURNAL_MARK "\""))
		return BID_CERTAIN;
	return span_starts(span_trim(preview->head), "{") && span_find(preview->head, "\"" MARK "\"") ? BID_CERTAIN
	                                                                                              : BID_NONE;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	Manifest *manifest = ARENA_NEW(output->arena, Manifest, 1);
	Span text = span_of_buffer(state);
	if (span_starts(text, "{\"" JOURNAL_MARK "\"") ? journal_parse(output->arena, &text, manifest, &parse->refusal)
	                                               : manifest_parse(output->arena, text, manifest, &parse->refusal))
		VEC_PUSH(output->arena, output->records, (Record){.manifest = manifest});
}

const Format manifest_format = {.name = "manifest",
                                .kind = KIND_SIDECAR,
                                .feeds = FEED_TEXT,
                                .state_size = sizeof(Buffer),
                                .bid = bid,
                                .feed = small_file_feed,
                                .finish = finish,
                                .release = small_file_release};
