#include "runner/process/scratch.h"

#include "runner/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

struct Scratch {
	Arena arena;
	char *path;
	pid_t remover;
	int pipe; /* closing it sets the remover to work */
	atomic_size_t folders;
};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	remove(path);
	return 0;
}

void remove_tree(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static _Noreturn void remove_at_end(const char *path, int pipe)
{
	pipe = keeper_detach(pipe);
	for (int stream = 0; stream < pipe; stream++)
		close(stream);
	poll(&(struct pollfd){pipe, POLLIN, 0}, 1, -1);
	remove_tree(path);
	/* After a SIGKILL, programs may write there until their keepers have ended them. */
	for (int attempt = 0; attempt < 50 && !access(path, F_OK); attempt++) {
		poll(NULL, 0, 100);
		remove_tree(path);
	}
	_exit(0);
}

Scratch *scratch_new(Error *error)
{
	const char *given = getenv("TMPDIR"), *parent = given && *given ? given : "/tmp";
	char *real = realpath(parent, NULL);
	Scratch *scratch = NEW(Scratch, 1);
	scratch->path = arena_printf(&scratch->arena, "%s/fuzzstat-XXXXXX", real ? real : parent);
	free(real);
	int ends[2] = {-1, -1};
	bool made = mkdtemp(scratch->path) != NULL;
	scratch->remover = made && !pipe2(ends, O_CLOEXEC) ? fork() : -1;
	if (!scratch->remover)
		remove_at_end(scratch->path, ends[0]);
	if (scratch->remover < 0)
		error_set(error, "cannot make a temporary folder in %s: %s; TMPDIR names another place", parent,
		          strerror(errno));
	if (ends[0] >= 0)
		close(ends[0]);
	scratch->pipe = ends[1];
	if (scratch->remover > 0)
		return scratch;
	if (made)
		rmdir(scratch->path);
	scratch_free(scratch);
	return NULL;
}

void scratch_free(Scratch *scratch)
{
	if (!scratch)
		return;
	if (scratch->pipe >= 0)
		close(scratch->pipe);
	while (scratch->remover > 0 && waitpid(scratch->remover, NULL, 0) < 0 && errno == EINTR)
		continue;
	arena_free(&scratch->arena);
	free(scratch);
}

const char *scratch_folder(Arena *arena, Scratch *scratch, Error *error)
{
	const char *path = arena_printf(arena, "%s/%zu", scratch->path, scratch->folders++);
	if (!mkdir(path, 0700))
		return path;
	error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
	return NULL;
}
