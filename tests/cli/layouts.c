#include "tests/support/run.h"

/* In the pattern, C, T and N stand for the config, the target and the trial's number. */
static void write_campaign(const char *pattern, const char *first_config, bool with_stats)
{
	const char *const configs[] = {first_config, "my_mod"}, *const targets[] = {"alpha", "be-ta"};
	shell("rm -rf runs");
	for (int i = 0; i < 8; i++) {
		const char *path = "runs/";
		for (const char *at = pattern; *at; at++)
			path = *at == 'N'                 ? TEXT("%s%d", path, i % 2 + 1)
			       : *at == 'C' || *at == 'T' ? TEXT("%s%s", path, *at == 'C' ? configs[i / 4] : targets[i / 2 % 2])
			                                  : TEXT("%s%c", path, *at);
		write_afl_trial(path, 100 + 10 * (i / 4) + 1000 * (i / 2 % 2) + i % 2, 1200, 10 + i,
		                with_stats ? TEXT("-- bin/%s", targets[i / 2 % 2]) : NULL);
	}
}

static void assert_mapped(const char *arguments, const char *what)
{
	Csv csv = table("trials %s", arguments);
	REQUIRE(text_equal(column_of(csv, "config=my_mod target=be-ta", "final"), "1110 1111") && csv.rows.count == 8,
	        "%s is read as %s", what, column_of(csv, "", "config"));
}

TEST(the_layout_is_found_wherever_a_person_could_tell)
{
	static const char *const patterns[] = {"C/T/N",
	                                       "C/T/trial-0N/afl-out/default",
	                                       "T/C/runN",
	                                       "runN/C/T/out",
	                                       "exp/2024/C/results/T/N/findings",
	                                       "C_T_N",
	                                       "T-C-repN",
	                                       "C/T_N",
	                                       "T/out_C_N",
	                                       "C_T/N",
	                                       "C/T/C_T_N",
	                                       "N_C_T"};
	EACH (pattern, patterns, COUNT_OF(patterns)) {
		write_campaign(*pattern, "old", true);
		assert_mapped("runs", *pattern);
		write_campaign(*pattern, "baseline", false);
		assert_mapped("runs", *pattern);
	}
}

TEST(a_guess_is_said_and_the_layout_it_prints_settles_it)
{
	write_campaign("T/C/runN", "theirs", false);
	shell("cp -r runs even; rm -r even/be-ta; cp -r even/alpha even/be-ta; sed -i '$s/, 1\\(..\\)$/, 2\\1/' "
	      "even/be-ta/*/*/plot_data");
	Csv guessed = table("summary even");
	assert_contains(guessed.err, "layout is a guess");
	assert_contains(guessed.err, "swaps config and target: 2 configs, 2 targets, 8 trials");
	assert_contains(column_of(guessed, "", "caveats"), "layout-guessed");
	Csv readings = table("readings even");
	VEC_EACH (row, readings.rows) {
		Csv chosen = table("readings %s even", row->at[1] + (row->at[1][0] == '\''));
		assert_lacks(chosen.err, "layout is a guess");
		assert_string_equal(text_at(chosen, "status=in-force", "example"),
		                    row->at[names_find(readings.header, "example")]);
	}
	assert_mapped("--layout '{target}/{config}/{trial}' runs", "a template");
	assert_string_equal(
	    column_of(table("trials --layout '{target}/{config}/run{trial}' runs"), "config=my_mod", "trial"), "1 2 1 2");
	assert_mapped("--layout '^runs/(?<target>[^/]+)/(?<config>[^/]+)/run(?<trial>\\d+)' runs", "a pattern");
	assert_contains(table("trials --layout '{target}/my_mod/{trial}' runs").err, "does not match 4 trials");
	assert_refused("matches none", "$FUZZSTAT --layout 'x{config}/{trial}' runs");
	assert_refused("is wrong at character", "$FUZZSTAT --layout '(?<config>[' runs");
	assert_refused("{fuzzer}", "$FUZZSTAT --layout '{fuzzer}/{trial}' runs");
}

TEST(archives_of_each_config_machine_or_trial_merge)
{
	write_campaign("C/T/N", "baseline", false);
	shell("mkdir each; for c in baseline my_mod; do tar czf $c.tgz -C runs/$c .; done; cp *.tgz each; bsdtar -a -cf "
	      "nested.zip each; gzip runs/my_mod/alpha/1/plot_data");
	assert_mapped("baseline.tgz my_mod.tgz", "an archive for each config");
	assert_mapped("each", "archives in a directory");
	assert_mapped("nested.zip", "archives in an archive");
	assert_mapped("runs", "a compressed file");
	assert_mapped("runs/baseline runs/my_mod", "a source for each config");
}

