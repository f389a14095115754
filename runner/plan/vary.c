#include "runner/plan/vary.h"

#include "core/run/command.h"
#include "core/run/recipe.h"

#include <string.h>
#include <strings.h>

enum { MOST_CONFIGS = 1000, LONGEST_VARIANT_NAME = 200 };

/* At the commas that are neither quoted nor escaped. */
static NameList split_levels(Arena *arena, const char *text)
{
	NameList levels = {0};
	char quote = 0;
	for (const char *at = text, *start = text;; at++) {
		if (!*at || (*at == ',' && !quote)) {
			Span level = span_trim((Span){start, (size_t)(at - start)});
			VEC_PUSH(arena, levels, arena_span(arena, level.at, level.length));
			start = at + 1;
		}
		if (!*at)
			return levels;
		if (*at == '\\' && at[1] && quote != '\'')
			at++;
		else if (*at == quote)
			quote = 0;
		else if (!quote && (*at == '"' || *at == '\''))
			quote = *at;
	}
}

/* Labels become parts of folders' names and of options. */
static size_t label_length(const char *text)
{
	size_t length = 0;
	while (text[length] && (is_identifier_byte(text[length]) || strchr(".-", text[length])))
		length++;
	return length;
}

static bool add_level(Arena *arena, const char *text, Variation *variation, Error *error)
{
	size_t length = label_length(text);
	const char *label = arena_span(arena, text, length), *rest = text + length + strspn(text + length, " \t");
	if (!*text)
		return error_set(error, "a level is empty; write `off:` for one that stands for no words");
	if (!length || (*rest && *rest != ':'))
		return error_set(error, "the level '%s' needs a label of letters, digits, - and _, as in `on: %s`", text, text);
	VEC_EACH (earlier, variation->factor.levels)
		if (!strcasecmp(*earlier, label))
			return error_set(error, "the level %s comes twice; a value with a colon needs a label before it", label);
	const char *value = *rest ? rest + 1 + strspn(rest + 1, " \t") : label;
	NameList words;
	if (!command_split(arena, value, &words, error))
		return false;
	/* Within a longer word it is filled in as it stands, so quotes that it does not need must go. */
	if (words.count == 1 && *words.at[0] && !strpbrk(words.at[0], " \t'\"\\") &&
	    command_split(arena, words.at[0], &(NameList){0}, NULL))
		value = words.at[0];
	VEC_PUSH(arena, variation->factor.levels, label);
	VEC_PUSH(arena, variation->words, (Fact){label, value});
	return true;
}

bool variation_parse(Arena *arena, const char *name, const char *text, Variation *variation, Error *error)
{
	NameList named = word_placeholders(arena, arena_printf(arena, "{%s}", name)), levels = split_levels(arena, text);
	if (named.count != 1 || !text_equal(named.at[0], name))
		return error_set(error, "'%s' cannot be a placeholder; name the factor with letters, digits and _", name);
	if (text_among(name, OWN_PLACEHOLDERS " " SEAT_PLACEHOLDERS))
		return error_set(error, "fuzzstat fills in {%s} by itself; give this factor another name", name);
	if (levels.count < 2 || levels.count > MOST_CONFIGS)
		return error_set(error, "a factor needs 2 to %d levels, as in `" VARY_PREFIX "%s = off:, on: -x {dict}`",
		                 MOST_CONFIGS, name);
	variation->factor.name = name;
	VEC_EACH (level, levels)
		if (!add_level(arena, *level, variation, error))
			return false;
	factor_settle(&variation->factor);
	return true;
}

static void add_facts(Buffer *text, FactList facts)
{
	VEC_EACH (fact, facts)
		buffer_join(text, " ", fact->value);
}

static void add_section(Buffer *text, Arena *arena, const PlanSection *section)
{
	buffer_join(text, " ", names_join(arena, section->commands, " "));
	buffer_join(text, " ", names_join(arena, section->environment, " "));
	add_facts(text, section->values);
	add_facts(text, section->options);
}

/* All that its trials may meet. */
static NameList placeholders_of(Arena *arena, const Plan *plan, const PlanSection *config, VariationList own)
{
	Buffer text = {0};
	add_section(&text, arena, config);
	VEC_EACH (target, plan->targets)
		add_section(&text, arena, target);
	add_facts(&text, plan->options);
	VEC_EACH (variation, own)
		add_facts(&text, variation->words);
	return word_placeholders(arena, buffer_finish(&text, arena));
}

