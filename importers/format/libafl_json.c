/* LibAFL's JSON monitors. The versions nest their clients in several ways, so its ratios are taken wherever they lie.
 */
#include "importers/format/producers.h"
#include "importers/grid/fields.h"
#include "importers/grid/json_walk.h"

#include <stdio.h>

static void put_highest(Records *records, const char *name, const char *suffix, double value)
{
	char whole[HEADER_KEY_BYTES];
	snprintf(whole, sizeof whole, "%.40s%s", name, suffix);
	Buffer *field = records_field(records, span_of(whole));
	if (!field || field_number(span_of_buffer(field), '.') >= value)
		return;
	buffer_cut(field, 0);
	buffer_printf(field, "%.15g", value);
}

static void put_ratios(Records *records, const char *name, json_t *value)
{
	const json_t *ratio = json_object_get(value, "Ratio"), *share = json_object_get(value, "Percent");
	if (json_array_size(ratio) == 2) {
		put_highest(records, name, "", json_number_value(json_array_get(ratio, 0)));
		put_highest(records, name, DENOMINATOR_SUFFIX, json_number_value(json_array_get(ratio, 1)));
	} else if (json_is_number(share)) {
		put_highest(records, name, " %", 100 * json_number_value(share));
	}
	for (size_t i = 0; i < json_array_size(value); i++)
		put_ratios(records, name, json_array_get(value, i));
	const char *key;
	json_t *member;
	json_object_foreach (value, key, member)
		put_ratios(records, text_equal(key, "value") ? name : key, member);
}

bool libafl_flatten_json(Records *records, json_t *value)
{
	static const char *const globals[] = {"run_time", "corpus", "objectives", "executions"};
	EACH (name, globals, COUNT_OF(globals))
		if (!json_object_get(value, *name))
			return false;
	EACH (name, globals, COUNT_OF(globals))
		json_put_scalar(records, *name, json_object_get(value, *name));
	records_put(records, span_of("clients"), span_of("1"));
	put_ratios(records, "", value);
	return true;
}