TEST(namesakes_are_kept_apart_and_copies_count_once)
{
	write_afl_trial("box1/runs/a/t/1", 100, 1200, 10, NULL);
	write_afl_trial("box2/runs/a/t/1", 101, 1200, 11, NULL);
	write_afl_trial("box2/runs/b/u/1", 102, 1200, 12, NULL);
	write_afl_trial("box2/runs/b/t/1", 103, 1200, 12, NULL);
	assert_string_equal(column_of(table("trials box1/runs box2/runs"), "config=a", "trial"), "box1:1 box2:1");
	shell("tar cf 1.tar -C box1 runs; tar cf 2.tar -C box2 runs; cat 1.tar 2.tar > joined.tar");
	assert_contains(table("trials joined.tar").err, "runs/a/t/1/plot_data comes twice");
	shell("cp -r box2/runs box2/copy");
	assert_int_equal(table("trials box2").rows.count, 3);
	write_file("t/one.csv", "config,target,trial,edges\na,t,1,269\n");
	write_file("t/two.csv", "config,target,trial,edges\na,t,1,270\n");
	assert_refused("t/one.csv and t/two.csv disagree", "$FUZZSTAT t");
	shell("cp t/one.csv same.csv");
	assert_int_equal(table("trials t/one.csv same.csv").rows.count, 2);
}

TEST(hard_links_count_and_queues_and_tables_beside_output_do_not)
{
	write_afl_trial("runs/a/t/1", 100, 1200, 10, NULL);
	write_afl_trial("runs/a/t/1/queue/x", 999, 1200, 10, NULL);
	write_file("runs/mine.csv", "config,target,trial,edges\nz,t,1,5\n");
	shell("mkdir runs/a/t/2 runs/a/t/3; ln runs/a/t/1/plot_data runs/a/t/2; tar cf runs.tar runs");
	static const char *const sources[] = {"runs", "runs.tar"};
	EACH (source, sources, COUNT_OF(sources)) {
		Csv csv = table("trials %s", *source);
		assert_string_equal(column_of(csv, "", "final"), "100 100 ");
		assert_string_equal(column_of(csv, "included=yes", "flags"), "duplicate duplicate");
		assert_contains(text_at(table("sources %s", *source),
		                        TEXT("path=%s/mine.csv", text_equal(*source, "runs") ? "runs" : "runs.tar/runs"),
		                        "detail"),
		                "beside fuzzer output");
		assert_contains(column_of(table("sources %s", *source), "status=skipped", "path"), "a/t/1/queue ");
	}
}

TEST(renaming_merges_and_one_config_is_described_without_tests)
{
	write_campaign("C/T/N", "baseline", false);
	Csv csv = table("summary --metric final --rename my_mod=baseline runs");
	assert_string_equal(column_of(csv, "", "n_baseline"), "4 4");
	assert_string_equal(column_of(csv, "", "p"), " ");
	assert_refused("no config, target or bug is called 'x'", "$FUZZSTAT --rename x=y runs");
}

TEST(spellings_of_one_target_merge_or_get_an_offer)
{
	static const char *const paths[] = {"a/lib_png", "b/LibPNG",  "c/lib_png", "a/strings", "b/string",
	                                    "a/readelf", "b/raedelf", "a/v1.0",    "b/v10"};
	for (size_t i = 0; i < 2 * COUNT_OF(paths); i++)
		write_afl_trial(TEXT("runs/%s/%zu", paths[i / 2], i % 2), 100 + (int)i, 1200, 10,
		                strstr(paths[i / 2], "string") ? "-- ./strings" : NULL);
	Csv csv = table("coverage --layout '{config}/{target}/{trial}' runs");
	assert_string_equal(column_of(csv, "config=b", "target"), "lib_png raedelf string v10");
	assert_string_equal(column_of(csv, "target=string", "config"), "a b");
	assert_contains(csv.err, "--rename readelf=raedelf merges them");
	assert_int_equal(
	    table("trials --layout '{config}/{target}/{trial}' --targets LibPNG --exclude b/LibPNG/0 runs").rows.count, 6);
}

