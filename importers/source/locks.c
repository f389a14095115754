#include "importers/source/locks.h"

#include "core/run/schedule.h"

#include <errno.h>
#include <fcntl.h>

int locks_open(const char *output, bool to_take)
{
	Arena arena = {0};
	int locks = open(arena_printf(&arena, "%s/" LOCK_NAME, output),
	                 (to_take ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NONBLOCK, 0666);
	arena_free(&arena);
	return locks;
}

static struct flock range_of(Lock lock, int type)
{
	return (struct flock){.l_type = (short)type,
	                      .l_whence = SEEK_SET,
	                      .l_start = (off_t)lock.kind << 56 | (off_t)(lock.name ? stable_hash(0, lock.name) >> 8 : 0),
	                      .l_len = 1};
}

bool lock_try(int locks, Lock lock, bool shared)
{
	struct flock range = range_of(lock, shared ? F_RDLCK : F_WRLCK);
	return !fcntl(locks, F_OFD_SETLK, &range);
}

bool lock_await(int locks, Lock lock)
{
	struct flock range = range_of(lock, F_WRLCK);
	int failed;
	do
		failed = fcntl(locks, F_OFD_SETLKW, &range);
	while (failed && errno == EINTR);
	return !failed;
}

void lock_release(int locks, Lock lock)
{
	struct flock range = range_of(lock, F_UNLCK);
	fcntl(locks, F_OFD_SETLK, &range);
}

bool lock_is_held(int locks, Lock lock)
{
	struct flock range = range_of(lock, F_WRLCK);
	return !fcntl(locks, F_OFD_GETLK, &range) && range.l_type != F_UNLCK;
}
