#include "core/model/role.h"

const char *role_name(Role role)
{
	static const char *const names[ROLE_NONE + 1] = {
	    [ROLE_CONFIG] = "config",  [ROLE_TARGET] = "target", [ROLE_TRIAL] = "trial", [ROLE_MEASUREMENT] = "measurement",
	    [ROLE_COVERAGE] = "edges", [ROLE_TIME] = "time",     [ROLE_RATE] = "execs",  [ROLE_SEED] = "seed",
	    [ROLE_BUG] = "bug"};
	return names[role];
}
