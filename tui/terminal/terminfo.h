/* What to try on a box that lacks the terminal's own terminfo entry. */
#pragma once

/* TERM, then the usual stand-ins, then a description that is built in; NULL after that. It may change the environment.
 */
const char *terminfo_candidate(int attempt);
