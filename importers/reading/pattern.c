#include "importers/reading/pattern.h"

#include "importers/source/regex.h"

struct Layout {
	Regex *regex;
	bool is_template;
};

static bool is_pattern(const char *layout)
{
	return strstr(layout, "(?<") || strstr(layout, "(?P<") || strstr(layout, "(?'");
}

/* Whole components, as far to the right as it can. A level that comes twice must be the same both times. */
static const char *pattern_of_template(Arena *arena, const char *layout, Error *error)
{
	Buffer pattern = {0};
	bool seen[ID_ROLES] = {false};
	buffer_add(&pattern, "^(?:.*/)?");
	while (text_starts(layout, "./") || layout[0] == '/')
		layout++;
	for (const char *at = layout; *at && !text_equal(at, "/"); at++) {
		if (*at != '{') {
			if (*at == '*')
				buffer_add(&pattern, "[^/]*");
			else
				buffer_printf(&pattern, is_letter(*at) || is_digit(*at) || (*at & 0x80) ? "%c" : "\\%c", *at);
			continue;
		}
		Span name = {at + 1, strcspn(at + 1, "}")};
		Role level = 0;
		while (level < ID_ROLES && !span_is(name, role_name(level)))
			level++;
		if (level == ID_ROLES || !name.at[name.length]) {
			error_set(error, "--layout: '%.*s' is none of {config}, {target} and {trial}", (int)name.length + 2, at);
			buffer_free(&pattern);
			return NULL;
		}
		buffer_printf(&pattern, seen[level] ? "\\k<%s>" : "(?<%s>[^/]+)", role_name(level));
		seen[level] = true;
		at += name.length + 1;
	}
	buffer_add(&pattern, "(?:/|$)");
	return buffer_finish(&pattern, arena);
}

Layout *layout_new(const char *text, Error *error)
{
	Arena arena = {0};
	const char *pattern = is_pattern(text) ? text : pattern_of_template(&arena, text, error);
	Layout layout = {pattern ? regex_new(pattern, false, "--layout", error) : NULL, !is_pattern(text)};
	arena_free(&arena);
	if (!layout.regex)
		return NULL;
	size_t groups = 0;
	for (Role role = 0; role < ID_ROLES; role++)
		groups += layout_has_group(&layout, role);
	if (groups && groups == regex_named_groups(layout.regex))
		return memcpy(NEW(Layout, 1), &layout, sizeof layout);
	regex_free(layout.regex);
	error_set(error, "--layout takes a template such as {target}/{config}/run{trial}, or a pattern "
	                 "whose named groups are (?<config>...), (?<target>...) or (?<trial>...)");
	return NULL;
}

void layout_free(Layout *layout)
{
	if (layout)
		regex_free(layout->regex);
	free(layout);
}

bool layout_is_template(const Layout *layout)
{
	return layout->is_template;
}

bool layout_has_group(const Layout *layout, Role role)
{
	return regex_has_group(layout->regex, role_name(role));
}

bool layout_matches(Layout *layout, const char *path)
{
	return regex_search(layout->regex, path);
}

bool layout_check_limit(const Layout *layout, Error *error)
{
	return regex_check_limit(layout->regex, "--layout", error);
}

Span layout_group(const Layout *layout, Role role)
{
	return regex_group(layout->regex, role_name(role));
}

const char *layout_swapped(Arena *arena, const char *text)
{
	Buffer swapped = {0};
	for (const char *at = text; *at; at++) {
		buffer_add_char(&swapped, *at);
		const char *other = !strchr("{<", *at)              ? ""
		                    : text_starts(at + 1, "config") ? "target"
		                    : text_starts(at + 1, "target") ? "config"
		                                                    : "";
		buffer_add(&swapped, other);
		at += strlen(other);
	}
	return buffer_finish(&swapped, arena);
}
