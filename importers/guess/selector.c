#include "importers/guess/selector.h"

#include "importers/reading/pattern.h"

Role candidate_role(const NameTable *table, const Candidate *candidate, const Dimension *dimension)
{
	for (Role role = 0; role < NAME_ROLES; role++)
		if (candidate->of[role] & dimension_bit(table, dimension))
			return role;
	return dimension == candidate->numbering ? ROLE_TRIAL : ROLE_NONE;
}

/* Of several dimensions that tell trials apart, one names them. */
static Role naming_role(const NameTable *table, const Candidate *candidate, const Dimension *dimension)
{
	Role role = candidate_role(table, candidate, dimension);
	return role == ROLE_TRIAL && dimension != candidate->numbering ? ROLE_NONE : role;
}

/* A bit for each role that takes its name, or a part of it, from the column. */
static unsigned roles_in(const NameTable *table, const Candidate *candidate, const NameColumn *column)
{
	unsigned roles = 0;
	VEC_EACH (dimension, table->dimensions)
		roles |= dimension->column == column ? 1U << naming_role(table, candidate, dimension) : 0;
	for (Role role = 0; role < ID_ROLES; role++)
		roles |= constant_column(table, candidate, role) == column ? 1U << role : 0;
	return roles & ~(1U << ROLE_NONE);
}

static bool is_word_byte(char byte)
{
	return is_letter(byte) || is_digit(byte) || (byte & 0x80);
}

/* One level of the template, after the first entry. What is no label becomes a star. */
static void add_template_part(Buffer *text, const char *part, const Labels *labels, unsigned roles)
{
	const char *start = part;
	bool in_star = false;
	while (*part) {
		Role found = ROLE_NONE;
		for (Role role = 0; role < ID_ROLES; role++)
			if (roles >> role & 1 && text_starts(part, labels->name[role]) &&
			    (part == start || !is_word_byte(part[-1])) &&
			    !(role == ROLE_TRIAL && strstr(part + 1, labels->name[role])))
				found = role;
		if (found == ROLE_NONE) {
			buffer_add(text, in_star ? "" : "*");
			part++;
		} else {
			buffer_printf(text, "%.*s{%s}", in_star, part - in_star, role_name(found));
			part += strlen(labels->name[found]);
			if (*part)
				buffer_add_char(text, *part++);
			roles &= ~(1U << found);
		}
		in_star = found == ROLE_NONE;
	}
}

static const char *template_of(const NameTable *table, const Candidate *candidate, const Labels *labels)
{
	Buffer text = {0};
	VEC_EACH (column, table->columns) {
		unsigned roles = roles_in(table, candidate, column);
		if (!column->is_path || !*column->whole.at[0] || (!text.length && !roles))
			continue;
		buffer_add(&text, text.length ? "/" : "");
		add_template_part(&text, column->whole.at[0], labels, roles);
	}
	return buffer_finish(&text, table->arena);
}

/* Whether --layout with this template would give every entry the labels that its path gives it now. */
static bool template_holds(const NameTable *table, const char *template, const Labels *labels, unsigned roles)
{
	Layout *layout = layout_new(template, NULL);
	bool holds = layout != NULL;
	for (size_t i = 0; holds && i < table->entries.count; i++) {
		holds = layout_matches(layout, table->entries.at[i]->home);
		for (Role role = 0; holds && role < ID_ROLES; role++)
			holds = !(roles >> role & 1) || span_is(layout_group(layout, role), labels[i].name[role]);
	}
	layout_free(layout);
	return holds;
}

static const char *column_argument(const NameTable *table, DimensionSet set)
{
	NameList names = {0};
	VEC_EACH (column, table->columns) {
		NameList pieces = {0};
		size_t all = 0;
		VEC_EACH (dimension, table->dimensions) {
			all += dimension->column == column;
			if (dimension->column == column && set & dimension_bit(table, dimension) && !dimension->factor)
				VEC_PUSH(table->arena, pieces, dimension->name);
		}
		if (pieces.count > 1 && pieces.count == all)
			pieces = (NameList){&column->name, 1};
		VEC_EACH (piece, pieces)
			VEC_PUSH(table->arena, names, *piece);
	}
	return names.count ? names_join(table->arena, names, "+") : "-";
}

