#include "core/model/role.h"

#include "core/base/text.h"

static const struct {
	const char *name, *words;
} roles[ROLE_NONE + 1] = {
    [ROLE_CONFIG] = {"config", "the config"},
    [ROLE_TARGET] = {"target", "the target"},
    [ROLE_TRIAL] = {"trial", "the trial"},
    [ROLE_MEASUREMENT] = {"measurement", "the measurement"},
    [ROLE_COVERAGE] = {"edges", "a result"},
    [ROLE_CORPUS] = {"corpus", "the size of the corpus"},
    [ROLE_CRASHES] = {"crashes", "the number of crashes"},
    [ROLE_BUG_COUNT] = {"bugs", "the number of bugs"},
    [ROLE_TIME] = {"time", "the time"},
    [ROLE_RATE] = {"execs", "the executions a second"},
    [ROLE_EXECUTIONS] = {"executions", "the executions so far"},
    [ROLE_STEP] = {"step", "the steps of a curve"},
    [ROLE_MEMORY] = {"memory", "the peak memory"},
    [ROLE_CPU] = {"cpu", "the CPU time"},
    [ROLE_SEED] = {"seed", "the random seed"},
    [ROLE_BUG] = {"bug", "the bug"},
    [ROLE_TIME_TO_BUG] = {"tte", "the time to a bug"},
    [ROLE_FOUND] = {"found", "whether the bug was found"},
    [ROLE_END] = {"end", "the length of the trial"},
    [ROLE_RULE] = {NULL, "how the rows are joined"},
    [ROLE_MISSED] = {NULL, "what was not covered"},
    [ROLE_MAP_SIZE] = {NULL, "the size of the map"},
    [ROLE_MACHINE] = {"machine", "the machine"},
    [ROLE_START] = {"start", "the date of the trial's start"},
    [ROLE_PROVENANCE] = {NULL, "how the trial was made and measured"},
    [ROLE_FACTOR] = {"factor", "a factor"},
    [ROLE_FILTER] = {NULL, "what --where chooses rows by"},
    [ROLE_IGNORED] = {"ignore", "not used"},
    [ROLE_NONE] = {NULL, "not needed to tell trials apart"},
};

const char *role_name(Role role)
{
	return roles[role].name;
}

Role role_named(const char *name)
{
	Role role = 0;
	while (role < ROLE_NONE && !text_equal(roles[role].name, name))
		role++;
	return role;
}

const char *role_words(Role role)
{
	return roles[role].words;
}
