/* A reading as the user is shown it: what each part of the input is taken for, and how else it could be read. */
#pragma once

#include "core/model/role.h"
#include "core/model/settings.h"

typedef enum ItemKind { ITEM_LEVEL, ITEM_KEY, ITEM_COLUMN, ITEM_SHEET, ITEM_ROWS, ITEM_KINDS } ItemKind;

enum { ITEM_SAMPLES = 3 };

/* A level of the paths, a key such as a sheet's name, a column, a sheet or some rows. */
typedef struct ReadingItem {
	ItemKind kind;
	const char *name; /* as --column takes it; NULL for rows */
	Role role;
	const char *why;  /* it is ignored, or has that role; may be NULL unless it is ignored */
	NameList samples; /* a few of the user's own names or cells */
	size_t count;     /* of rows; else 1 */
	const char *file; /* the first that has it; NULL for a level */
	size_t files;
} ReadingItem;
typedef VEC(ReadingItem) ReadingItems;

/* Adds a sample that is new, while there is room. False once there is none. */
bool item_add_sample(Arena *arena, ReadingItem *item, Span sample);
/* "the column edges", "12 rows" */
const char *item_subject(Arena *arena, const ReadingItem *item);
/* "the column fuzzer is the config: afl, mopt" */
const char *item_words(Arena *arena, const ReadingItem *item);

typedef VEC(SettingEntry) OptionList;

/* As a shell would take them. */
const char *options_words(Arena *arena, OptionList options);
/* Adds --column ROLE=NAME. */
void options_add_column(Arena *arena, OptionList *options, Role role, const char *name);

enum { MOST_REMEDIES = 3 };

/* Options that answer a refusal. */
typedef struct Remedy {
	OptionList options;
	const char *effect; /* "takes it for the trial" */
} Remedy;
typedef VEC(Remedy) RemedyList;

/* Copies it, unless the list has its options already or is full. */
void remedies_add(Arena *arena, RemedyList *remedies, Remedy remedy);
/* "--column trial=iter takes it for the trial" */
const char *remedy_words(Arena *arena, const Remedy *remedy);