TEST(pooling_is_said_and_no_folder_is_dropped_for_its_name)
{
	write_campaign("C/T/N", "baseline", false);
	shell("cp -r runs box1; cp -r runs box2; sed -i '2s/^120/121/' box2/*/*/*/plot_data");
	assert_contains(table("trials box1 box2").err, "box1 and box2 hold trials of the same configs");
	shell("mv runs/my_mod runs/seeds; for c in baseline seeds; do mv runs/$c/alpha runs/$c/regions; done;"
	      "tar czf seeds.tar.gz -C runs seeds; rm -r runs/seeds; mv seeds.tar.gz runs; mkdir runs/.old runs/in; echo x "
	      "> runs/in/bad.zip");
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "config=seeds", "target"), "be-ta be-ta regions regions");
	assert_string_equal(column_of(table("sources runs"), "status=skipped", "path"), "runs/.old runs/in/bad.zip");
}

TEST(archives_are_read_as_their_tools_write_them)
{
	write_campaign("C/T/N", "baseline", false);
	shell("tar czf trailer.tgz runs; echo signature >> trailer.tgz; cp -r runs linked; ln -f "
	      "linked/my_mod/alpha/1/plot_data linked/my_mod/alpha/2/plot_data;"
	      "bsdtar --format newc -cf linked.cpio linked; ln -sf ../1/plot_data linked/my_mod/alpha/2/plot_data; bsdtar "
	      "-a -cf linked.zip linked");
	assert_mapped("--strict trailer.tgz", "bytes after gzip's last member");
	assert_string_equal(column_of(table("trials --strict linked.cpio"), "config=my_mod target=alpha", "final"),
	                    "110 110");
	assert_string_equal(column_of(table("trials --strict linked.zip"), "config=my_mod target=alpha", "final"),
	                    "110 110");
	assert_string_equal(column_of(table("trials $FIXTURES/formats/archive.tar.zst"), "", "final"),
	                    column_of(table("trials $FIXTURES/formats/archive.tar"), "", "final"));
}

TEST(where_no_name_follows_the_program_the_binary_is_the_target_and_a_first_run_needs_no_number)
{
	static const char *const runs[] = {"plain", "plain2", "plain3", "beam", "beam2", "beam3", "other", "other_beam"};
	for (int i = 0; i < 8; i++)
		write_afl_trial(TEXT("runs/%s", runs[i]), (i < 6 ? 5000 : 400) + i, 1200, 10 + i,
		                i < 6 ? "-- bin/djpeg" : "-- bin/readpng");
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "target=readpng", "final"), "406 407");
	assert_string_equal(column_of(csv, "config=beam target=djpeg", "final"), "5003 5004 5005");
	assert_string_equal(column_of(table("trials runs --column target=binary"), "target=readpng", "final"), "406 407");
}

TEST(angora_is_a_config_on_a_scale_of_its_own_and_no_instance_of_afl)
{
	for (int i = 1; i <= 2; i++) {
		write_afl_trial(TEXT("runs/afl/nm/%d/main", i), 100 + i, 1200, 10 + i, "-M main -- bin/nm");
		shell("mkdir -p runs/angora/nm/%d; printf '0, 0.1, 1, 0, 0\\n600, 0.2, 9, 0, 0\\n1200, 0.3%d, 12, 0, 1\\n' "
		      ">runs/angora/nm/%d/angora.log",
		      i, i, i);
	}
	shell("cp -r runs/angora/nm/1 runs/afl/nm/1/angora");
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "", "final"), "101 102 0.31 0.32");
	assert_string_equal(column_of(csv, "config=afl", "format"), "afl afl");
	assert_string_equal(text_at(table("summary runs --baseline afl"), "metric=final", "verdict"), "not-comparable");
}

TEST(a_bare_list_of_runs_is_a_guess_unless_the_files_agree_with_it)
{
	static const char *const runs[] = {"ada", "bea", "cyd", "dot"};
	for (int i = 0; i < 4; i++) {
		write_afl_trial(TEXT("bare/%s", runs[i]), 1000 + i, 1200, 10 + i, NULL);
		write_afl_trial(TEXT("told/%s", runs[i]), 1000 + i, 1200, 10 + i, TEXT("-p mode%d -r spec.md ./server -v", i));
	}
	assert_contains(table("trials bare").err, "swaps config and target");
	shell("for run in told/*; do sed -i '/afl_banner/d; 1i afl_banner : server' $run/fuzzer_stats; done");
	Csv csv = table("trials told");
	assert_lacks(csv.err, "layout is a guess");
	assert_string_equal(column_of(csv, "target=server", "config"), "ada bea cyd dot");
}
