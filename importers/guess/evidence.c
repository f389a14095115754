#include "importers/guess/evidence.h"

#include "core/assemble/timeline.h"
#include "core/base/map.h"
#include "importers/guess/names.h"

Evidence evidence_unknown(void)
{
	return (Evidence){.map_size = NAN, .final = NAN};
}

const char *evidence_program(const Evidence *evidence)
{
	return evidence->program && !word_among(span_of(evidence->program), WORDS_GENERIC_BINARY) ? evidence->program
	                                                                                          : NULL;
}

const char *evidence_family(Arena *arena, const Evidence *evidence)
{
	const char *program = evidence_program(evidence);
	return program ? arena_span(arena, program, strcspn(program, "-_.")) : NULL;
}

/* Seeds, limits and the names of dictionaries and builds go with the target; whether one is used goes with the config.
 */
static const char *options_of(Arena *arena, const Setup *setup, const char *producer)
{
	NameList words = {0}, used = words_of(arena, WORDS_USED_OPTION), of_target = words_of(arena, WORDS_TARGET_OPTION);
	VEC_PUSH(arena, words, producer);
	VEC_EACH (fact, setup->facts) {
		if (text_equal(fact->name, "dictionary"))
			VEC_PUSH(arena, words, text_equal(fact->value, "of 0 entries") ? "" : fact->name);
		else if (names_find(used, fact->name) >= 0)
			VEC_PUSH(arena, words, fact->name);
		else if (fact->name[0] != '$' && names_find(of_target, fact->name) < 0)
			VEC_PUSH(arena, words, arena_printf(arena, "%s=%s", fact->name, fact->value));
	}
	names_sort(&words);
	return names_join(arena, words, " ");
}

static void add_setup(Arena *arena, Evidence *evidence, const Setup *setup, const char *producer)
{
	const char *binary = setup_fact(setup, FACT_BINARY), *map_size = setup_fact(setup, FACT_MAP_SIZE);
	bool banner_tells =
	    setup->banner && !text_equal(setup->banner, setup->instance) && !text_equal(setup->banner, "default");
	const char *program = binary ? binary : banner_tells && !evidence->program ? setup->banner : NULL;
	if (program && *path_base(program))
		evidence->program = path_base(program);
	if (map_size)
		evidence->map_size = strtod(map_size, NULL);
	/* Of several instances, the main one speaks for the trial; fuzzer_setup lacks the version. */
	bool tells = setup_fact(setup, FACT_VERSION) || setup_fact(setup, "dictionary") ||
	             (setup->knows_command && !setup->knows_environment);
	if (tells && (!evidence->options || setup->is_main))
		evidence->options = options_of(arena, setup, producer);
}

static uint64_t bugs_hash(const BugLog *log)
{
	uint64_t sum = 1;
	VEC_EACH (event, log->events)
		sum +=
		    hash_bytes(isfinite(event->triggered_s)
		                   ? 1 + (uint64_t)fmin(fabs(round(known_or(event->triggered_s - event->reached_s, 0))), 1e15)
		                   : 0,
		               event->name, strlen(event->name));
	return sum;
}

void evidence_add(Arena *arena, Evidence *evidence, const Record *as_read, const char *producer, uint64_t file_content)
{
	Record settled = *as_read;
	settled.timeline = settled.timeline ? timeline_settle(settled.timeline, settled.totals) : NULL;
	const Record *record = &settled;
	if (record->setup)
		add_setup(arena, evidence, record->setup, producer);
	bool leads = !record->measurement || record->preference != PREFER_NONE;
	if (known(record_final(record)) && (!known(evidence->final) || (leads && record->timeline))) {
		evidence->final = record_final(record);
		evidence->unit = record->unit;
	}
	if (leads && !evidence->content)
		evidence->content = record_is_distinctive(record) ? record_fingerprint(record)
		                    : file_content                ? file_content + record_fingerprint(record)
		                                                  : 0;
	if (record->bugs && record->bugs->labelled)
		evidence->bugs = bugs_hash(record->bugs);
}
