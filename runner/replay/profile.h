/*
 * LLVM's raw profile, as far as it takes to add up counters and to see which functions were entered without starting a
 * tool. What the counters mean is left to llvm-cov.
 */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct Counter {
	size_t slot;
	uint64_t value;
} Counter;

/* Those that are not 0, by slot. On the heap. */
typedef VEC(Counter) Counts;

void counts_add(Counts *sum, Counts more);
bool counts_have(Counts counts, size_t slot);

/* Borrows the file's bytes. */
typedef struct Profile {
	Span bytes, records, counters;
	Span names; /* the same bytes as in the binary that wrote it */
	const struct ProfileVersion *version;
	uint64_t counters_delta;
} Profile;

typedef enum ProfileState { PROFILE_WHOLE, PROFILE_CUT, PROFILE_UNKNOWN_FORMAT } ProfileState;

ProfileState profile_parse(Span bytes, Profile *profile);
/* The caller frees them. */
Counts profile_counts(const Profile *profile);
/* A profile like that one, with these counts. */
void profile_write(const Profile *like, Counts counts, Buffer *out);

typedef struct ProfileFunction {
	uint64_t name_hash;
	size_t slot; /* of its first counter, which counts its calls */
} ProfileFunction;

size_t profile_function_count(const Profile *profile);
ProfileFunction profile_function(const Profile *profile, size_t index);
uint64_t profile_name_hash(const char *name);
