/* Some things show by their words alone, as where a record of JSON begins. The caller lends the words. */
#pragma once

#include "core/base/text.h"
#include "core/model/role.h"

typedef struct Lexicon {
	Role (*role_of)(const char *name);
	bool (*is_compound)(const char *name); /* it has that role by one of its words only */
	bool (*is_counter)(const char *name);
	bool (*qualifies)(Span word);  /* the word after it, as in "new edges" */
	bool (*says_never)(Span cell); /* in place of a time */
	double (*truth_of)(Span cell); /* 1 for yes, 0 for no, else unknown */
} Lexicon;
