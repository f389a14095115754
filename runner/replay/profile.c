#include "runner/replay/profile.h"

#include <nettle/md5.h>

#define MAGIC 0xff6c70726f667281ULL

enum { WORD = sizeof(uint64_t), RECORD_COUNTER_WORD = 2 };

/* The places of the header's fields, in words, as in LLVM's InstrProfData.inc. 0 for one that the version lacks. */
typedef struct ProfileVersion {
	uint64_t number;
	size_t header_words, record_bytes;
	size_t binary_ids, records, bitmap, names; /* the padding and the counters follow `records`; their delta, `names` */
	bool relative;                             /* a record points to its counters from its own place */
} ProfileVersion;

static const ProfileVersion versions[] = {
    {.number = 5, .header_words = 10, .record_bytes = 48, .records = 2, .names = 6},
    {.number = 7, .header_words = 11, .record_bytes = 48, .binary_ids = 2, .records = 3, .names = 7},
    {.number = 8, .header_words = 11, .record_bytes = 48, .binary_ids = 2, .records = 3, .names = 7, .relative = true},
    {.number = 9,
     .header_words = 14,
     .record_bytes = 64,
     .binary_ids = 2,
     .records = 3,
     .bitmap = 7,
     .names = 9,
     .relative = true},
    {.number = 10,
     .header_words = 16,
     .record_bytes = 64,
     .binary_ids = 2,
     .records = 3,
     .bitmap = 7,
     .names = 9,
     .relative = true},
};

/* 0 past the end. */
static uint64_t word_at(Span bytes, size_t index)
{
	uint64_t word = 0;
	if (index < bytes.length / WORD)
		memcpy(&word, bytes.at + index * WORD, WORD);
	return word;
}

static bool take(Span *rest, uint64_t count, size_t size, Span *part)
{
	if (count > rest->length / size)
		return false;
	*part = (Span){rest->at, count * size};
	*rest = span_after(*rest, part->length);
	return true;
}

ProfileState profile_parse(Span bytes, Profile *profile)
{
	*profile = (Profile){bytes};
	if (bytes.length / WORD < 2)
		return PROFILE_CUT;
	EACH (version, versions, COUNT_OF(versions))
		if (word_at(bytes, 0) == MAGIC && word_at(bytes, 1) == version->number)
			profile->version = version;
	const ProfileVersion *at = profile->version;
	if (!at)
		return PROFILE_UNKNOWN_FORMAT;
	Span rest = bytes, skipped;
	profile->counters_delta = word_at(bytes, at->names + 1);
	bool whole = take(&rest, at->header_words, WORD, &skipped) &&
	             take(&rest, at->binary_ids ? word_at(bytes, at->binary_ids) : 0, 1, &skipped) &&
	             take(&rest, word_at(bytes, at->records), at->record_bytes, &profile->records) &&
	             take(&rest, word_at(bytes, at->records + 1), 1, &skipped) &&
	             take(&rest, word_at(bytes, at->records + 2), WORD, &profile->counters) &&
	             take(&rest, word_at(bytes, at->records + 3), 1, &skipped) &&
	             take(&rest, at->bitmap ? word_at(bytes, at->bitmap) : 0, 1, &skipped) &&
	             take(&rest, at->bitmap ? word_at(bytes, at->bitmap + 1) : 0, 1, &skipped) &&
	             take(&rest, word_at(bytes, at->names), 1, &profile->names);
	return whole ? PROFILE_WHOLE : PROFILE_CUT;
}

Counts profile_counts(const Profile *profile)
{
	Counts counts = {0};
	for (size_t slot = 0; slot < profile->counters.length / WORD; slot++) {
		uint64_t value = word_at(profile->counters, slot);
		if (value)
			VEC_PUSH(NULL, counts, (Counter){slot, value});
	}
	return counts;
}

void profile_write(const Profile *like, Counts counts, Buffer *out)
{
	size_t start = out->length + (size_t)(like->counters.at - like->bytes.at);
	buffer_append(out, like->bytes.at, like->bytes.length);
	memset(out->bytes + start, 0, like->counters.length);
	VEC_EACH (counter, counts)
		memcpy(out->bytes + start + counter->slot * WORD, &counter->value, WORD);
}

size_t profile_function_count(const Profile *profile)
{
	return profile->records.length / profile->version->record_bytes;
}

ProfileFunction profile_function(const Profile *profile, size_t index)
{
	size_t offset = index * profile->version->record_bytes;
	Span record = span_after(profile->records, offset);
	uint64_t base = profile->counters_delta - (profile->version->relative ? offset : 0);
	return (ProfileFunction){word_at(record, 0), (word_at(record, RECORD_COUNTER_WORD) - base) / WORD};
}

uint64_t profile_name_hash(const char *name)
{
	struct md5_ctx md5;
	uint8_t digest[WORD];
	md5_init(&md5);
	md5_update(&md5, strlen(name), (const uint8_t *)name);
	md5_digest(&md5, sizeof digest, digest);
	uint64_t hash = 0;
	for (size_t i = sizeof digest; i-- > 0;)
		hash = hash << 8 | digest[i];
	return hash;
}

void counts_add(Counts *sum, Counts more)
{
	Counts merged = {NEW(Counter, sum->count + more.count + 1), 0, sum->count + more.count + 1};
	for (size_t ours = 0, theirs = 0; ours < sum->count || theirs < more.count;) {
		size_t our_slot = ours < sum->count ? sum->at[ours].slot : SIZE_MAX,
		       their_slot = theirs < more.count ? more.at[theirs].slot : SIZE_MAX;
		Counter *counter = &merged.at[merged.count++];
		counter->slot = MIN(our_slot, their_slot);
		if (ours < sum->count && our_slot == counter->slot)
			counter->value += sum->at[ours++].value;
		if (theirs < more.count && their_slot == counter->slot)
			counter->value += more.at[theirs++].value;
	}
	free(sum->at);
	*sum = merged;
}

static int by_slot(const void *slot, const void *counter)
{
	return ORDER(*(const size_t *)slot, ((const Counter *)counter)->slot);
}

bool counts_have(Counts counts, size_t slot)
{
	return counts.count && bsearch(&slot, counts.at, counts.count, sizeof *counts.at, by_slot);
}