/* A template where one holds; --column for the keys, and for paths that no template fits. */
static void add_options(Mapping *mapping, const Solution *solution, const Candidate *candidate, const Labels *labels)
{
	const NameTable *table = &solution->table;
	unsigned in_paths = 0;
	DimensionSet keys = 0, open = 0;
	VEC_EACH (column, table->columns)
		in_paths |= column->is_path ? roles_in(table, candidate, column) : 0;
	VEC_EACH (dimension, table->dimensions) {
		keys |= dimension->column->is_path ? 0 : dimension_bit(table, dimension);
		open |= dimension_is_fixed(dimension) ? 0 : dimension_bit(table, dimension);
	}
	const char *template = in_paths && in_paths < 1U << ROLE_MEASUREMENT && (open & ~keys || !keys)
	                           ? template_of(table, candidate, labels)
	                           : NULL;
	bool holds = template && template_holds(table, template, labels, in_paths);
	if (holds)
		VEC_PUSH(table->arena, mapping->options, (SettingEntry){SETTING_LAYOUT, NULL, template});
	if (!(holds ? open & keys : open))
		return;
	for (Role role = 0; role < NAME_ROLES; role++) {
		bool contested = false;
		VEC_EACH (other, solution->candidates)
			if (other == candidate ||
			    other->evidence > fmin(candidate->evidence, solution->candidates.at->evidence) - weights.rival_margin)
				contested |= (other->of[role] & (holds ? keys & open : ~0U)) != 0;
		if (role != ROLE_TRIAL && (contested || (!holds && role != ROLE_MEASUREMENT)))
			VEC_PUSH(table->arena, mapping->options,
			         (SettingEntry){SETTING_COLUMN, role_name(role),
			                        column_argument(table, candidate->of[role] & (holds ? keys : ~0U))});
	}
}

static size_t count_names(const NameTable *table, const Labels *labels, Role role)
{
	Map seen = {0};
	for (size_t i = 0; i < table->entries.count; i++)
		if (!i || labels[i].name[role] != labels[i - 1].name[role])
			map_add(&seen, labels[i].name[role]);
	size_t count = seen.count;
	map_free(&seen);
	return count;
}

Mapping describe_candidate(const Solution *solution, const Candidate *candidate, const Labels *labels)
{
	const NameTable *table = &solution->table;
	const NamedSeries *first = table->entries.at[0];
	Arena *arena = table->arena;
	NameList keys = {0};
	EACH (key, first->keys.at, first->keys.count)
		if (*key->value && !is_layout_key(key->name))
			VEC_PUSH(arena, keys, key->value);
	Partition trials = partition_whole(arena, table->entries.count);
	EACH_DIMENSION (dimension, table,
	                candidate->of[ROLE_MEASUREMENT]
	                    ? candidate->of[ROLE_CONFIG] | candidate->of[ROLE_TARGET] | candidate->of[ROLE_TRIAL]
	                    : 0)
		trials = partition_refine(arena, trials, dimension->names.partition);
	Mapping mapping = {.example =
	                       arena_printf(arena, "%s%s is read as config %s, target %s, trial %s", first->home,
	                                    keys.count ? arena_printf(arena, " (%s)", names_join(arena, keys, ", ")) : "",
	                                    labels->name[ROLE_CONFIG], labels->name[ROLE_TARGET], labels->name[ROLE_TRIAL]),
	                   .reasons = candidate_reasons(arena, candidate),
	                   .configs = count_names(table, labels, ROLE_CONFIG),
	                   .targets = count_names(table, labels, ROLE_TARGET),
	                   .trials = candidate->of[ROLE_MEASUREMENT] ? trials.groups : table->entries.count,
	                   .score = candidate->score,
	                   .in_force = candidate == solution->candidates.at,
	                   .is_rival = is_rival(solution, candidate),
	                   .swaps = candidate == solution->swapped};
	add_options(&mapping, solution, candidate, labels);
	return mapping;
}
