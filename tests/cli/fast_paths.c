/* Neither a fast path nor the number of threads changes a result. */
#include "core/stats/random.h"
#include "tests/support/run.h"

static void assert_same(const char *first, const char *second, const char *part)
{
	Run ours = run("%s", first), theirs = run("%s", second);
	assert_int_equal(ours.status, 0);
	assert_contains(ours.out, part);
	assert_string_equal(ours.out, theirs.out);
	assert_string_equal(ours.err, theirs.err);
}

/* 2 MB, with damaged rows, quotes around lines that look like rows, and a header that swaps two columns. */
static void write_fuzzbench(const char *path, const char *quote)
{
	static const char *const odd_counts[] = {"", "0", "12x", " 700", "700.0", "700.5", "7,7", "nan"};
	gsl_rng *random = random_new();
	Buffer text = {0};
	for (int trial = 0; trial < 240; trial++) {
		bool swapped = trial >= 220;
		if (!trial || trial == 220)
			buffer_printf(&text, "git_hash,fuzzer,benchmark,trial_id,%s,crash_key,bugs_covered\n",
			              swapped ? "edges_covered,time" : "time,edges_covered");
		for (int step = 1; step <= 90; step++) {
			size_t event = random_below(random, 2000);
			const char *time = TEXT("%d", 900 * step), *edges = TEXT("%d", 700 + step / 2 * (trial % 7));
			const char *index = TEXT("%0*d", 58 + trial % 8, step),
			           *names = TEXT("f%d,b%d,%d", trial % 3, trial / 120, trial / 3);
			edges = event < COUNT_OF(odd_counts) ? odd_counts[event] : edges;
			buffer_printf(&text, "%s%s%s,%s,%s,%s,%s,%d%s\n", quote, index, quote, names, swapped ? edges : time,
			              swapped ? time : edges,
			              event == 10 ? TEXT("\"Leak:\n1,%s,1,1,,9\n2,%s,2,2,,9\n\"", names, names) : "",
			              step > 40 + trial % 60, event % 9 ? "" : "\r");
		}
	}
	write_file(path, "%s", buffer_finish(&text, &scratch));
	gsl_rng_free(random);
}

/* A quoted first cell leaves every row to libcsv. */
TEST(a_large_fuzzbench_table_reads_the_same_in_every_way)
{
	write_fuzzbench("plain/data.csv", "");
	write_fuzzbench("quoted/data.csv", "\"");
	assert_same("cd plain; $FUZZSTAT table trials --format csv --jobs 4 data.csv",
	            "cd quoted; $FUZZSTAT table trials --format csv --jobs 1 data.csv", "f2");
	assert_same("cd plain; $FUZZSTAT table bugs --format csv --jobs 1 data.csv",
	            "cd quoted; $FUZZSTAT table bugs --format csv --jobs 3 data.csv", "first-crash");
	/* Without an index, and with the numbers first. */
	shell(
	    "for d in plain quoted; do grep -v 'Leak\\|,,9$\\|^\",\\|,7,7,' $d/data.csv | head -n 9000 > $d/some.csv; done;"
	    "cut -d, -f2- plain/some.csv > plain/bare.csv;"
	    "awk -F, -v OFS=, '{ print $5, $6, $2, $3, $4 }' plain/some.csv > plain/turned.csv");
	const char *areas = column_of(table("trials quoted/some.csv"), "", "auc");
	assert_string_equal(column_of(table("trials plain/bare.csv"), "", "auc"), areas);
	assert_string_equal(column_of(table("trials plain/turned.csv"), "", "auc"), areas);
	shell("head -c 1200000 /dev/zero | tr '\\0' 7 >> plain/data.csv");
	assert_refused("1 MiB", "$FUZZSTAT table trials --jobs 4 plain/data.csv");
}

/* Row `step` of a trial, in which `event` picks what is odd about it. */
typedef const char *RowWriter(int trial, int step, size_t event);

/* 90 trials that end at 1,000 edges plus their number. */
static void write_curves(const char *path, const char *header, RowWriter *row_of)
{
	gsl_rng *random = random_new();
	Buffer text = {0};
	buffer_add(&text, header);
	for (int trial = 0; trial < 90; trial++)
		for (int step = 1; step <= 600; step++) {
			bool is_plain = trial < 10 || step == 600;
			buffer_add(&text, row_of(trial, step, is_plain ? SIZE_MAX : random_below(random, 6000)));
		}
	write_file(path, "%s", buffer_finish(&text, &scratch));
	gsl_rng_free(random);
}

