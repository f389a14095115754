#include "core/analysis/builds.h"

static bool path_ends_with(const char *path, const char *tail)
{
	while (text_starts(tail, "./") || text_starts(tail, "../"))
		tail = strchr(tail, '/') + 1;
	size_t before = strlen(path) - strlen(tail);
	return text_ends(path, tail) && (!before || path[before - 1] == '/');
}

bool fact_values_equal(const char *name, const char *a, const char *b)
{
	if (!a || !b || text_equal(a, b))
		return text_equal(a, b);
	return text_among(name, FACT_BINARY " " FACT_SEEDS " -x -c") && (path_ends_with(a, b) || path_ends_with(b, a));
}

static bool can_tell(const Member *member, const char *name)
{
	return member_readable(member) && setup_can_tell(&member->trial->setup, name);
}

bool cell_usual_fact(const Cell *cell, const char *name, const char **value)
{
	/* Boyer and Moore's vote finds the only value that can have a majority. */
	size_t lead = 0, voters = 0, agreeing = 0;
	*value = NULL;
	EACH (member, cell->members, cell->count) {
		if (!can_tell(member, name))
			continue;
		const char *own = setup_fact(&member->trial->setup, name);
		if (!lead)
			*value = own;
		lead = fact_values_equal(name, own, *value) ? lead + 1 : lead - 1;
		voters++;
	}
	EACH (member, cell->members, cell->count)
		agreeing += can_tell(member, name) && fact_values_equal(name, setup_fact(&member->trial->setup, name), *value);
	return 2 * agreeing > voters;
}

NameList fact_names(Arena *arena, const Member *members, size_t count)
{
	Map seen = {0};
	NameList names = {0};
	EACH (member, members, count)
		VEC_EACH (fact, member->trial->setup.facts)
			if (map_add(&seen, fact->name))
				VEC_PUSH(arena, names, fact->name);
	map_free(&seen);
	names_sort(&names);
	return names;
}

const char *fact_words(Arena *arena, const char *name, const char *value)
{
	bool is_variable = name[0] == '$';
	if (!value)
		return arena_printf(arena, "no %s", name + is_variable);
	return arena_printf(arena, "%s%s%s", name + is_variable, is_variable ? "=" : *value ? " " : "", value);
}
