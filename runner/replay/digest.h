/* Telling inputs, and replays, apart by their content. */
#pragma once

#include "runner/replay/queue.h"

#include <nettle/sha2.h>

typedef struct sha256_ctx Digester;

Digester digester_new(void);
/* The length counts too, so that pieces cannot run into each other. */
void digester_add(Digester *digester, const void *bytes, size_t length);
Digest digester_finish(Digester *digester);
/* Fills in the digest of each, and drops those that repeat an earlier one. */
bool inputs_digest(InputList *inputs, Error *error);

static inline Span digest_span(const Digest *digest)
{
	return (Span){(const char *)digest->bytes, sizeof digest->bytes};
}