static void assert_curves_read_the_same(const char *path, const char *warning)
{
	Csv csv = table("trials --jobs 5 %s", path);
	assert_int_equal(csv.rows.count, 90);
	for (int trial = 0; trial < 90; trial++)
		assert_close(number_at(csv, TEXT("trial=%d", trial), "final"), 1000 + trial);
	assert_contains(csv.err, warning);
	assert_same(TEXT("$FUZZSTAT table trials --format csv --jobs 5 %s", path),
	            TEXT("$FUZZSTAT table trials --format csv --jobs 1 %s", path), "new");
}

static const char *long_row(int trial, int step, size_t event)
{
	static const char *const odd_counts[] = {"", "12x", "1e30", "7,7"};
	const char *names = TEXT("%s,lua,%d", trial % 2 ? "new" : "baseline", trial);
	const char *edges = event < COUNT_OF(odd_counts) ? odd_counts[event] : TEXT("%d", 400 + trial + step);
	Buffer note = {0};
	/* A quote that is longer than a thread's share, around lines that look like rows. */
	for (int i = 0; i < (trial == 60 && step == 9 ? 30000 : event == 10); i++)
		buffer_printf(&note, "\n%s,%d,9999,5,", names, 60 * step);
	const char *remark = note.length ? TEXT("\"%s\n\"", buffer_finish(&note, &scratch)) : "nothing to remark on";
	const char *time = event == 11 ? "soon" : TEXT("%d", 60 * (step - (event == 12)));
	const char *end = event == 13 ? "\r" : event == 14 ? "\n\n" : "\n";
	return TEXT("%s,%s,%s,%d,%s%s", names, time, edges, 900 + step % 7, trial == 45 && step == 5 ? "\"a\"b" : remark,
	            end);
}

TEST(a_large_table_reads_the_same_on_any_number_of_threads)
{
	write_curves("long.csv", "config,target,trial,time,edges,execs_per_sec,note\n", long_row);
	assert_curves_read_the_same("long.csv", "a quote is out of place");
}

static const char *json_row(int trial, int step, size_t event)
{
	const char *edges = event == 0 ? "null" : event == 1 ? "\"12x\"" : TEXT("%d", 400 + trial + step);
	const char *more = trial >= 70 ? TEXT(",\"crashes\":%d", step / 100) : event == 2 ? ",\"load\":NaN" : "";
	const char *gap = trial / 20 == 3 ? "\n" : "";
	return TEXT("{%s\"config\":\"%s\",\"trial\":%d,%s\"time\":%d,\"edges\":%s%s%s\n", gap,
	            trial % 2 ? "new" : "baseline", trial, gap, 60 * step, edges, more,
	            trial == 85 && step == 5 ? "" : "}");
}

TEST(large_json_lines_read_the_same_on_any_number_of_threads)
{
	write_curves("lines.jsonl", "", json_row);
	assert_curves_read_the_same("lines.jsonl", TEXT("lines.jsonl:%d: it is not valid JSON", (85 + 20 * 2) * 600 + 5));
	assert_close(number_at(table("trials --metric crashes --jobs 5 lines.jsonl"), "trial=80", "crashes"), 6);
}

/* One trial, which awk writes by that rule for each n up to the count. */
static void assert_log_reads_the_same(const char *name, int count, const char *rule, double final, const char *warning)
{
	shell("awk 'BEGIN { for (n = 1; n <= %d; n++) { %s } }' > %s", count, rule, name);
	Csv csv = table("trials --jobs 5 %s", name);
	assert_close(number_at(csv, "", "final"), final);
	assert_contains(csv.err, warning);
	assert_same(TEXT("$FUZZSTAT table trials --metric final,auc,execs,corpus,crashes --format csv --jobs 5 %s", name),
	            TEXT("$FUZZSTAT table trials --metric final,auc,execs,corpus,crashes --format csv --jobs 1 %s", name),
	            TEXT(",%d", count / 9));
}

