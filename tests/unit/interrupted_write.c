#include "exporters/atomic_file.h"
#include "tests/support/run.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void kill_self(int unused)
{
	(void)unused;
	raise(SIGKILL);
}

/* A limit on the size of files stops the write halfway. */
TEST(a_save_that_is_killed_leaves_the_earlier_file_and_no_other)
{
	write_file("paper/a.study", "earlier\n");
	pid_t child = fork();
	if (!child) {
		signal(SIGXFSZ, kill_self);
		setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
		_exit(file_replace("paper/a.study", span_of("a longer text\n"), NULL));
	}
	int status = 0;
	assert_int_equal(waitpid(child, &status, 0), child);
	assert_true(WIFSIGNALED(status));
	assert_string_equal(read_file("paper/a.study"), "earlier\n");
	/* A file system without nameless files is tidied by the next save. */
	int nameless = open("paper", O_TMPFILE | O_WRONLY, 0600);
	if (nameless >= 0)
		close(nameless);
	else
		assert_true(file_replace("paper/a.study", span_of("later\n"), NULL));
	assert_string_equal(run("ls -A paper").out, "a.study\n");
}
