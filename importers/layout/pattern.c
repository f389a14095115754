#include "importers/layout/pattern.h"

#include "core/base/unicode.h"
#include "importers/layout/infer.h"
#include "importers/regex.h"

static const char *const group_names[LEVEL_COUNT] = {"config", "target", "trial"};

static bool is_pattern(const char *layout)
{
	return strstr(layout, "(?<") || strstr(layout, "(?P<") || strstr(layout, "(?'");
}

/* Whole components, as far to the right as it can. A level that comes twice must be the same both times. */
static const char *pattern_of_template(Arena *arena, const char *layout, Error *error)
{
	Buffer pattern = {0};
	bool seen[LEVEL_COUNT] = {false};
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
		Level level = 0;
		while (level < LEVEL_COUNT && !span_is(name, group_names[level]))
			level++;
		if (level == LEVEL_COUNT || !name.at[name.length]) {
			error_set(error, "--layout: '%.*s' is none of {config}, {target} and {trial}", (int)name.length + 2, at);
			buffer_free(&pattern);
			return NULL;
		}
		buffer_printf(&pattern, seen[level] ? "\\k<%s>" : "(?<%s>[^/]+)", group_names[level]);
		seen[level] = true;
		at += name.length + 1;
	}
	buffer_add(&pattern, "(?:/|$)");
	return buffer_finish(&pattern, arena);
}

/* A template that does not fit the trial's own path may spell out a file's extension or the wrappers. */
static bool match_site(Regex *regex, const Site *site, bool is_template)
{
	return (is_template && regex_search(regex, site->home)) || regex_search(regex, site->file->path);
}

bool apply_layout(Arena *arena, const char *layout, SiteList sites, Error *error)
{
	bool is_template = !is_pattern(layout);
	const char *pattern = is_template ? pattern_of_template(arena, layout, error) : layout;
	Regex *regex = pattern ? regex_new(pattern, false, "--layout", error) : NULL;
	if (!regex)
		return false;
	const char *constants[LEVEL_COUNT];
	size_t groups = 0;
	for (Level level = 0; level < LEVEL_COUNT; level++) {
		constants[level] = constant_label(sites, level);
		groups += regex_has_group(regex, group_names[level]);
	}
	bool valid = groups && groups == regex_named_groups(regex);
	EACH (site, sites.at, valid ? sites.count : 0) {
		(*site)->unmatched = (*site)->needs && !match_site(regex, *site, is_template);
		for (Level level = 0; level < LEVEL_COUNT && (*site)->needs && !(*site)->unmatched; level++) {
			Span found = regex_group(regex, group_names[level]);
			(*site)->label[level] = found.length ? text_printable(arena, found) : constants[level];
		}
	}
	regex_free(regex);
	return valid || error_set(error, "--layout takes a template such as {target}/{config}/run{trial}, or a pattern "
	                                 "whose named groups are (?<config>...), (?<target>...) or (?<trial>...)");
}
