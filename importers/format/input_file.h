/* A file, with what its format's reader made of it. */
#pragma once

#include "importers/format/format.h"

typedef struct InputFile {
	const char *path;     /* printable, from the source's name on */
	const char *source;   /* the start of the path that names the source */
	const Format *format; /* NULL for a file that is skipped */
	const char *skipped;  /* why */
	const char *producer;
	FileKind kind;
	bool guessed; /* see Output */
	bool used_step;
	unsigned used_columns;
	const Record *records;
	size_t record_count;
	NoticeList notices;
	const char *disk_path; /* NULL inside an archive */
	double changed_unix_s;
} InputFile;

typedef VEC(const InputFile *) FileList;
