#include "core/model/account.h"

#include "core/base/number.h"
#include "core/base/shell.h"
#include "core/base/unicode.h"

bool item_add_sample(Arena *arena, ReadingItem *item, Span sample)
{
	enum { LONGEST_SAMPLE = 60 };
	bool is_new = sample.length && item->samples.count < ITEM_SAMPLES;
	size_t length = MIN(sample.length, LONGEST_SAMPLE);
	while (length && length < sample.length && (sample.at[length] & 0xc0) == 0x80)
		length--;
	sample.length = length;
	VEC_EACH (seen, item->samples)
		is_new = is_new && !span_is(sample, *seen);
	if (is_new)
		VEC_PUSH(arena, item->samples, text_printable(arena, sample));
	return item->samples.count < ITEM_SAMPLES;
}

const char *item_subject(Arena *arena, const ReadingItem *item)
{
	static const char *const kinds[ITEM_KINDS] = {"the level", "the key", "the column", "the sheet"};
	if (item->kind == ITEM_ROWS)
		return arena_printf(arena, "%s row%s", number_fixed(arena, (double)item->count, 0), plural(item->count));
	return arena_printf(arena, "%s %s", kinds[item->kind], item->name);
}

const char *item_words(Arena *arena, const ReadingItem *item)
{
	Buffer text = {0};
	buffer_printf(&text, "%s %s %s", item_subject(arena, item), item->count > 1 ? "are" : "is", role_words(item->role));
	if (item->samples.count)
		buffer_printf(&text, " (%s)", names_join(arena, item->samples, ", "));
	if (item->why)
		buffer_printf(&text, ": %s", item->why);
	return buffer_finish(&text, arena);
}

const char *options_words(Arena *arena, OptionList options)
{
	NameList words = {0};
	VEC_EACH (option, options)
		VEC_PUSH(arena, words,
		         arena_printf(arena, "--%s %s", setting_specs[option->id].name,
		                      shell_word(arena, setting_argument(arena, option))));
	return names_join(arena, words, " ");
}

void options_add_column(Arena *arena, OptionList *options, Role role, const char *name)
{
	VEC_PUSH(arena, *options, (SettingEntry){SETTING_COLUMN, role_name(role), name});
}

void remedies_add(Arena *arena, RemedyList *remedies, Remedy remedy)
{
	bool is_new = remedies->count < MOST_REMEDIES;
	VEC_EACH (earlier, *remedies)
		is_new = is_new && !text_equal(options_words(arena, earlier->options), options_words(arena, remedy.options));
	if (!is_new)
		return;
	Remedy copy = {.effect = arena_string(arena, remedy.effect)};
	VEC_EACH (option, remedy.options)
		VEC_PUSH(arena, copy.options,
		         (SettingEntry){option->id, arena_string(arena, option->key), arena_string(arena, option->value)});
	VEC_PUSH(arena, *remedies, copy);
}

const char *remedy_words(Arena *arena, const Remedy *remedy)
{
	return arena_printf(arena, "%s %s", options_words(arena, remedy->options), remedy->effect);
}
