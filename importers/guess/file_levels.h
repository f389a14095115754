/* The steps from a file's path to its trial's. For homes.c alone. */
#pragma once
#include "importers/format/input_file.h"

typedef struct Anchor {
	const InputFile *file;
	NameList parts; /* shortened step by step */
	size_t outer;
	const char *instance;
	Keys keys;      /* that its producer's layout defines */
	size_t defined; /* the last parts, which those keys stand for */
	bool is_file;   /* the last part is the file's own name */
} Anchor;

typedef VEC(Anchor) AnchorList;

/* The folder of each file, and the file's name where that tells trials apart. */
AnchorList anchors_of(Arena *arena, FileList files);
/* Magma's and ProFuzzBench's layouts. */
void anchors_follow_conventions(Arena *arena, AnchorList anchors);
/* Drops the folders of -M and -S instances, and then those like afl-out that only wrap a trial. */
void anchors_unwrap(Arena *arena, AnchorList anchors);

/* The first `count` parts as a path. */
static inline const char *anchor_prefix(Arena *arena, const Anchor *anchor, size_t count)
{
	return names_join(arena, (NameList){anchor->parts.at, count, count}, "/");
}
