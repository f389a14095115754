#include "exporters/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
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

static bool cannot_write(const char *path, Error *error)
{
	return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static int open_temporary(StagedFile *staged)
{
	const char *name = path_base(staged->path);
	for (int attempt = 0;; attempt++) {
		Buffer path = {0};
		buffer_printf(&path, "%.*s.%.100s.%ld-%d.tmp", (int)(name - staged->path), staged->path, name, (long)getpid(),
		              attempt);
		int descriptor = open(path.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (descriptor >= 0)
			staged->temporary = memory_string(path.bytes);
		int cause = errno;
		buffer_free(&path);
		errno = cause;
		if (descriptor >= 0 || cause != EEXIST)
			return descriptor;
	}
}

bool file_stage(StagedFile *staged, const char *path, Span content, bool sync, Error *error)
{
	struct stat status;
	bool exists = !stat(path, &status), special = exists && !S_ISREG(status.st_mode);
	/* A link stays a link, and what it points to is replaced. */
	char *real = exists && !special ? realpath(path, NULL) : NULL;
	*staged = (StagedFile){real ? real : memory_string(path), NULL};
	int descriptor = special                        ? open(path, O_WRONLY | O_CLOEXEC)
	                 : exists && access(path, W_OK) ? -1
	                                                : open_temporary(staged);
	if (descriptor >= 0 && exists && !special)
		fchmod(descriptor, status.st_mode & 0777);
	bool written = (descriptor >= 0 && write_all(descriptor, content) && (special || !sync || !fsync(descriptor))) ||
	               cannot_write(path, error);
	if (descriptor >= 0 && close(descriptor) && written)
		written = cannot_write(path, error);
	if (!written)
		file_discard(staged);
	return written;
}

void file_discard(StagedFile *staged)
{
	if (staged->temporary)
		unlink(staged->temporary);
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

bool file_replace(const char *path, Span content, Error *error)
{
	if (text_equal(path, "-") || text_equal(path, "/dev/stdout"))
		return write_all(STDOUT_FILENO, content) || cannot_write("to standard output", error);
	StagedFile staged;
	return file_stage(&staged, path, content, true, error) && file_commit(&staged, error);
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
