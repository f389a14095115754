#include "importers/source/stream.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

typedef struct ChecksumStream {
	Stream stream;
	struct sha256_ctx hash;
} ChecksumStream;

static Span pull(Stream *stream)
{
	Span bytes = stream_read(stream->below);
	sha256_update(&((ChecksumStream *)stream)->hash, bytes.length, (const uint8_t *)bytes.at);
	return bytes.length ? bytes : stream_end(stream);
}

Stream *stream_checksummed(Stream *below)
{
	ChecksumStream *self = NEW(ChecksumStream, 1);
	self->stream = (Stream){.pull = pull, .below = below};
	sha256_init(&self->hash);
	return &self->stream;
}

static const char *hexadecimal(Arena *arena, struct sha256_ctx *hash)
{
	uint8_t digest[SHA256_DIGEST_SIZE];
	sha256_digest(hash, sizeof digest, digest);
	char *text = ARENA_NEW(arena, char, BASE16_ENCODE_LENGTH(sizeof digest) + 1);
	base16_encode_update(text, sizeof digest, digest);
	return text;
}

const char *stream_checksum(Arena *arena, Stream *stream)
{
	stream_drain(stream);
	return hexadecimal(arena, &((ChecksumStream *)stream)->hash);
}

const char *sha256_of(Arena *arena, Span bytes)
{
	struct sha256_ctx hash;
	sha256_init(&hash);
	sha256_update(&hash, bytes.length, (const uint8_t *)bytes.at);
	return hexadecimal(arena, &hash);
}
