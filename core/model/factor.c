#include "core/model/factor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool level_is_off(const char *level)
{
	return text_among(level, "off no false none");
}

bool level_is_on(const char *level)
{
	return text_among(level, "on yes true");
}

double level_number(const char *level)
{
	char *end;
	double number = strtod(level, &end);
	return end > level && !*end && isfinite(number) ? number : NAN;
}

bool factor_is_switch(const Factor *factor)
{
	const char *const *levels = factor->levels.at;
	return factor->levels.count == 2 && ((level_is_off(levels[0]) && level_is_on(levels[1])) ||
	                                     (text_equal(levels[0], "0") && text_equal(levels[1], "1")));
}

void factors_add(Arena *arena, FactorList *factors, const char *name, const char *level)
{
	size_t place = 0;
	while (place < factors->count && !text_equal(factors->at[place].name, name))
		place++;
	if (place == factors->count)
		VEC_PUSH(arena, *factors, (Factor){name});
	if (names_find(factors->at[place].levels, level) < 0)
		VEC_PUSH(arena, factors->at[place].levels, level);
}

void factor_settle(Factor *factor)
{
	VEC_EACH (level, factor->levels)
		if (level_is_off(*level)) {
			const char *off = *level;
			memmove(factor->levels.at + 1, factor->levels.at, (size_t)(level - factor->levels.at) * sizeof off);
			factor->levels.at[0] = off;
			return;
		}
}

const char *variant_name(Arena *arena, Variant variant)
{
	Buffer name = {0};
	buffer_add(&name, variant.family);
	VEC_EACH (level, variant.levels) {
		if (level_is_off(level->value))
			continue;
		buffer_join(&name, "+", level->name);
		if (!level_is_on(level->value))
			buffer_printf(&name, "=%s", level->value);
	}
	if (!name.length)
		buffer_add(&name, "none");
	return buffer_finish(&name, arena);
}

static bool is_within(const Variant *a, const Variant *b, const char *except)
{
	VEC_EACH (level, a->levels)
		if (!text_equal(level->name, except) && !text_equal(level->value, fact_named(b->levels, level->name)))
			return false;
	return true;
}

bool variants_agree(const Variant *a, const Variant *b, const char *except)
{
	return text_equal(a->family, b->family) && is_within(a, b, except) && is_within(b, a, except);
}
