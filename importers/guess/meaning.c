#include "importers/guess/meaning.h"

#include "core/base/map.h"
#include "core/base/number.h"
#include "importers/grid/fields.h"

enum { RANKS_PER_ROW = 64, COMPOUND_RANK = 64 * RANKS_PER_ROW, PLAIN_VALUE_RANK = 2 * COMPOUND_RANK };

double time_unit_in(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	double unit_s = 0;
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);)
		unit_s = seconds_in_unit(word) > 0 ? seconds_in_unit(word) : unit_s;
	return unit_s;
}

bool header_among(const char *name, WordList list)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	return word_among(span_of(key), list) || word_among(span_of(name), list);
}

/* A name that is made of words for time alone. Elapsed time goes before a length, and that before a date. */
static bool means_time(const char *key, Meaning *meaning)
{
	bool is_time = false;
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);) {
		bool is_unit = seconds_in_unit(word) > 0;
		if (!is_unit && !word_among(word, WORDS_TIME) && !word_among(word, WORDS_BESIDE_TIME))
			return false;
		is_time |=
		    word_among(word, WORDS_TIME) || (is_unit && word.length > 1 && !word_among(word, WORDS_BESIDE_SUMMARY));
	}
	bool is_duration = name_has(key, WORDS_LENGTH),
	     is_date = name_has(key, WORDS_DATE) || (name_has(key, WORDS_START) && !name_has(key, WORDS_SINCE));
	if (is_time)
		*meaning = (Meaning){ROLE_TIME, is_duration ? 1 : 2 * is_date, .is_duration = is_duration};
	return is_time;
}

static Meaning as_coverage(const char *key)
{
	int rank;
	Unit unit = name_has(key, WORDS_NOT_COVERAGE) ? NULL : coverage_word_in(key, &rank);
	if (!unit)
		return (Meaning){ROLE_NONE};
	bool is_share = name_has(key, WORDS_SHARE), is_new = name_has(key, WORDS_GAIN);
	return (Meaning){is_new ? ROLE_NONE : ROLE_COVERAGE, COMPOUND_RANK + rank + is_share * RANKS_PER_ROW,
	                 .unit = is_share ? UNIT_PERCENT : unit, .is_compound = true, .needs_peer = is_new};
}

static Meaning as_listed(const char *key)
{
	EACH (row, column_words, column_words_count) {
		int place = key_place(key, row->names);
		if (place >= 0)
			return (Meaning){row->role, (int)(row - column_words) * RANKS_PER_ROW + place, row->force, row->unit};
	}
	return (Meaning){ROLE_NONE};
}

/* program_name, tool_id, campaign_no */
static Meaning as_id(const char *key)
{
	char stem[HEADER_KEY_BYTES] = "";
	const char *last = strrchr(key, '_');
	if (!last)
		return (Meaning){ROLE_NONE};
	memcpy(stem, key, (size_t)(last - key));
	Meaning meaning = as_listed(stem);
	if (meaning.role <= ROLE_TARGET && word_among(span_of(last + 1), WORDS_NAME))
		return (Meaning){meaning.role, COMPOUND_RANK + meaning.rank, MIN(meaning.force, FORCE_NAME)};
	bool counts = meaning.role != ROLE_SEED && strlen(stem) > 2 &&
	              (word_among(span_of(stem), WORDS_COUNTER) || word_among(span_of(stem), WORDS_CAMPAIGN));
	return counts && word_among(span_of(last + 1), WORDS_NUMBER) ? (Meaning){ROLE_TRIAL, COMPOUND_RANK, FORCE_NAME}
	                                                             : (Meaning){ROLE_NONE};
}

bool names_a_place(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	Span first = {key, strcspn(key, "_")};
	return word_among(first, WORDS_PLACE) &&
	       (!key[first.length] || word_among(span_of(key + first.length + 1), WORDS_NUMBER));
}

static Meaning look_up(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	Meaning meaning = as_listed(key);
	if (meaning.role != ROLE_NONE || (meaning = as_id(key)).role != ROLE_NONE || means_time(key, &meaning))
		return meaning;
	if (word_among(span_of(key), WORDS_VALUE))
		return (Meaning){ROLE_COVERAGE, PLAIN_VALUE_RANK};
	Summary summary = name_has(key, WORDS_SUMMARY) ? SUMMARY_SURE : summary_named(name);
	if (!summary && name_has(key, WORDS_MAYBE_SUMMARY))
		summary = SUMMARY_MAYBE;
	return summary ? (Meaning){ROLE_NONE, .summary = summary} : as_coverage(key);
}

/* Each record of a JSON file asks about the same few names again. */
Meaning meaning_of(const char *name)
{
	static _Thread_local struct {
		char name[HEADER_KEY_BYTES];
		Meaning meaning;
	} recent[512];
	size_t length = strlen(name);
	if (!length || length >= HEADER_KEY_BYTES)
		return look_up(name);
	size_t slot = hash_bytes(0, name, length) % COUNT_OF(recent);
	if (!text_equal(recent[slot].name, name)) {
		recent[slot].meaning = look_up(name);
		memcpy(recent[slot].name, name, length + 1);
	}
	return recent[slot].meaning;
}

static Role role_of(const char *name)
{
	return meaning_of(name).role;
}

static bool is_compound(const char *name)
{
	return meaning_of(name).is_compound;
}

static bool qualifies(Span word)
{
	return word_among(word, WORDS_QUALIFIER);
}

static bool says_never(Span cell)
{
	return word_among(cell, WORDS_NEVER);
}

static double truth_of(Span cell)
{
	double number = field_number(cell, '.');
	if (known(number))
		return number > 0;
	if (word_among(cell, WORDS_YES))
		return 1;
	return word_among(cell, WORDS_NO) ? 0 : NAN;
}

const Lexicon lexicon = {role_of, is_compound, is_counter_name, qualifies, says_never, truth_of};
