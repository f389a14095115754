#include "importers/grid/json_walk.h"

#include "importers/grid/clock.h"
#include "importers/grid/fields.h"

#include <stdio.h>

enum { FEWEST_STEPS = 12, MOST_TRIALS_IN_A_LIST = 100 };

/* A field that all records below some value have. */
typedef struct Inherited {
	const char *name, *text;
	const json_t *value; /* where there is no text */
	const struct Inherited *outer;
} Inherited;

typedef struct JsonWalk {
	const Lexicon *words;
	Records *records;
	Parse *parse;
	size_t line;
	Arena arena;
	bool voting; /* the first walk only counts the lists of numbers that look like curves, and those that do not */
	long curve_votes;
} JsonWalk;

typedef struct JsonPlace {
	const Inherited *fields;
	const char *value_name;
	int depth;
	bool in_trial; /* the innermost key or place counts something */
} JsonPlace;

static bool is_duration(const json_t *value)
{
	return json_object_size(value) == 2 && json_is_number(json_object_get(value, "secs")) &&
	       json_is_number(json_object_get(value, "nanos"));
}

static bool is_scalar(const json_t *value)
{
	return !json_is_array(value) && (!json_is_object(value) || is_duration(value));
}

/* Most numbers are, and print far faster as integers. */
static bool is_count(const json_t *value)
{
	double number = json_number_value(value);
	return number > 0 && number < 1e15 && number == floor(number);
}

bool json_put_scalar(Records *records, const char *name, const json_t *value)
{
	char text[40] = "";
	if (is_duration(value))
		snprintf(text, sizeof text, "%.3f",
		         json_number_value(json_object_get(value, "secs")) +
		             json_number_value(json_object_get(value, "nanos")) / 1e9);
	else if (is_count(value))
		snprintf(text, sizeof text, "%lld", (long long)json_number_value(value));
	else if (json_is_number(value))
		snprintf(text, sizeof text, json_number_value(value) < 1e15 ? "%.15g" : "%.0f", json_number_value(value));
	else if (json_is_boolean(value))
		snprintf(text, sizeof text, "%s", json_is_true(value) ? "true" : "false");
	else if (json_is_null(value))
		snprintf(text, sizeof text, "null");
	else if (!json_is_string(value))
		return false;
	records_put(records, span_of(name), span_trim(span_of(json_is_string(value) ? json_string_value(value) : text)));
	return true;
}

static void put_inherited(JsonWalk *walk, const Inherited *field)
{
	if (!field)
		return;
	put_inherited(walk, field->outer);
	if (field->text)
		records_put(walk->records, span_of(field->name), span_of(field->text));
	else
		json_put_scalar(walk->records, field->name, field->value);
}

static void emit(JsonWalk *walk, const Inherited *fields)
{
	if (walk->voting)
		return;
	put_inherited(walk, fields);
	records_end(walk->records, walk->parse, walk->line);
}

static const Inherited *inherit(JsonWalk *walk, const Inherited *outer, const char *name, const char *text,
                                const json_t *value)
{
	return arena_copy(&walk->arena, &(Inherited){name, text, value, outer}, 1, sizeof(Inherited));
}

static JsonPlace below(JsonWalk *walk, JsonPlace place, const char *kind, const char *text)
{
	const char *name = arena_printf(&walk->arena, "%s%d", kind, place.depth + 1);
	return (JsonPlace){inherit(walk, place.fields, name, text, NULL), place.value_name, place.depth + 1,
	                   walk->words->is_counter(text)};
}

static bool is_list_of(const json_t *array, bool (*test)(const json_t *))
{
	for (size_t i = 0; i < json_array_size(array); i++)
		if (!test(json_array_get(array, i)))
			return false;
	return json_array_size(array) > 0;
}

static bool is_point(const json_t *value)
{
	return json_array_size(value) == 2 && is_scalar(json_array_get(value, 0)) &&
	       json_is_number(json_array_get(value, 1));
}

/* Pairs are a time and a value if their first numbers rise, and not in step with the second, as two trials' would. */
static bool is_curve_of_points(const json_t *array)
{
	if (json_array_size(array) < 3 || !is_list_of(array, is_point))
		return false;
	for (size_t i = 1; i < json_array_size(array); i++)
		if (json_number_value(json_array_get(json_array_get(array, i), 0)) <
		    json_number_value(json_array_get(json_array_get(array, i - 1), 0)))
			return false;
	return true;
}

