/* JSON and logs show by their words alone where a record or a name begins. Whoever reads them lends those. */
#pragma once

#include "core/base/text.h"
#include "core/model/role.h"

typedef struct Lexicon {
	Role (*role_of)(const char *name);
	bool (*is_compound)(const char *name); /* it has that role by one of its words only */
	bool (*is_counter)(const char *name);
	bool (*qualifies)(Span word); /* the word after it, as in "new edges" */
} Lexicon;
