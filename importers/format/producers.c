#include "importers/format/producers.h"
#include "importers/grid/sheet.h"

static const Producer producers[] = {
    {.name = "libafl",
     .signature = "run_time clients objectives executions",
     .names = {[ROLE_TIME] = "run_time",
               [ROLE_EXECUTIONS] = "executions",
               [ROLE_CORPUS] = "corpus",
               [ROLE_CRASHES] = "objectives"},
     .clients_take_turns = true,
     .flatten_json = libafl_flatten_json},
    {.name = "syzkaller",
     .signature = "coverage corpus exec_total",
     .names = {[ROLE_TIME] = "uptime stamp",
               [ROLE_COVERAGE] = "coverage",
               [ROLE_EXECUTIONS] = "exec_total",
               [ROLE_CORPUS] = "corpus",
               [ROLE_CRASHES] = "crash_types crashes"},
     .unit = UNIT_BLOCKS},
    {.name = "syzkaller",
     .signature = "stamp vms executed repro",
     .names = {[ROLE_TIME] = "stamp",
               [ROLE_COVERAGE] = "cover corpus_cover",
               [ROLE_EXECUTIONS] = "executed",
               [ROLE_CRASHES] = "crashes"},
     .unit = UNIT_BLOCKS},
    {.name = "go",
     .signature = "elapsed execs new_interesting total",
     .names =
         {[ROLE_TIME] = "elapsed", [ROLE_EXECUTIONS] = "execs", [ROLE_CORPUS] = "total", [ROLE_CRASHES] = "failed"}},
    {.name = "centipede",
     .signature = "num_covered_pcs_max fuzz_time_sec_max",
     .names = {[ROLE_TIME] = "fuzz_time_sec_max",
               [ROLE_COVERAGE] = "num_covered_pcs_max",
               [ROLE_EXECUTIONS] = "num_execs_sum num_execs_avg",
               [ROLE_CORPUS] = "active_corpus_size_max",
               [ROLE_CRASHES] = "num_proxy_crashes_sum"},
     .unit = UNIT_EDGES},
    {.name = "kafl",
     .signature = "secs p_pend kasan edges",
     .names = {[ROLE_TIME] = "secs",
               [ROLE_COVERAGE] = "edges",
               [ROLE_EXECUTIONS] = "exec",
               [ROLE_CORPUS] = "paths",
               [ROLE_CRASHES] = "crash"},
     .more_crashes = "kasan",
     .unit = UNIT_EDGES},
    {.name = "echidna",
     .signature = "stamp tests fuzzing cov corpus",
     .names = {[ROLE_TIME] = "stamp",
               [ROLE_COVERAGE] = "cov",
               [ROLE_EXECUTIONS] = "fuzzing",
               [ROLE_CORPUS] = "corpus",
               [ROLE_CRASHES] = "tests"},
     .unit = "instructions"},
    /* Its older coverage counts program counters. */
    {.name = "medusa",
     .signature = "elapsed calls seq_s coverage",
     .names = {[ROLE_TIME] = "elapsed",
               [ROLE_COVERAGE] = "coverage",
               [ROLE_EXECUTIONS] = "calls",
               [ROLE_CORPUS] = "corpus",
               [ROLE_CRASHES] = "failures"},
     .unit = "instructions"},
    {.name = "medusa",
     .signature = "elapsed calls seq_s",
     .names = {[ROLE_TIME] = "elapsed",
               [ROLE_COVERAGE] = "branches branches_hit",
               [ROLE_EXECUTIONS] = "calls",
               [ROLE_CORPUS] = "corpus",
               [ROLE_CRASHES] = "failures"},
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
