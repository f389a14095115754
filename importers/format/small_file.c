#include "importers/format/small_file.h"

enum { MOST_BYTES = 128 << 20 };

void small_file_feed(void *state, Parse *parse, Span bytes)
{
	if (((Buffer *)state)->length + bytes.length > MOST_BYTES)
		error_set(&parse->refusal, "the file is over the limit of 128 MiB for its format");
	else
		buffer_append(state, bytes.at, bytes.length);
}

void small_file_release(void *state)
{
	buffer_free(state);
}
