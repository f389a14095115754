#include "importers/format/producers.h"

#include "importers/shape/vocabulary.h"

static const Producer producers[] = {
    {.name = "libafl",
     .signature = "run_time clients objectives executions",
     .names = {[FIELD_TIME] = "run_time",
               [FIELD_EXECUTIONS] = "executions",
               [FIELD_CORPUS] = "corpus",
               [FIELD_CRASHES] = "objectives"},
     .clients_take_turns = true,
     .flatten_json = libafl_flatten_json},
    {.name = "syzkaller",
     .signature = "coverage corpus exec_total",
     .names = {[FIELD_TIME] = "uptime stamp",
               [FIELD_COVERAGE] = "coverage",
               [FIELD_EXECUTIONS] = "exec_total",
               [FIELD_CORPUS] = "corpus",
               [FIELD_CRASHES] = "crash_types crashes"},
     .unit = UNIT_BLOCKS},
    {.name = "go",
     .signature = "elapsed execs new_interesting total",
     .names = {[FIELD_TIME] = "elapsed",
               [FIELD_EXECUTIONS] = "execs",
               [FIELD_CORPUS] = "total",
               [FIELD_CRASHES] = "failed"}},
    {.name = "centipede",
     .signature = "num_covered_pcs_max fuzz_time_sec_max",
     .names = {[FIELD_TIME] = "fuzz_time_sec_max",
               [FIELD_COVERAGE] = "num_covered_pcs_max",
               [FIELD_EXECUTIONS] = "num_execs_sum num_execs_avg",
               [FIELD_CORPUS] = "active_corpus_size_max",
               [FIELD_CRASHES] = "num_proxy_crashes_sum"},
     .unit = UNIT_EDGES},
    {.name = "kafl",
     .signature = "secs p_pend kasan edges",
     .names = {[FIELD_TIME] = "secs",
               [FIELD_COVERAGE] = "edges",
               [FIELD_EXECUTIONS] = "exec",
               [FIELD_CORPUS] = "paths",
               [FIELD_CRASHES] = "crash"},
     .more_crashes = "kasan",
     .unit = UNIT_EDGES},
    {.name = "echidna",
     .signature = "stamp tests fuzzing cov corpus",
     .names = {[FIELD_TIME] = "stamp",
               [FIELD_COVERAGE] = "cov",
               [FIELD_EXECUTIONS] = "fuzzing",
               [FIELD_CORPUS] = "corpus",
               [FIELD_CRASHES] = "tests"},
     .unit = "instructions"},
    {.name = "medusa",
     .signature = "elapsed calls seq_s",
     .names = {[FIELD_TIME] = "elapsed",
               [FIELD_COVERAGE] = "branches coverage",
               [FIELD_EXECUTIONS] = "calls",
               [FIELD_CORPUS] = "corpus",
               [FIELD_CRASHES] = "failures"},
     .unit = UNIT_BRANCHES},
};

static bool has_all(NameList names, const char *signature)
{
	Arena arena = {0};
	NameList wanted = names_split(&arena, signature, ' ');
	size_t found = 0;
	while (found < wanted.count && column_among(names, wanted.at[found]) >= 0)
		found++;
	arena_free(&arena);
	return found == wanted.count;
}

const Producer *producer_of(NameList names)
{
	EACH (producer, producers, COUNT_OF(producers))
		if (has_all(names, producer->signature))
			return producer;
	return NULL;
}

bool producer_flatten_json(Records *records, json_t *value)
{
	EACH (producer, producers, COUNT_OF(producers))
		if (producer->flatten_json && producer->flatten_json(records, value))
			return true;
	return false;
}