TEST(one_large_log_reads_the_same_on_any_number_of_threads)
{
	/* A second header swaps two columns. */
	assert_log_reads_the_same(
	    "plot_data", 180000,
	    "if (n % 160000 == 1) print \"# relative_time, cycles_done, cur_item, corpus_count, pending_total, "
	    "pending_favs, \""
	    "\"map_size, saved_crashes, saved_hangs, max_depth, execs_per_sec, \" (n > 1 ? \"edges_found, total_execs\" : "
	    "\"total_execs, edges_found\");"
	    "printf \"%d, 0, 17, %d, 1000, 1000, 12.34%%, %d, 0, 3, 1234.56, %s, %d\\n\", 5 * n, n / 9, n / 999,"
	    "(n == 145000 ? \"x\" : n > 160000 ? int(n / 3) : 6000 * n), (n > 160000 ? 6000 * n : n / 3)",
	    60000, "plot_data:145001: field 12, 'x', is not a count");
	assert_log_reads_the_same(
	    "libfuzzer.log", 150000,
	    "if (n % 130000 == 1) print \"INFO: Seed: \" n;"
	    "printf \"#%d\\tNEW    cov: %d ft: 9 corp: %d/1Kb lim: 9 exec/s: 999 rss: 9Mb L: 1/2 MS: 1 CopyPart-\\n\","
	    "1000 * ((n - 1) % 130000 + 1), 9 + n / 3, n / 9;"
	    "if (n == 130000) print \"SUMMARY: AddressSanitizer: SEGV\"; if (n == 150000) printf \"#7\"",
	    50009, "libfuzzer.log:150004");
	/* A record takes two lines, of which one is in colour. */
	assert_log_reads_the_same(
	    "named.log", 60000,
	    "printf \"\\033[1mtime=%s\\033[0m execs=%dk\\nnothing new\\n  edges: %d/65536 corpus: %d\\n\","
	    "(n == 45000 ? \"1x2\" : n), n, n / 3, n / 9",
	    20000, "named.log:134998: ");
}

TEST(a_lone_carriage_return_ends_a_row_before_an_open_quote)
{
	write_file("a.csv",
	           "config,trial,note,edges\r\nbaseline,1,x,5\nbaseline,2,x,6\rnew,1,\"a\nnew,3,b,99\nc\",7\nnew,2,x,8\n");
	assert_string_equal(column_of(table("trials a.csv"), "", "final"), "5 6 7 8");
}

/* Anything before a line leaves it to the general parser. */
TEST(libfuzzer_lines_read_the_same_with_a_prefix)
{
	gsl_rng *random = random_new();
	for (int trial = 0; trial < 8; trial++) {
		Buffer plain = {0}, prefixed = {0};
		for (int i = 0; i <= 300; i++) {
			char *line =
			    i ? TEXT("#%d\t%s cov: %d ft: %d corp: %d/9Kb%s exec/s: %d rss: 31Mb L: 2/9 MS: 1 Shuffle-", 1000 * i,
			             i % 2 ? "NEW   " : "REDUCE", 50 + i, 70 + 2 * i, i, i % 5 ? " lim: 64" : "", 99 + trial)
			      : TEXT("INFO: Seed: %d", trial);
			if (i && !random_below(random, 5))
				line[random_below(random, strlen(line))] = " #:/x7\t"[random_below(random, 7)];
			buffer_printf(&plain, "%s\n", line);
			buffer_printf(&prefixed, "> %s\n", line);
		}
		write_file(TEXT("plain/runs/baseline/%d.log", trial), "%s", buffer_finish(&plain, &scratch));
		write_file(TEXT("prefixed/runs/baseline/%d.log", trial), "%s", buffer_finish(&prefixed, &scratch));
	}
	gsl_rng_free(random);
	assert_same("cd plain; $FUZZSTAT table trials --format csv runs",
	            "cd prefixed; $FUZZSTAT table trials --format csv runs", ",350,");
}

static void write_finals(const char *path, int targets, int trials, bool paired)
{
	gsl_rng *random = random_new();
	Buffer text = {0};
	buffer_printf(&text, "config,target,%s,edges\n", paired ? "seed" : "trial");
	for (int row = 0; row < 2 * targets * trials; row++)
		buffer_printf(&text, "%s,t%d,%d,%zu\n", row % 2 ? "new" : "baseline", row / 2 / trials, row / 2 % trials,
		              1000 + random_below(random, 40));
	write_file(path, "%s", buffer_finish(&text, &scratch));
	gsl_rng_free(random);
}

TEST(tests_and_power_are_the_same_on_any_number_of_threads)
{
	write_finals("many.csv", 18, 9, false);
	write_finals("paired.csv", 1, 70, true);
	assert_same("$FUZZSTAT table summary --format csv --jobs 1 many.csv",
	            "$FUZZSTAT table summary --format csv --jobs 5 many.csv", "t17");
	assert_same("$FUZZSTAT table power --format csv --jobs 1 paired.csv",
	            "$FUZZSTAT table power --format csv --jobs 5 paired.csv", "t0");
	write_finals("few.csv", 3, 5, false);
	assert_same("$FUZZSTAT table power --format csv --jobs 1 few.csv",
	            "$FUZZSTAT table power --format csv --jobs 5 few.csv", "t2");
}
