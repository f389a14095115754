/* Jansson's values as text. */
#pragma once

#include "core/base/text.h"

#include <jansson.h>

json_t *json_of_names(NameList names);
/* Indented, with a final newline. It takes the value over. */
void buffer_add_json(Buffer *out, json_t *value);
