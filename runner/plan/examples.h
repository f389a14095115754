/* Plans to start from. */
#pragma once

/* NULL when there is none of that name. */
const char *example_plan(const char *name);
