/* PCRE2, for --layout and for filters. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct Regex Regex;

/* NULL for a bad pattern; `what` begins the message. ^ and $ match at each line. */
Regex *regex_new(const char *pattern, bool any_case, const char *what, Error *error);
void regex_free(Regex *regex);
bool regex_search(Regex *regex, const char *text);
/* False if any search so far gave up at the limit on steps, and so may have missed a match. */
bool regex_check_limit(const Regex *regex, const char *what, Error *error);
/* Of the last match, in the text that it was found in; empty if the group took no part. */
Span regex_group(const Regex *regex, const char *name);
bool regex_has_group(const Regex *regex, const char *name);
size_t regex_named_groups(const Regex *regex);
