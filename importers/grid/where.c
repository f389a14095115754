#include "importers/grid/where.h"

#include "core/base/number.h"
#include "core/base/unicode.h"
#include "importers/grid/fields.h"

#include <string.h>

enum { MOST_VALUES_TALLIED = 24 };

/* A name may itself hold an =, so each one is tried. The column is -1 for none. */
static Condition condition_of(Arena *arena, const SettingEntry *setting, NameList header)
{
	const char *text = setting_argument(arena, setting);
	for (const char *sign = strrchr(text, '='); sign; sign = memrchr(text, '=', (size_t)(sign - text))) {
		bool is_negated = sign > text && sign[-1] == '!';
		const char *name = arena_span(arena, text, (size_t)(sign - text) - is_negated);
		int column = strchr(name, '=') ? (int)names_find(header, name) : column_named(header, name);
		if (column >= 0)
			return (Condition){column,
			                   names_parse(arena, sign + 1),
			                   is_negated,
			                   {arena_string(arena, setting->key), text_printable(arena, span_of(header.at[column]))}};
	}
	return (Condition){-1};
}

ConditionList conditions_for(Arena *arena, const Settings *settings, NameList header)
{
	ConditionList conditions = {0};
	VEC_EACH (setting, settings->entries) {
		Condition condition = setting->id == SETTING_WHERE ? condition_of(arena, setting, header) : (Condition){-1};
		if (condition.column >= 0)
			VEC_PUSH(arena, conditions, condition);
	}
	return conditions;
}

static bool is_among(NameList values, Span value)
{
	double number = cell_number((NumberStyle){0}, value);
	VEC_EACH (one, values)
		if (span_is(value, *one) || (known(number) && number == field_number(span_of(*one), '.')))
			return true;
	return false;
}

bool condition_admits(Arena *arena, Condition *condition, Span value)
{
	NameList *seen = &condition->tally.seen;
	bool is_listed = is_among(condition->listed, value);
	if ((is_listed || seen->count < MOST_VALUES_TALLIED) && value.length && !is_among(*seen, value))
		VEC_PUSH(arena, *seen, text_printable(arena, value));
	condition->tally.left_out += is_listed == condition->is_negated;
	return is_listed != condition->is_negated;
}

NameList where_unseen(Arena *arena, const SettingEntry *setting, const char *name, NameList seen)
{
	NameList unseen = {0}, listed = condition_of(arena, setting, (NameList){&name, 1}).listed;
	VEC_EACH (value, listed) {
		bool is_seen = false;
		VEC_EACH (one, seen)
			is_seen |= is_among((NameList){value, 1}, span_of(*one));
		if (!is_seen)
			VEC_PUSH(arena, unseen, *value);
	}
	return unseen;
}

void where_tally_keep(Arena *arena, WhereTallies *tallies, const WhereTally *tally)
{
	WhereTally copy = {arena_string(arena, tally->key), arena_string(arena, tally->name), .left_out = tally->left_out};
	VEC_EACH (value, tally->seen)
		VEC_PUSH(arena, copy.seen, arena_string(arena, *value));
	VEC_PUSH(arena, *tallies, copy);
}
