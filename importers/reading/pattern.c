#include "importers/reading/pattern.h"

#include "core/base/unicode.h"
#include "importers/source/regex.h"

struct Layout {
	Regex *regex;
	bool is_template;
	Arena arena;
	FactList factors; /* their names, and those of their groups */
};

#define FACTOR_GROUP "factor_"

static bool is_pattern(const char *layout)
{
	return strstr(layout, "(?<") || strstr(layout, "(?P<") || strstr(layout, "(?'");
}

/* In a template a factor may have any name, so its group gets a number. */
static void add_factor(Layout *layout, Buffer *pattern, Span name)
{
	const char *factor = text_printable(&layout->arena, name), *group = fact_named(layout->factors, factor);
	if (group) {
		buffer_printf(pattern, "\\k<%s>", group);
		return;
	}
	group = arena_printf(&layout->arena, FACTOR_GROUP "%zu", layout->factors.count);
	VEC_PUSH(&layout->arena, layout->factors, (Fact){arena_string(&layout->arena, factor), group});
	buffer_printf(pattern, "(?<%s>[^/]+)", group);
}

static void find_factor_groups(Layout *layout, const char *pattern)
{
	for (const char *at = pattern; (at = strstr(at, FACTOR_GROUP)); at++) {
		const char *group = arena_span(&layout->arena, at, strcspn(at, ">'"));
		if (group[strlen(FACTOR_GROUP)] && regex_has_group(layout->regex, group))
			fact_put(&layout->arena, &layout->factors, group + strlen(FACTOR_GROUP), group);
	}
}

/* Whole components, as far to the right as it can. A level that comes twice must be the same both times. */
static const char *pattern_of_template(Layout *made, const char *layout, Error *error)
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
		if (span_starts(name, FACTOR_PREFIX) && name.length > strlen(FACTOR_PREFIX) && name.at[name.length]) {
			add_factor(made, &pattern, span_after(name, strlen(FACTOR_PREFIX)));
			at += name.length + 1;
			continue;
		}
		Role level = 0;
		while (level < ID_ROLES && !span_is(name, role_name(level)))
			level++;
		if (level == ID_ROLES || !name.at[name.length]) {
			error_set(error, "--layout: '%.*s' is none of {config}, {target}, {trial} and {factor.NAME}",
			          (int)name.length + 2, at);
			buffer_free(&pattern);
			return NULL;
		}
		buffer_printf(&pattern, seen[level] ? "\\k<%s>" : "(?<%s>[^/]+)", role_name(level));
		seen[level] = true;
		at += name.length + 1;
	}
	buffer_add(&pattern, "(?:/|$)");
	return buffer_finish(&pattern, &made->arena);
}

Layout *layout_new(const char *text, Error *error)
{
	Layout *layout = NEW(Layout, 1);
	layout->is_template = !is_pattern(text);
	const char *pattern = layout->is_template ? pattern_of_template(layout, text, error) : text;
	layout->regex = pattern ? regex_new(pattern, false, "--layout", error) : NULL;
	if (!layout->regex) {
		layout_free(layout);
		return NULL;
	}
	if (!layout->is_template)
		find_factor_groups(layout, pattern);
	size_t groups = layout->factors.count;
	for (Role role = 0; role < ID_ROLES; role++)
		groups += layout_has_group(layout, role);
	if (groups && groups == regex_named_groups(layout->regex))
		return layout;
	layout_free(layout);
	error_set(error, "--layout takes a template such as {target}/{config}/run{trial}, or a pattern "
	                 "whose named groups are (?<config>...), (?<target>...), (?<trial>...) or (?<factor_NAME>...)");
	return NULL;
}

void layout_free(Layout *layout)
{
	if (!layout)
		return;
	regex_free(layout->regex);
	arena_free(&layout->arena);
	free(layout);
}

bool layout_has_factors(const Layout *layout)
{
	return layout->factors.count;
}

FactList layout_levels(Arena *arena, const Layout *layout)
{
	FactList levels = {0};
	VEC_EACH (factor, layout->factors)
		VEC_PUSH(arena, levels,
		         (Fact){arena_string(arena, factor->name),
		                text_printable(arena, regex_group(layout->regex, factor->value))});
	return levels;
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
