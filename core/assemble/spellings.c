#include "core/assemble/spellings.h"

#include "core/base/map.h"
#include "core/base/shell.h"
#include "core/base/unicode.h"

enum { MOST_NAMES_COMPARED = 400, SHORTEST_WITH_A_SLIP = 5 };

typedef struct Spelling {
	const char *name, *loose;
	NameList partners; /* a target's configs, or a config's targets */
	const char *binary;
	size_t trials;
	bool merged;
} Spelling;

typedef VEC(Spelling *) SpellingList;

/* A separator between two digits stays: 1.0 is not 10. */
static const char *loose_form(Arena *arena, const char *name)
{
	char *loose = text_folded(arena, name), *end = loose;
	for (const char *at = loose; *at; at++)
		if (!strchr("-_. ", *at))
			*end++ = *at;
		else if (end > loose && is_digit(end[-1]) && is_digit(at[1]))
			*end++ = '-';
	*end = 0;
	return loose;
}

/* One letter more, less or other, or two that changed places. Digits number things, and are no slips. */
static bool differ_by_a_slip(const char *a, const char *b)
{
	if (MIN(strlen(a), strlen(b)) < SHORTEST_WITH_A_SLIP)
		return false;
	while (*a && *a == *b) {
		a++;
		b++;
	}
	bool letters = is_letter(*a) && is_letter(*b);
	return (is_letter(*a) && text_equal(a + 1, b)) || (is_letter(*b) && text_equal(a, b + 1)) ||
	       (letters && text_equal(a + 1, b + 1)) ||
	       (letters && a[0] == b[1] && a[1] == b[0] && text_equal(a + 2, b + 2));
}

/* http_eth beside http. A number would tell versions apart. */
static bool adds_a_word(const char *name, const char *longer)
{
	const char *rest = text_starts(longer, name) ? longer + strlen(name) : "";
	return *rest && strchr("-_. ", *rest) && rest[1] && !strpbrk(rest + 1, "-_. 0123456789");
}

static int by_use(const void *a, const void *b)
{
	const Spelling *first = *(Spelling *const *)a, *second = *(Spelling *const *)b;
	return first->trials != second->trials ? ORDER(second->trials, first->trials)
	                                       : text_order(first->name, second->name);
}

/* Names that the user renames are left to that. */
static SpellingList spellings_of(Arena *arena, const Campaign *campaign, const Settings *settings, Role level)
{
	SpellingList spellings = {0};
	Map by_name = {0};
	VEC_EACH (trial, campaign->trials) {
		const char *name = trial->label[level],
		           *partner = trial->label[level == ROLE_CONFIG ? ROLE_TARGET : ROLE_CONFIG];
		if (settings_given(settings, SETTING_RENAME, name))
			continue;
		MapEntry *entry = map_entry(&by_name, span_of(name));
		if (!entry->value) {
			entry->value = arena_copy(arena, &(Spelling){name, loose_form(arena, name)}, 1, sizeof(Spelling));
			VEC_PUSH(arena, spellings, entry->value);
		}
		Spelling *spelling = entry->value;
		if (!spelling->partners.count || !text_equal(VEC_LAST(spelling->partners), partner))
			VEC_PUSH(arena, spelling->partners, partner);
		spelling->binary = spelling->binary ? spelling->binary : setup_fact(&trial->setup, FACT_BINARY);
		spelling->trials++;
	}
	map_free(&by_name);
	sort_items(spellings.at, spellings.count, sizeof(Spelling *), by_use);
	return spellings;
}

static bool occur_together(const Spelling *a, const Spelling *b)
{
	VEC_EACH (partner, a->partners)
		if (names_find(b->partners, *partner) >= 0)
			return true;
	return false;
}

static void compare_spellings(Campaign *campaign, Arena *scratch, Role level, Spelling *usual, Spelling *other)
{
	Arena *arena = &campaign->arena;
	bool alike = text_equal(usual->loose, other->loose);
	bool extends =
	    level == ROLE_TARGET && (adds_a_word(usual->name, other->name) || adds_a_word(other->name, usual->name));
	if (!alike && !extends && !differ_by_a_slip(usual->loose, other->loose))
		return;
	bool together = occur_together(usual, other), both_known = level == ROLE_TARGET && usual->binary && other->binary;
	bool one_binary = both_known && text_equal(path_base(usual->binary), path_base(other->binary));
	if (!together && (alike || (one_binary && !extends))) {
		other->merged = true;
		VEC_EACH (partner, other->partners)
			VEC_PUSH(scratch, usual->partners, *partner);
		VEC_PUSH(arena, campaign->respellings, (Fact){other->name, usual->name});
		notice_add(
		    arena, &campaign->notices, SEVERITY_NOTE,
		    "the %s '%s' is taken for another spelling of '%s', and merged with it; --rename %s keeps it apart",
		    role_name(level), other->name, usual->name,
		    shell_word(arena, setting_argument(arena, &(SettingEntry){SETTING_RENAME, other->name, other->name})));
	} else if (alike || (!together && (one_binary || !both_known))) {
		notice_add(
		    arena, &campaign->notices, SEVERITY_NOTE,
		    "the %ss '%s' and '%s' are spelt almost alike, and count as two; --rename %s merges them", role_name(level),
		    usual->name, other->name,
		    shell_word(arena, setting_argument(arena, &(SettingEntry){SETTING_RENAME, other->name, usual->name})));
	}
}

void spellings_review(Campaign *campaign, const Settings *settings)
{
	for (Role level = ROLE_CONFIG; level <= ROLE_TARGET; level++) {
		Arena scratch = {0};
		SpellingList spellings = spellings_of(&scratch, campaign, settings, level);
		size_t count = MIN(spellings.count, MOST_NAMES_COMPARED);
		for (size_t usual = 0; usual < count; usual++)
			for (size_t other = usual + 1; other < count && !spellings.at[usual]->merged; other++)
				if (!spellings.at[other]->merged)
					compare_spellings(campaign, &scratch, level, spellings.at[usual], spellings.at[other]);
		arena_free(&scratch);
	}
}
