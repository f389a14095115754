#include "importers/source/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* So that a pattern that backtracks without end gives up, and does not hang. */
enum { MOST_STEPS = 200000 };

struct Regex {
	pcre2_code *code;
	pcre2_match_data *match;
	pcre2_match_context *limits;
	const char *text;
	bool gave_up;
};

Regex *regex_new(const char *pattern, bool any_case, const char *what, Error *error)
{
	int cause;
	PCRE2_SIZE offset;
	pcre2_code *code =
	    pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
	                  PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | (any_case ? PCRE2_CASELESS : 0), &cause, &offset, NULL);
	if (!code) {
		memory_check_cause();

		PCRE2_UCHAR message[200];
		pcre2_get_error_message(cause, message, sizeof message);
		error_set(error, "%s: the pattern '%s' is wrong at character %zu: %s", what, pattern, offset,
		          (const char *)message);
		return NULL;
	}
	/* Where this cannot be done, the pattern is interpreted. */
	pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	Regex *regex = NEW(Regex, 1);
	*regex = (Regex){code, memory_granted(pcre2_match_data_create_from_pattern(code, NULL)),
	                 memory_granted(pcre2_match_context_create(NULL)), ""};
	pcre2_set_match_limit(regex->limits, MOST_STEPS);
	return regex;
}

void regex_free(Regex *regex)
{
	if (!regex)
		return;
	pcre2_match_context_free(regex->limits);
	pcre2_match_data_free(regex->match);
	pcre2_code_free(regex->code);
	free(regex);
}

bool regex_search(Regex *regex, const char *text)
{
	regex->text = text;
	int status = pcre2_match(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, regex->match, regex->limits);
	if (status == PCRE2_ERROR_NOMEMORY)
		memory_exhausted();
	regex->gave_up |= status == PCRE2_ERROR_MATCHLIMIT || status == PCRE2_ERROR_DEPTHLIMIT ||
	                  status == PCRE2_ERROR_HEAPLIMIT || status == PCRE2_ERROR_JIT_STACKLIMIT;
	return status > 0;
}

bool regex_check_limit(const Regex *regex, const char *what, Error *error)
{
	return !regex->gave_up || error_set(error,
	                                    "%s: the pattern backtracks past the limit of 200,000 steps, so it is not "
	                                    "known what it matches; simplify it",
	                                    what);
}

bool regex_has_group(const Regex *regex, const char *name)
{
	return pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)name) > 0;
}

Span regex_group(const Regex *regex, const char *name)
{
	int number = pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)name);
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(regex->match) + 2 * (size_t)MAX(number, 0);
	return number > 0 && ends[0] != PCRE2_UNSET && ends[1] > ends[0] ? (Span){regex->text + ends[0], ends[1] - ends[0]}
	                                                                 : (Span){"", 0};
}

size_t regex_named_groups(const Regex *regex)
{
	uint32_t count = 0;
	pcre2_pattern_info(regex->code, PCRE2_INFO_NAMECOUNT, &count);
	return count;
}
