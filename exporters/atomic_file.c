#include "exporters/atomic_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_all(int descriptor, Span content)
{
	while (content.length) {
		ssize_t written = write(descriptor, content.at, content.length);
		if (written < 0 && errno != EINTR)
			return false;
		content = span_after(content, (size_t)MAX(written, 0));
	}
	return true;
}

typedef struct FileContent {
	Span bytes;
	int file; /* if it is not -1, all of it follows the bytes */
} FileContent;

static bool write_content(int descriptor, FileContent content)
{
	char piece[1 << 16];
	bool written = write_all(descriptor, content.bytes);
	ssize_t length = 0;
	for (off_t done = 0; written && content.file >= 0 && (length = pread(content.file, piece, sizeof piece, done)) > 0;
	     done += length)
		written = write_all(descriptor, (Span){piece, (size_t)length});
	return written && length >= 0;
}

sigset_t interruptions_hold(void)
{
	sigset_t interruptions, before;
	sigemptyset(&interruptions);
	sigaddset(&interruptions, SIGINT);
	sigaddset(&interruptions, SIGTERM);
	sigaddset(&interruptions, SIGHUP);
	pthread_sigmask(SIG_BLOCK, &interruptions, &before);
	return before;
}

static bool cannot_write(const char *path, Error *error)
{
	return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static const char *folder_of(Arena *arena, const char *path)
{
	return arena_printf(arena, "%.*s./", (int)(path_base(path) - path), path);
}

/* The number of a path in /dev/fd, under whatever name that folder goes; else -1. */
static int descriptor_named(Arena *arena, const char *path)
{
	const char *name = path_base(path);
	if (!*name || strlen(name) > 9 || name[strspn(name, "0123456789")])
		return -1;
	char *folder = realpath(folder_of(arena, path), NULL), *descriptors = realpath("/dev/fd", NULL);
	bool is_descriptor = folder && text_equal(folder, descriptors);
	free(folder);
	free(descriptors);
	return is_descriptor ? (int)strtol(name, NULL, 10) : -1;
}

/* Where the links lead, whether or not a file is there; they stop at a descriptor. NULL, with errno, for a loop. */
static const char *follow_links(Arena *arena, const char *path)
{
	enum { MOST_LINKS = 40 };
	for (int links = 0; links < MOST_LINKS; links++) {
		char target[PATH_MAX];
		ssize_t length = descriptor_named(arena, path) < 0 ? readlink(path, target, sizeof target) : -1;
		if (length <= 0)
			return path;
		path = arena_printf(arena, "%.*s%.*s", *target == '/' ? 0 : (int)(path_base(path) - path), path, (int)length,
		                    target);
	}
	errno = ELOOP;
	return NULL;
}

/* A temporary file is called .NAME.PROCESS-ATTEMPT.tmp. */
static const char *temporary_prefix(Arena *arena, const char *path)
{
	return arena_printf(arena, ".%.100s.", path_base(path));
}

/* The process in a temporary file's name; 0 for any other name. */
static pid_t staging_process(const char *name)
{
	const char *dot = text_ends(name, ".tmp") ? memrchr(name, '.', strlen(name) - strlen(".tmp")) : NULL;
	if (!dot || dot == name || !is_digit(dot[1]))
		return 0;
	char *rest;
	long process = strtol(dot + 1, &rest, 10);
	bool is_ours = process <= INT_MAX && rest[0] == '-' && is_digit(rest[1]) &&
	               text_equal(rest + 1 + strspn(rest + 1, "0123456789"), ".tmp");
	return is_ours ? (pid_t)process : 0;
}

void file_remove_leftovers(const char *path, const char *prefix)
{
	DIR *folder = opendir(path);
	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		pid_t process = text_starts(entry->d_name, prefix) ? staging_process(entry->d_name) : 0;
		if (process && kill(process, 0) && errno == ESRCH)
			unlinkat(dirfd(folder), entry->d_name, 0);
	}
	closedir(folder);
}

/* Gives the nameless file a temporary name or, for -1, makes a new file under one. Returns its descriptor, or -1. */
static int take_temporary_name(Arena *arena, StagedFile *staged, int nameless)
{
	staged->signals_before = interruptions_hold();
	for (int attempt = 0;; attempt++) {
		const char *path = arena_printf(arena, "%s%s%ld-%d.tmp", folder_of(arena, staged->path),
		                                temporary_prefix(arena, staged->path), (long)getpid(), attempt);
		int descriptor = nameless;
		if (nameless < 0)
			descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		else if (linkat(AT_FDCWD, arena_printf(arena, "/proc/self/fd/%d", nameless), AT_FDCWD, path, AT_SYMLINK_FOLLOW))
			descriptor = -1;
		if (descriptor >= 0)
			staged->temporary = memory_string(path);
		else if (errno != EEXIST)
			pthread_sigmask(SIG_SETMASK, &staged->signals_before, NULL);
		if (descriptor >= 0 || errno != EEXIST)
			return descriptor;
	}
}

