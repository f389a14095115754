#include "exporters/markup/json_text.h"

json_t *json_of_names(NameList names)
{
	json_t *array = json_array();
	VEC_EACH (name, names)
		json_array_append_new(array, json_string(*name));
	return array;
}

static int append(const char *bytes, size_t length, void *out)
{
	buffer_append(out, bytes, length);
	return 0;
}

void buffer_add_json(Buffer *out, json_t *value)
{
	if (!value || json_dump_callback(value, append, out, JSON_INDENT(2)))
		memory_exhausted();
	buffer_add_char(out, '\n');
	json_decref(value);
}
