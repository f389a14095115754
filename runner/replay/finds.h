/* What a fuzzer saves, and the runner's notes on when each such file appeared. */
#pragma once

#include "core/base/problem.h"
#include "core/model/campaign.h"

typedef enum FindKind { FIND_INPUT, FIND_CRASH, FIND_SEED_CRASH, FIND_HANG, FIND_EXHAUSTED, FIND_NONE } FindKind;

typedef struct SavedFile {
	double time_s;
	FindKind kind;
	const char *path;
} SavedFile;

typedef VEC(SavedFile) SavedFiles;

/* Of the files in a folder of that name; FIND_NONE where the name says nothing. */
FindKind folder_find_kind(const char *name);
/* Of a file in a folder of that kind. */
FindKind file_find_kind(const char *name, FindKind folder);

/* The hidden folder beside a trial's, for the runner's own files. */
const char *notes_folder(Arena *arena, const char *trial_folder);
/* Paths lie below the folder that holds the trial's. `has_corpus` says whether any folder of inputs was seen. */
bool finds_write(const char *trial_folder, SavedFiles finds, bool has_corpus, Error *error);
/* False where the runner took no notes. */
bool finds_read(Arena *arena, const Trial *trial, SavedFiles *finds, bool *has_corpus);
/* The runner's copy of the seeds with that hash. */
const char *seeds_store(Arena *arena, const char *output, const char *hash);
/* False if a trial that the runner launched had seeds, and they are not at hand. Else their path, or NULL for none. */
bool seeds_find(Arena *arena, const Trial *trial, const char **path);
