/* The parts under measure and crashes, and what the workbench takes from them. */
#include "core/analysis/bugs.h"
#include "core/analysis/code_map.h"
#include "importers/format/sanitizer_report.h"
#include "importers/import.h"
#include "runner/process/process.h"
#include "tests/support/test.h"

#include <sched.h>
#include <signal.h>

static void keep_line(void *text, Span line)
{
	buffer_printf(text, "%s|", line.at);
}

static Process *start_script(const char *script, ProcessSpec spec)
{
	const char *words[] = {"sh", "-c", script};
	spec.command = (NameList){words, COUNT_OF(words), COUNT_OF(words)};
	spec.hear = keep_line;
	Error error = {""};
	Process *process = process_start(&spec, &error);
	REQUIRE(process, "%s", error.message);
	return process;
}

TEST(a_process_has_its_own_cpu_folder_and_environment)
{
	Buffer text = {0};
	const char *changes[] = {"A=b c", "HOME"};
	int cpu = sched_getcpu();
	Process *process = start_script(
	    "echo \"$A:$HOME:$PWD\" >&2; grep Cpus_allowed_list /proc/self/status; printf end; exit 3",
	    (ProcessSpec){.environment = {changes, 2, 2}, .folder = "/", .context = &text, .pinned = true, .cpu = cpu});
	assert_ptr_equal(process_wait(&process, 1, INFINITY), process);
	assert_int_equal(process_end(process).code, 3);
	assert_string_equal(buffer_finish(&text, &scratch), TEXT("b c::/|Cpus_allowed_list:\t%d|end|", cpu));
}

static void wait_for_line(Process *process, const Buffer *text)
{
	while (!text->length)
		assert_null(process_wait(&process, 1, process_clock_s() + 0.01));
}

TEST(a_process_is_ended_politely_then_by_force_with_its_descendants)
{
	Buffer text = {0};
	Process *polite = start_script("trap 'echo bye; exit 0' TERM; echo up; while :; do sleep 0.01 & wait; done",
	                               (ProcessSpec){.context = &text, .grace_s = 60});
	wait_for_line(polite, &text);
	assert_int_equal(process_end(polite).ending, ENDING_EXITED);
	assert_contains(buffer_finish(&text, &scratch), "bye|");

	Process *deaf = start_script("trap '' TERM; setsid sh -c 'echo $$; exec sleep 600' & wait",
	                             (ProcessSpec){.context = &text, .grace_s = 0.05});
	wait_for_line(deaf, &text);
	assert_int_equal(process_end(deaf).code, SIGKILL);
	assert_int_equal(kill((pid_t)strtol(buffer_finish(&text, &scratch), NULL, 10), 0), -1);
}

TEST(a_function_is_named_without_its_signature)
{
	static const char *const cases[][2] = {{"int n::f<std::pair<int, char> >(char const*) const", "n::f"},
	                                       {"(anonymous namespace)::Reader::operator()(int) &&", "Reader::operator()"},
	                                       {"bool operator<(A const&, A const&)", "operator<"},
	                                       {"operator new[](unsigned long)", "operator new[]"},
	                                       {"f(int)::$_0::operator()(int) const", "f::$_0::operator()"},
	                                       {"name[abi:cxx11](int)", "name"},
	                                       {"operators_list.part.0", "operators_list"}};
	EACH (one, cases, COUNT_OF(cases))
		assert_string_equal(function_plain_name(&scratch, span_of((*one)[0])), (*one)[1]);
}

TEST(a_report_gives_the_programs_own_frames_of_its_first_stack)
{
	SanitizerReport report = {0};
	Span text = span_of("Step #4: ==1==ERROR: AddressSanitizer: attempting double-free on 0x60 in thread T0:\n"
	                    "Step #4:     #0 0x49 in free (/out/t+0x49) (BuildId: 1f)\n"
	                    "Step #4:     #1 0x7f  (/lib/x86_64-linux-gnu/libc.so.6+0x3c04f)\n"
	                    "Step #4:     #2 0x4a in Pool::drop(int, char*) const /my src/pool.cc:7:3\n"
	                    "Step #4:     #3 0x4b in step my dir/a.c:9\n"
	                    "Step #4: \nStep #4: freed by thread T0 here:\n"
	                    "Step #4:     #0 0x4c in other a.c:1\n");
	for (Span line; span_next(&text, '\n', &line);)
		sanitizer_report_read(&report, line);
	REQUIRE(report.crash.stack.count == 2, "it has %zu frames", report.crash.stack.count);
	assert_string_equal(report.crash.stack.at[0].place, "/my src/pool.cc:7:3");
	assert_string_equal(report.crash.stack.at[1].function, "step");
	assert_string_equal(crash_bug_name(&scratch, &report.crash, 1), "bad-free:Pool::drop");
	/* The 32-bit FNV-1a of "Pool::drop\nstep" is 276636e2. */
	assert_string_equal(crash_bug_name(&scratch, &report.crash, 3), "bad-free:Pool::drop:6636c5");
	sanitizer_report_clear(&report);
}

TEST(the_workbench_gets_lines_stacks_and_smallest_inputs)
{
	const char *sources[] = {fixture("formats/source.coverage"), fixture("formats/crashes.csv")};
	Settings *settings = settings_new();
	Inventory *inventory =
	    inventory_read((NameList){sources, 2, 2}, &(ReadOptions){settings, &(Progress){0}, 1}, NULL, NULL);
	Campaign *campaign = campaign_import(inventory, settings, false, NULL, NULL);
	RankCache cache = {0};
	Analysis *analysis = analysis_new(campaign, settings, &cache, NULL);
	CodeMap map = code_map(&scratch, analysis, "t");
	const CodeFile *file = NULL;
	const CodeFunction *function = code_map_find(&map, "a.c", "main", 1, &file);
	const Crash *crash = analysis_bug_crash(analysis, "t", "division:half");
	REQUIRE(function && crash, "main or the bug is missing");
	assert_string_equal(file->path, "/src/a.c");
	Buffer text = {0};
	EACH (line, file->lines, file->line_count)
		buffer_printf(&text, "%u:%u/%u ", line->number, line->reached[0], line->reached[1]);
	assert_string_equal(buffer_finish(&text, &scratch), "1:2/2 2:2/2 3:1/1 5:0/2 6:0/2 ");
	assert_int_equal(function->line_count, 3);
	assert_string_equal(crash->input, "new/crashes/c,d");
	assert_true(span_is(crash->input_bytes, "6/0"));
	assert_string_equal(crash->stack.at[1].place, "a.c:9");
	analysis_free(analysis);
	rank_cache_free(&cache);
	campaign_free(campaign);
	inventory_free(inventory);
	settings_free(settings);
}
