#include "tests/screen/session.h"

TEST(the_code_view_goes_from_a_file_to_its_lines_and_a_bug_shows_its_stack)
{
	shell("tar xf $FIXTURES/recorded/kv.tar.xz && rm -r kv/afl/laf kv/afl/cmplog &&"
	      "clang -fprofile-instr-generate -fcoverage-mapping -fsanitize=fuzzer kv/src/kv.c -o kv.cov &&"
	      "$FUZZSTAT measure -o cov.tar.gz kv/afl -- ./kv.cov 2> log");
	Pty *pty = open_on(80, 24, "kv/afl cov.tar.gz");
	expect(pty, "dict alone reaches do_select");
	pty_type(pty, "9");
	expect(pty, "kv.c");
	pty_type(pty, "\r");
	expect_screen(pty, "functions");
	pty_type(pty, "jjjjj\r");
	expect(pty, "kv.c:17 is reached by base in 0 of 5 and dict in 4 of 4 trials");
	expect(pty, "dict only    if(n>4&&!memcmp(p,\"FROM\",4))");
	shell("echo >> kv/src/kv.c");
	pty_type(pty, "r");
	expect_gone(pty, "FROM");
	expect(pty, "has changed since");
	quit(pty);

	pty = open_on(80, 24, "kv/libfuzzer");
	pty_type(pty, "5/bug_div\r");
	expect(pty, "bug_div ← do_num");
	pty_type(pty, "\r");
	expect(pty, "#0  bug_div");
	quit(pty);
}
