/* The help, and the summary as a newcomer meets it. */
#include "core/base/unicode.h"
#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "tests/support/run.h"

static NameList assert_fits(const char *text, size_t most_lines, int width)
{
	NameList lines = names_split(&scratch, text, '\n');
	assert_in_range(lines.count, 5, most_lines + 1);
	VEC_EACH (line, lines)
		if (text_width(*line) > width)
			fail_msg("wider than %d: %s", width, *line);
	return lines;
}

TEST(the_help_fits_a_screen_and_each_page_has_only_what_applies)
{
	assert_contains(assert_fits(run("$FUZZSTAT --help").out, 23, 79).at[0], "really helped");
	assert_fits(run("$FUZZSTAT help all").out, 1000, 79);
	assert_string_equal(run("$FUZZSTAT table gate --help").out, run("$FUZZSTAT help table gate").out);
	assert_contains(run("$FUZZSTAT gate --help").out, "  --margin");
	assert_null(strstr(run("$FUZZSTAT help table summary").out, "--margin"));
	assert_null(strstr(run("$FUZZSTAT run -h").out, "--baseline"));
	assert_contains(run("$FUZZSTAT help plot curve").out, "--zoom");
	assert_null(strstr(run("$FUZZSTAT help plot box").out, "--zoom"));
	assert_contains(run("$FUZZSTAT help short").out, "95%");
}

TEST(every_example_on_the_demo_runs)
{
	shell("{ for c in table plot; do for n in '' $($FUZZSTAT help words -- $c); do $FUZZSTAT help $c $n; done; done; "
	      "$FUZZSTAT help report; } | sed -n 's/^  fuzzstat \\(.*@demo\\)/$FUZZSTAT \\1/p' > examples; "
	      "test $(wc -l < examples) -gt 25 && sh -ex examples > out 2> log || { tail log; false; }");
}

TEST(the_columns_that_the_help_names_are_the_tables_own)
{
	EACH (spec, table_specs, table_spec_count) {
		if (spec->example && !text_ends(spec->example, "@demo"))
			continue;
		const char *header = run("$FUZZSTAT table %s --format csv %s @demo | head -n 1 | tr -d '\\r\\n' | tr , ' '",
		                         spec->name, spec->build == build_sequential ? "--budget 20" : "")
		                         .out;
		if (!text_among(spec->name, "pairs groups"))
			assert_string_equal(header, spec->columns);
	}
}

TEST(the_manual_has_the_programs_own_lists)
{
	shell("$FUZZSTAT help manual > lists; grep -q TABLES lists && sed -n '/^\\...\\ make manual/,/^\\... end/p' "
	      "$SOURCE/man/fuzzstat.1 | sed '1d;$d' | diff - lists || { echo 'run make manual'; false; }");
}

TEST(the_shell_completes_what_may_come_next)
{
	static const char *const cases[][2] = {{"ga", "gate\n"},
	                                       {"table ho", "horizons\n"},
	                                       {"gate --mar", "--margin\n"},
	                                       {"table summary --mar", "\n"},
	                                       {"plot box --format p", "pdf png pgf\n"},
	                                       {"runs --metric me", "memory\n"}};
	write_file("complete", ". $SOURCE/packaging/completion/fuzzstat; COMP_WORDS=(fuzzstat \"$@\"); COMP_CWORD=$#\n"
	                       "_fuzzstat $FUZZSTAT \"${!#}\"; echo \"${COMPREPLY[*]}\"\n");
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(run("bash complete %s", cases[i][0]).out, cases[i][1]);
}

TEST(a_mistyped_name_gets_a_suggestion)
{
	static const char *const cases[][2] = {{"tabel summary @demo", "`fuzzstat table`"},
	                                       {"table sumary @demo", "summary"},
	                                       {"plot curv @demo", "curve"},
	                                       {"--basline=a @demo", "--baseline"},
	                                       {"--baseline dcit @demo", "dict"},
	                                       {"--metric final,exces @demo", "execs"},
	                                       {"--correction Holm @demo", "holm"},
	                                       {"--sort chang_pct @demo", "change_pct"},
	                                       {"plot box --target lau @demo", "lua"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_refused(TEXT("did you mean %s?", cases[i][1]), "$FUZZSTAT %s", cases[i][0]);
}

TEST(an_option_that_a_command_cannot_use_is_refused)
{
	assert_refused("pack takes no --configs", "$FUZZSTAT pack --configs dict -o a.tar @demo");
	assert_refused("table takes no --theme", "$FUZZSTAT table trials --theme dark @demo");
	assert_refused("--margin has no effect on table summary", "$FUZZSTAT table summary --margin 5%% @demo");
	assert_refused("--step has no effect", "$FUZZSTAT --step 5 @demo");
}

TEST(the_summary_of_the_demo_fits_24_lines_of_80_columns)
{
	NameList lines = assert_fits(run("$FUZZSTAT demo 2>&1").out, 23, 80);
	assert_true(text_starts(lines.at[1], "dict beats baseline") && text_starts(lines.at[2], "mopt is worse"));
	assert_contains(run("$FUZZSTAT demo --metric final,auc").out, "md4c     auc");
}

TEST(eight_configs_with_long_names_start_with_a_line_each)
{
	shell("{ echo config,target,trial,edges; for c in $(seq 0 8); do for t in $(seq 5); do for i in $(seq 6); do "
	      "echo aflplusplus_with_many_options_$c,libjpeg-turbo_libjpeg_turbo_fuzzer_$t,$i,$((900 + c * c + i * 9)); "
	      "done; done; done; } > a.csv");
	const char *text = run("$FUZZSTAT --baseline aflplusplus_with_many_options_0 a.csv").out;
	NameList lines = assert_fits(text, 100, 80);
	for (size_t i = 0; i < 8; i++)
		assert_true(text_starts(lines.at[i], TEXT("aflplusplus_with_many_options_%zu", i + 1)));
	assert_null(strstr(text, " on 0"));
}

TEST(a_further_metric_is_shown_where_it_disagrees)
{
	shell("{ echo config,target,trial,time,edges; for i in $(seq 8); do for t in slow same; do "
	      "echo baseline,$t,$i,10,$((90 + i)); echo baseline,$t,$i,100,$((100 + i)); echo new,$t,$i,100,$((100 + i)); "
	      "done; echo new,slow,$i,10,$i; echo new,same,$i,10,$((90 + i)); done; } > a.csv");
	const char *text = run("$FUZZSTAT a.csv").out;
	assert_contains(text, "slow    auc");
	assert_null(strstr(text, "same    auc"));
}