static bool looks_like_curve(const json_t *array, bool in_trial)
{
	size_t count = json_array_size(array), falls = 0;
	for (size_t i = 1; i < count; i++)
		falls += json_number_value(json_array_get(array, i)) < json_number_value(json_array_get(array, i - 1));
	bool rises = json_number_value(json_array_get(array, count - 1)) > json_number_value(json_array_get(array, 0));
	return in_trial
	           ? 10 * falls < count
	           : (count >= FEWEST_STEPS && rises && !falls) || (count > MOST_TRIALS_IN_A_LIST && 10 * falls < count);
}

/* Lists of equal length side by side: the rows of a curve, or trials. */
static void walk_lists(JsonWalk *walk, JsonPlace place, const Inherited *lists)
{
	size_t count = 0;
	bool timed = false, numbered = false;
	for (const Inherited *list = lists; list; list = list->outer) {
		Role role = walk->words->role_of(list->name);
		count = MAX(count, json_array_size(list->value));
		timed |= role == ROLE_TIME;
		numbered |= role == ROLE_TRIAL;
		if (walk->voting && (role == ROLE_COVERAGE || !lists->outer))
			walk->curve_votes += looks_like_curve(list->value, place.in_trial) ? 1 : -1;
	}
	char item[16], number[24];
	snprintf(item, sizeof item, "item%d", place.depth + 1);
	for (size_t i = 0; i < count && !walk->voting; i++) {
		snprintf(number, sizeof number, "%zu", i + 1);
		put_inherited(walk, place.fields);
		if (!timed && !numbered)
			records_put(walk->records, span_of(walk->curve_votes > 0 ? "step" : item), span_of(number));
		for (const Inherited *list = lists; list; list = list->outer)
			json_put_scalar(walk->records, list->name, json_array_get(list->value, i));
		emit(walk, NULL);
	}
}

static bool has_field(const JsonWalk *walk, json_t *object, Role role, bool as_scalar)
{
	const char *name;
	json_t *member;
	json_object_foreach (object, name, member) {
		if (walk->words->role_of(name) == role && strlen(name) > 1 && (!as_scalar || is_scalar(member)) &&
		    (!walk->words->is_compound(name) || !json_is_object(member)))
			return true;
	}
	return false;
}

/* A record's keys name fields; those of any other object are configs, targets or trials. */
static bool is_record(const JsonWalk *walk, json_t *object)
{
	size_t scalars = 0, words = 0, fields = 0;
	const char *name;
	json_t *member;
	json_object_foreach (object, name, member) {
		scalars += is_scalar(member) && !json_is_null(member);
		words += json_is_string(member) && !is_digit(*json_string_value(member));
		fields += walk->words->role_of(name) != ROLE_NONE;
	}
	size_t count = json_object_size(object);
	return words || (scalars && 2 * scalars <= count) || (fields > 1 && 2 * fields >= count) ||
	       has_field(walk, object, ROLE_TIME, false) || has_field(walk, object, ROLE_COVERAGE, false);
}

static bool is_flat(const JsonWalk *walk, json_t *object)
{
	const char *name;
	json_t *member;
	json_object_foreach (object, name, member)
		if (json_is_array(member) || (!is_scalar(member) && !(is_record(walk, member) && is_flat(walk, member))))
			return false;
	return true;
}

/* A time in a preamble, an object beside the data, tells of the campaign and is no clock. */
static const Inherited *take_scalars(JsonWalk *walk, const Inherited *fields, json_t *record, const char *prefix,
                                     bool timed, bool is_preamble)
{
	const char *name;
	json_t *member;
	json_object_foreach (record, name, member) {
		const char *whole = *prefix ? arena_printf(&walk->arena, "%s_%s", prefix, name) : name;
		if (is_scalar(member) && !(*prefix && is_preamble && walk->words->role_of(whole) == ROLE_TIME))
			fields = inherit(walk, fields, whole, NULL, member);
		else if (json_is_object(member) && is_flat(walk, member) && (timed || is_record(walk, member)))
			fields = take_scalars(walk, fields, member, whole, timed, is_preamble);
	}
	return fields;
}

static void walk_value(JsonWalk *walk, JsonPlace place, json_t *value);

