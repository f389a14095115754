#include "runner/replay/digest.h"

#include "exporters/atomic_file.h"

#include <errno.h>

Digester digester_new(void)
{
	Digester digester;
	sha256_init(&digester);
	return digester;
}

void digester_add(Digester *digester, const void *bytes, size_t length)
{
	sha256_update(digester, sizeof length, (const uint8_t *)&length);
	sha256_update(digester, length, bytes);
}

Digest digester_finish(Digester *digester)
{
	Digest digest;
	sha256_digest(digester, sizeof digest.bytes, digest.bytes);
	return digest;
}

bool inputs_digest(InputList *inputs, Error *error)
{
	Buffer content = {0};
	Map seen = {0};
	size_t kept = 0;
	bool done = true;
	for (size_t i = 0; i < inputs->count && done; i++) {
		QueuedInput input = inputs->at[i];
		buffer_cut(&content, 0);
		done = file_slurp(input.path, SIZE_MAX, &content) ||
		       error_set(error, "cannot read %s: %s", input.path, strerror(errno));
		Digester digester = digester_new();
		digester_add(&digester, buffer_text(&content), content.length);
		input.digest = digester_finish(&digester);
		MapEntry *entry = map_entry(&seen, digest_span(&input.digest));
		if (!entry->value)
			inputs->at[kept++] = input;
		entry->value = inputs;
	}
	inputs->count = kept;
	map_free(&seen);
	buffer_free(&content);
	return done;
}
