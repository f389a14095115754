/* cmocka, with tests that register themselves and each run in an empty folder of their own. */
#pragma once

#include "core/base/number.h"
#include "core/base/text.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

void register_test(const char *name, CMUnitTestFunction function);

#define TEST(name) \
	static void name(void **state); \
	__attribute__((constructor)) static void register_##name(void) \
	{ \
		register_test(#name, name); \
	} \
	static void name(void **state __attribute__((unused)))

/* Freed after each test. */
extern Arena scratch;
#define TEXT(...) arena_printf(&scratch, __VA_ARGS__)

_Noreturn void fail_at(const char *file, int line, const char *message);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, TEXT(__VA_ARGS__)))

void check_close(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
#define assert_close(actual, expected) check_close(actual, expected, 1e-9, __FILE__, __LINE__)
#define assert_within(actual, expected, tolerance) check_close(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* Makes the folders above it too. */
void write_file(const char *path, const char *format, ...) PRINTF_LIKE(2, 3);
Span read_bytes(const char *path);
const char *read_file(const char *path);
/* A path under tests/fixtures. */
const char *fixture(const char *name);
/* In the shell, $FUZZSTAT is the program and $FIXTURES that folder. It must succeed. */
void shell(const char *format, ...) PRINTF_LIKE(1, 2);
/* Skips the test unless the command succeeds. */
void skip_unless(const char *command);
/* A plot_data with a row every two minutes that ends at `edges`, and a fuzzer_stats if there is a command line. */
void write_afl_trial(const char *path, int edges, int seconds, int rate, const char *command_line);