static void walk_record(JsonWalk *walk, JsonPlace place, json_t *record)
{
	bool timed = has_field(walk, record, ROLE_TIME, true), descended = false;
	place.fields = take_scalars(walk, place.fields, record, "", timed, !timed && !is_flat(walk, record));
	place.in_trial |= has_field(walk, record, ROLE_TRIAL, true);
	bool is_row = timed && has_field(walk, record, ROLE_COVERAGE, true);
	const Inherited *lists = NULL;
	const char *name;
	json_t *member;
	json_object_foreach (record, name, member) {
		if (is_row || is_scalar(member) ||
		    (json_is_object(member) && is_flat(walk, member) && (timed || is_record(walk, member))))
			continue;
		Role role = walk->words->role_of(name);
		if (is_list_of(member, is_scalar)) {
			if (role != ROLE_NONE || json_is_number(json_array_get(member, 0)))
				lists = inherit(walk, lists,
				                role == ROLE_TRIAL && !has_field(walk, record, ROLE_COVERAGE, false) ? place.value_name
				                                                                                     : name,
				                NULL, member);
			continue;
		}
		walk_value(walk,
		           (JsonPlace){place.fields, role >= ROLE_COVERAGE && role <= ROLE_EXECUTIONS ? name : place.value_name,
		                       place.depth, place.in_trial},
		           member);
		descended = true;
	}
	if (lists)
		walk_lists(walk, place, lists);
	else if (!descended)
		emit(walk, place.fields);
}

/* Dates as keys are times. So are numbers if they leap; if they count, they are trials. */
static bool keys_are_times(json_t *object)
{
	double highest = 0;
	const char *name;
	json_t *member;
	json_object_foreach (object, name, member) {
		if (json_is_number(member) && date_length(span_of(name)))
			return true;
		if (!is_scalar(member) || !known(field_number(span_of(name), '.')))
			return false;
		highest = fmax(highest, field_number(span_of(name), '.'));
	}
	return json_object_size(object) > 2 && highest > 10 * (double)json_object_size(object);
}

static void walk_object(JsonWalk *walk, JsonPlace place, json_t *object)
{
	bool timed = keys_are_times(object), has_preamble = !place.depth && !is_flat(walk, object);
	const char *name;
	json_t *member;
	json_object_foreach (object, name, member) {
		if (has_preamble && json_is_object(member) && is_flat(walk, member) && is_record(walk, member) &&
		    !has_field(walk, member, ROLE_COVERAGE, false))
			continue;
		JsonPlace inner = below(walk, place, "key", name);
		if (timed)
			inner.fields = inherit(walk, place.fields, "time", name, NULL);
		walk_value(walk, inner, member);
	}
}

static void walk_array(JsonWalk *walk, JsonPlace place, json_t *array)
{
	if (is_list_of(array, is_scalar)) {
		walk_lists(walk, place, &(Inherited){place.value_name, NULL, array});
		return;
	}
	bool of_points = is_curve_of_points(array);
	for (size_t i = 0; i < json_array_size(array); i++) {
		json_t *item = json_array_get(array, i);
		if (of_points)
			emit(walk, &(Inherited){place.value_name, NULL, json_array_get(item, 1),
			                        &(Inherited){"time", NULL, json_array_get(item, 0), place.fields}});
		else if (json_is_object(item) && (is_flat(walk, item) || has_field(walk, item, ROLE_TIME, true)))
			walk_record(walk, place, item);
		else
			walk_value(walk, below(walk, place, "item", arena_printf(&walk->arena, "%zu", i + 1)), item);
	}
}

static void walk_value(JsonWalk *walk, JsonPlace place, json_t *value)
{
	walk->records->too_deep |= place.depth > MOST_JSON_DEPTH;
	if (place.depth > MOST_JSON_DEPTH || parse_refused(walk->parse))
		return;
	if (is_scalar(value))
		emit(walk, &(Inherited){place.value_name, NULL, value, place.fields});
	else if (json_is_array(value))
		walk_array(walk, place, value);
	else if (is_record(walk, value))
		walk_record(walk, place, value);
	else
		walk_object(walk, place, value);
}

void json_add_records(const Lexicon *words, Records *records, Parse *parse, json_t *value, size_t line)
{
	JsonWalk walk = {words, records, parse, line};
	for (int round = json_is_object(value) && is_flat(&walk, value); round < 2; round++) {
		walk.voting = !round;
		walk_value(&walk, (JsonPlace){.value_name = "value"}, value);
		arena_free(&walk.arena);
	}
}