static bool add_config(Arena *arena, SectionList *configs, PlanSection config, Error *error)
{
	VEC_EACH (earlier, *configs)
		if (!strcasecmp(earlier->name, config.name))
			return error_set(error, "two configs would be called %s; rename a section or a level", config.name);
	if (strlen(config.name) > LONGEST_VARIANT_NAME)
		return error_set(error, "the name %s is over the limit of %d bytes; shorten the labels", config.name,
		                 LONGEST_VARIANT_NAME);
	VEC_PUSH(arena, *configs, config);
	return configs->count <= MOST_CONFIGS ||
	       error_set(error, "that is over the limit of %d configs; `design = leave-one-out` makes fewer", MOST_CONFIGS);
}

/* `chosen` has the place of a level for each variation. */
static PlanSection variant_of(Arena *arena, const PlanSection *section, VariationList own, const size_t *chosen)
{
	PlanSection config = *section;
	config.variant.family = section->name;
	for (size_t i = 0; i < own.count; i++) {
		const Factor *factor = &own.at[i].factor;
		const char *label = factor->levels.at[chosen[i]];
		VEC_PUSH(arena, config.variant.levels, (Fact){factor->name, label});
		VEC_PUSH(arena, config.values, (Fact){factor->name, fact_named(own.at[i].words, label)});
	}
	config.name = variant_name(arena, config.variant);
	return config;
}

static bool add_all_combinations(Arena *arena, SectionList *configs, const PlanSection *section, VariationList own,
                                 Error *error)
{
	size_t chosen[MOST_FACTORS] = {0};
	for (size_t turned = 0; turned < own.count;) {
		if (!add_config(arena, configs, variant_of(arena, section, own, chosen), error))
			return false;
		for (turned = 0; turned < own.count && ++chosen[turned] == own.at[turned].factor.levels.count; turned++)
			chosen[turned] = 0;
	}
	return true;
}

/* The full config comes first. */
static bool add_leaving_one_out(Arena *arena, SectionList *configs, const PlanSection *section, VariationList own,
                                Error *error)
{
	for (size_t left_out = 0; left_out <= own.count; left_out++) {
		size_t chosen[MOST_FACTORS];
		for (size_t i = 0; i < own.count; i++)
			chosen[i] = i + 1 != left_out;
		if (!add_config(arena, configs, variant_of(arena, section, own, chosen), error))
			return false;
	}
	return true;
}

static bool expand(Arena *arena, Plan *plan, const PlanSection *section, VariationList own, SectionList *configs,
                   int *line, Error *error)
{
	const char *design = plan_option(plan, section, NULL, "design");
	bool leaves_one_out = design && text_among(design, "leave-one-out");
	NameList used = placeholders_of(arena, plan, section, own);
	VEC_EACH (variation, own) {
		const Factor *factor = &variation->factor;
		*line = variation->line;
		if (names_find(used, factor->name) < 0)
			return error_set(error, "nothing uses {%s}, so its levels would all run alike; put it in the command",
			                 factor->name);
		if (leaves_one_out && factor->levels.count > 2)
			return error_set(error, "to leave one out, %s needs two levels: without the part, and with it",
			                 factor->name);
		VEC_EACH (level, factor->levels)
			factors_add(arena, &plan->factors, factor->name, *level);
		if (plan->factors.count > MOST_FACTORS)
			return error_set(error, "that is over the limit of %d factors", MOST_FACTORS);
	}
	*line = section->line;
	return (leaves_one_out ? add_leaving_one_out : add_all_combinations)(arena, configs, section, own, error);
}

bool variations_expand(Arena *arena, Plan *plan, VariationList variations, int *line, Error *error)
{
	static const char idle[] =
	    "design has no effect without a line such as `" VARY_PREFIX "dict = off:, on: -x {dict}`";
	if (!variations.count && fact_named(plan->options, "design"))
		return error_set(error, idle);
	SectionList configs = {0};
	size_t next = 0;
	VEC_EACH (section, plan->configs) {
		size_t first = next;
		while (next < variations.count && variations.at[next].section == (size_t)(section - plan->configs.at))
			next++;
		*line = section->line;
		if (next == first && fact_named(section->options, "design"))
			return error_set(error, idle);
		if (next == first ? !add_config(arena, &configs, *section, error)
		                  : !expand(arena, plan, section, (VariationList){variations.at + first, next - first},
		                            &configs, line, error))
			return false;
	}
	plan->configs = configs;
	return true;
}
