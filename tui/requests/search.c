#include "tui/requests/search.h"

#include "core/base/unicode.h"
#include "tui/dialogs/prompt.h"
#include "tui/state/rows.h"

bool ask_search(Workbench *bench, Request request)
{
	(void)request;
	return dialog_open(bench, prompt_new((Prompt){"Search", "It selects a row with this text, and F3 the next one.", "",
	                                              .follow = REQUEST_SEEK}));
}

bool seek_row(Workbench *bench, Request request)
{
	const Table *table = current_rows(bench);
	if (!table || !*request.text)
		return true;
	Arena arena = {0};
	const char *sought = text_folded(&arena, request.text);
	size_t count = table->rows.count, first = current_place(bench)->cursor + (size_t)request.number;
	bool found = false;
	for (size_t i = first; i < first + count && !found; i++) {
		found = strstr(text_folded(&arena, table->rows.at[i % count].search_text), sought);
		if (found)
			select_row(bench, i % count);
	}
	arena_free(&arena);
	return found || workbench_say(bench, INK_WARNING, "No row here has that text.");
}
