/* A lack of memory ends the program with status 2, whoever meets it. */
#pragma once

/* Some libraries crash on one, or exit with 1, which would be taken for a verdict. Call this before anything else. */
void watch_for_lack_of_memory(void);
/* From here on an exit is the program's own. */
void allow_exit(void);
