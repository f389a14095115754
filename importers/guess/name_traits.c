#include "importers/guess/name_traits.h"

#include "core/base/map.h"
#include "core/stats/describe.h"
#include "importers/grid/clock.h"
#include "importers/guess/names.h"
#include "importers/guess/weights.h"

enum { MOST_NAMES_JUDGED = 400 };

double name_leaning(const char *name, const char *program)
{
	Span first_word = {name, strcspn(name, "-_.")};
	if (word_among(span_of(name), WORDS_BASELINE))
		return weights.baseline_name;
	if (word_among(first_word, WORDS_FUZZER))
		return weights.fuzzer_name;
	if (word_among(span_of(name), WORDS_CONFIG) || word_among(first_word, WORDS_BASELINE))
		return weights.config_name;
	if (word_among(first_word, WORDS_TARGET) || (program && strlen(name) > 1 && strcasestr(program, name)))
		return weights.target_name;
	return name_has(name, WORDS_FUZZER) || name_has(name, WORDS_CONFIG) ? weights.name_with_config_word : 0;
}

/* A date, a random seed or a hash. */
static bool is_serial(const char *name)
{
	size_t digits = 0, length = strlen(name);
	for (const char *at = name; *at; at++)
		digits += is_digit(*at);
	return length >= 6 && (5 * digits >= 3 * length || (digits && strspn(name, "0123456789abcdefABCDEFx-") == length));
}

static const char *measurement_words(Arena *arena, const char *name)
{
	NameList words = {0};
	for (size_t length; *name; name += length + (name[length] != 0)) {
		length = strcspn(name, "-_. ");
		const char *word = arena_span(arena, name, length);
		if (name_has(word, WORDS_MEASUREMENT))
			VEC_PUSH(arena, words, word);
	}
	return names_join(arena, words, " ");
}

/* Names that all speak of one measurement, as cov_fast and cov_slow do, differ in something else. */
static double measurement_likeness(NameList names)
{
	Arena arena = {0};
	const char *first = NULL;
	size_t count = 0;
	bool differ = false;
	VEC_EACH (name, names) {
		const char *words = measurement_words(&arena, *name);
		if (!*words || name_leaning(*name, NULL) != 0)
			continue;
		first = first ? first : words;
		differ |= !text_equal(words, first);
		count++;
	}
	arena_free(&arena);
	return names.count > 1 && (differ || count == 1) ? pow((double)count / (double)names.count, 2) : 0;
}

/* One name, and a new date each time. */
static bool differ_by_date(NameList names)
{
	VEC_EACH (name, names) {
		size_t stem = strcspn(*name, "0123456789");
		if (strncmp(*name, names.at[0], stem) != 0 || date_length(span_of(*name + stem)) + stem != strlen(*name) ||
		    !(*name)[stem])
			return false;
	}
	return names.count > 1;
}

/* A small number, and then what all have: 1.out, 2.out. A unit would follow without a gap. */
static bool lead_with_counters(NameList names)
{
	static const char digits[] = "0123456789";
	VEC_EACH (name, names) {
		const char *rest = *name + strspn(*name, digits);
		if (rest == *name || !*rest || !strchr("._-", *rest) || strtod(*name, NULL) > 2 * (double)names.count ||
		    !text_equal(rest, names.at[0] + strspn(names.at[0], digits)))
			return false;
	}
	return names.count > 1;
}

/* The first run may go without its number: out, out1, out2. */
static bool lacks_its_number(const char *name, NameList names)
{
	VEC_EACH (other, names)
		if (span_is(name_unnumbered(*other), name) && is_counter_name(*other))
			return true;
	return false;
}

static double counter_likeness(NameList names)
{
	if (differ_by_date(names) || lead_with_counters(names))
		return 1;
	size_t counters = 0, numbered = 0, serial = 0, bare = 0;
	Extent numbers = no_extent();
	Map stems = {0};
	VEC_EACH (name, names) {
		Span stem = name_unnumbered(*name);
		counters += is_counter_name(*name) || lacks_its_number(*name, names);
		serial += is_serial(*name);
		bare += !stem.length;
		extent_add(&numbers, stem.length ? NAN : strtod(*name, NULL));
		if (stem.length < strlen(*name) && is_digit((*name)[strlen(*name) - 1]) && !word_among(stem, WORDS_TARGET) &&
		    !word_among(stem, WORDS_CONFIG)) {
			map_entry(&stems, stem);
			numbered++;
		}
	}
	bool siblings = 10 * numbered >= 7 * names.count && 2 * stems.count <= numbered;
	map_free(&stems);
	/* Bare numbers that leap may be a parameter's values. */
	if (2 * counters > names.count)
		return bare == names.count && numbers.high - numbers.low > 2 * (double)names.count && 2 * serial < names.count
		           ? weights.leaping_numbers
		           : 1;
	return 2 * serial > names.count ? weights.serial_names : siblings * weights.numbered_siblings;
}

/* A key in one file whose names each go with a unit of their own, as count and percent do. */
static bool tells_units(const Dimension *dimension, NamedSeriesList entries)
{
	enum { MOST_UNITS = 8 };
	Partition partition = dimension->names.partition;
	Unit units[MOST_UNITS] = {0};
	if (dimension->column->is_path || partition.groups > MOST_UNITS)
		return false;
	for (size_t i = 0; i < entries.count; i++) {
		Unit unit = entries.at[i]->evidence.unit, *usual = &units[partition.group[i]];
		if (unit && *usual && !text_equal(unit, *usual))
			return false;
		*usual = unit ? unit : *usual;
	}
	for (size_t i = 0; i < partition.groups; i++)
		if (!units[i] || names_find((NameList){units, i}, units[i]) >= 0)
			return false;
	return true;
}

void judge_names(Dimension *dimension, NamedSeriesList entries)
{
	NameList names = {0};
	size_t empty = 0, seen = 0;
	double sum = 0, highest = 0, lowest = 0;
	for (size_t i = 0; i < entries.count; i++) {
		const char *name = dimension->names.at[i];
		bool is_new = dimension->names.partition.group[i] == seen;
		seen += is_new;
		empty += !*name;
		if (!is_new || !*name || names.count == MOST_NAMES_JUDGED)
			continue;
		VEC_PUSH(NULL, names, name);
		double leaning = name_leaning(name, entries.at[i]->evidence.program);
		sum += leaning;
		highest = fmax(highest, leaning);
		lowest = fmin(lowest, leaning);
	}
	double count = (double)MAX(names.count, 1), mean = sum / count;
	dimension->empty_share = (double)empty / (double)entries.count;
	dimension->counter = counter_likeness(names);
	/* A baseline or a known fuzzer speaks for all its fellows, and another word more faintly. */
	Arena scratch = {0};
	if (mean >= 0 && baselines_among(&scratch, names).count)
		highest = weights.baseline_name;
	arena_free(&scratch);
	dimension->config_like = fmin(mean, lowest * weights.one_name_for_all);
	if (mean >= 0)
		dimension->config_like = fmax(mean, highest * (highest >= weights.fuzzer_name ? 1 : weights.one_name_for_all));
	dimension->measurement_like =
	    dimension->config_like == 0 && tells_units(dimension, entries) ? 1 : measurement_likeness(names);
	free(names.at);
}
