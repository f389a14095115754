#include "importers/format/draft.h"

void draft_outgrow_block(Draft *draft)
{
	draft->rows.capacity *= 2;
	DraftRow *own = memory_resize(NULL, draft->rows.capacity, sizeof *own);
	draft->rows.at = memcpy(own, draft->rows.at, draft->rows.count * sizeof *own);
	draft->borrows_rows = false;
}

void draft_add_extras(Draft *draft, DraftExtras extras)
{
	while (draft->extras.count < draft->rows.count)
		VEC_PUSH(NULL, draft->extras, (DraftExtras){NAN, NAN, NAN});
	VEC_PUSH(NULL, draft->extras, extras);
}
