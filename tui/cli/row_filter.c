#include "tui/cli/row_filter.h"

#include "importers/regex.h"

static bool matches(void *regex, const char *text)
{
	return regex_search(regex, text);
}

bool request_filter(TableRequest *request, const char *pattern, Error *error)
{
	if (!pattern || !*pattern)
		return true;
	request->context = regex_new(pattern, true, "the filter", error);
	request->keeps = matches;
	request->filter = request->context ? pattern : NULL;
	return request->context;
}

void request_release_filter(TableRequest *request)
{
	regex_free(request->context);
	request->context = NULL;
}