/* These return false with errno set. `before` is NULL for a new file. */
static bool fill(int descriptor, FileContent content, const struct stat *before, bool sync)
{
	if (descriptor < 0)
		return false;
	if (before)
		fchmod(descriptor, before->st_mode & 0777);
	return write_content(descriptor, content) && (!sync || !fsync(descriptor));
}

static bool close_after(int descriptor, bool written)
{
	int cause = errno;
	bool closed = descriptor >= 0 && !close(descriptor);
	if (!written)
		errno = cause;
	return written && closed;
}

/* Where the system allows, the file has no name until it is whole, so that a kill leaves nothing. */
static bool write_temporary(Arena *arena, StagedFile *staged, FileContent content, const struct stat *before, bool sync)
{
	file_remove_leftovers(folder_of(arena, staged->path), temporary_prefix(arena, staged->path));
	int descriptor = open(folder_of(arena, staged->path), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
	if (descriptor >= 0) {
		bool filled = fill(descriptor, content, before, sync);
		if (!filled || take_temporary_name(arena, staged, descriptor) >= 0)
			return close_after(descriptor, filled);
		close(descriptor);
	}
	descriptor = take_temporary_name(arena, staged, -1);
	return close_after(descriptor, fill(descriptor, content, before, sync));
}

static bool stage_at(Arena *arena, StagedFile *staged, FileContent content, bool sync)
{
	int descriptor = descriptor_named(arena, staged->path);
	if (descriptor >= 0)
		return write_content(descriptor, content);
	struct stat status;
	if (stat(staged->path, &status))
		return write_temporary(arena, staged, content, NULL, sync);
	if (S_ISREG(status.st_mode))
		return !access(staged->path, W_OK) && write_temporary(arena, staged, content, &status, sync);
	descriptor = open(staged->path, O_WRONLY | O_CLOEXEC);
	return close_after(descriptor, fill(descriptor, content, NULL, false));
}

static bool stage(StagedFile *staged, const char *path, FileContent content, bool sync, Error *error)
{
	Arena arena = {0};
	/* A link stays a link, and what it points to is replaced. The kernel's links to pipes cannot be followed by name.
	 */
	struct stat status;
	const char *end = follow_links(&arena, path);
	if (end && descriptor_named(&arena, end) < 0 && !stat(path, &status) && !S_ISREG(status.st_mode))
		end = path;
	*staged = (StagedFile){.path = end ? memory_string(end) : NULL};
	bool written = (end && stage_at(&arena, staged, content, sync)) || cannot_write(path, error);
	arena_free(&arena);
	if (!written)
		file_discard(staged);
	return written;
}

bool file_stage(StagedFile *staged, const char *path, Span content, bool sync, Error *error)
{
	return stage(staged, path, (FileContent){content, -1}, sync, error);
}

void file_discard(StagedFile *staged)
{
	if (staged->temporary) {
		unlink(staged->temporary);
		pthread_sigmask(SIG_SETMASK, &staged->signals_before, NULL);
	}
	free(staged->temporary);
	free(staged->path);
	*staged = (StagedFile){0};
}

bool file_commit(StagedFile *staged, Error *error)
{
	bool done = !staged->temporary || !rename(staged->temporary, staged->path) || cannot_write(staged->path, error);
	file_discard(staged);
	return done;
}

static bool replace(const char *path, FileContent content, Error *error)
{
	if (text_equal(path, "-") || text_equal(path, "/dev/stdout"))
		return write_content(STDOUT_FILENO, content) || cannot_write("to standard output", error);
	StagedFile staged;
	return stage(&staged, path, content, true, error) && file_commit(&staged, error);
}

bool file_replace(const char *path, Span content, Error *error)
{
	return replace(path, (FileContent){content, -1}, error);
}

bool file_replace_from(const char *path, int source, Error *error)
{
	return replace(path, (FileContent){.file = source}, error);
}

bool make_folders(const char *path, Error *error)
{
	char *partial = memory_string(path);
	for (char *slash = *partial ? strchr(partial + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
		*slash = 0;
		mkdir(partial, 0777);
		*slash = '/';
	}
	free(partial);
	struct stat status;
	return !mkdir(path, 0777) || (errno == EEXIST && !stat(path, &status) && S_ISDIR(status.st_mode)) ||
	       error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
}

bool file_slurp(const char *path, size_t most, Buffer *content)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	char bytes[1 << 14];
	ssize_t length = descriptor < 0 ? -1 : 0;
	while (length >= 0 && content->length < most && (length = read(descriptor, bytes, sizeof bytes)) > 0)
		buffer_append(content, bytes, (size_t)length);
	if (descriptor >= 0)
		close(descriptor);
	return length >= 0;
}
