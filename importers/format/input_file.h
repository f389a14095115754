/* A file, with what its format's reader made of it. */
#pragma once

#include "importers/format/format.h"

typedef struct InputFile {
	const char *path;     /* printable, from the source's name on */
	const char *source;   /* the start of the path that names the source */
	const char *root;     /* the same, unless a pack restores its own sources */
	const Format *format; /* NULL for a file that is skipped */
	const char *skipped;  /* why */
	const char *producer;
	FileKind kind;
	bool guessed;   /* see Output */
	bool is_unread; /* it is skipped, and may hold trials all the same */
	UsedOptions used;
	ReadingItems items;
	WhereTallies where;
	const char *cause; /* why it was refused, without the remedy */
	RemedyList remedies;
	const Record *records;
	size_t record_count;
	NoticeList notices;
	const char *disk_path; /* NULL inside an archive */
	double changed_unix_s;
} InputFile;

typedef VEC(const InputFile *) FileList;

static inline bool is_table_kind(FileKind kind)
{
	return kind == KIND_RESULTS || kind == KIND_TABLE;
}

/* Equal for files of equal content; 0 where that may well be chance. */
uint64_t file_fingerprint(const InputFile *file);
