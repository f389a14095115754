/* What was read from one file or folder on disk. An archive gives many input files in one batch. */
#pragma once

#include "core/base/map.h"
#include "importers/format/gathered.h"
#include "importers/format/input_file.h"
#include "importers/source/stream.h"

#define PACK_MANIFEST ".fuzzstat-pack"
enum { PACK_FORMAT = 1, MOST_FOLDER_DEPTH = 64, MOST_ARCHIVE_DEPTH = 4 };

/* Enough to tell that a file has not changed. */
typedef struct Stamp {
	int64_t inode, size, changed_ns, device;
} Stamp;

typedef struct Batch {
	Arena arena;
	atomic_int users;
	const char *key; /* its path */
	Stamp stamp;
	const char *checksum; /* SHA-256, if that was asked for and the file is used */
	VEC(InputFile) files;
	NoticeList notices;
	VEC(const Settings *) packed; /* the options of each pack in it that has some */
	struct FileReader *reader;    /* of a file that may grow, under --watch */
	void (*free_reader)(struct FileReader *reader);
} Batch;

typedef VEC(Batch *) BatchList;

/* It tells a reader which top folders were sources, so that the pack gives the tables that they gave. */
const char *pack_manifest(Arena *arena, NameList sources);

/* Is shown every file that is used: its content, or the path of the file that it is a link to, or neither for a folder.
 */
typedef void Tap(void *context, const char *path, const Span *content, const char *link);

typedef struct ReadOptions {
	const Settings *settings;
	Progress *progress;
	int jobs;
	bool watch, checksums;
	Tap *tap;
	void (*tap_file)(void *context, const char *path, int descriptor); /* for one too large to hold; -1 if it is lost */
	void *tap_context;
} ReadOptions;

/* Where a thread puts what it reads. */
typedef struct Intake {
	const ReadOptions *options;
	Batch *batch;
	const char *source;
	int archive_depth;
	bool named_by_user; /* the stream is a source itself */
	bool may_grow;
	atomic_int *spare_cpus; /* the jobs that are allowed, less the files that are being read or wait; may be NULL */
	Map gatherings;
	Map unopened; /* how many inputs each folder has */
} Intake;

Batch *batch_new(const char *key);
/* Frees it when its last user lets go. */
void batch_release(Batch *batch);

/* The new file stays in place until the next is added. */
InputFile *intake_add(Intake *intake, const char *path, const Format *format);
void intake_skip(Intake *intake, const char *path, const char *reason);
/* The same for a file that may hold trials. */
void intake_leave_unread(Intake *intake, const char *path, const char *reason);
/* A refused file of one trial leaves that trial unreadable; a refused table is skipped with a warning, and a guess
 * without one. */
void intake_refuse(Intake *intake, InputFile *file, const char *cause);
/* A file that could not be opened, or a link to nothing. */
void intake_unreadable(Intake *intake, const char *path, const char *cause);
/* Counts a file that is named like a fuzzer's input; its folder is listed as skipped. */
void intake_count_input(Intake *intake, const char *path);
void intake_damage(Intake *intake, const char *path, const char *cause);
/* Notes a folder, if its name could be a trial's. */
void intake_folder(Intake *intake, const char *path);

/* The gatherer that takes this file, or with no name, any file of this folder; or NULL. */
const Gatherer *gatherer_for(const char *folder, const char *name);
/* `content` is NULL where the gatherer reads none. */
void intake_gather(Intake *intake, const Gatherer *gatherer, const char *path, Stream *content);
/* Adds an input file for each folder that was gathered, or whose inputs were counted. */
void intake_finish(Intake *intake);
