/* Generated campaigns in many layouts, under names that tell much, little or nothing. None is read wrong unsaid. */
#include "core/stats/random.h"
#include "tests/support/run.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

/* C, T and N stand for the config, the target and the trial's number. */
static const char *const patterns[] = {"C/T/N",    "T/C/N",        "C/T/trial-0N/afl-out/default",
                                       "T/C/runN", "runN/C/T/out", "exp/C/results/T/N/findings",
                                       "C_T_N",    "T-C-repN",     "C/T_N",
                                       "T/C_N",    "T/out_C_N",    "C_T/N",
                                       "T_C/N",    "C/T/C_T_N",    "N_C_T"};
static const char *const config_names[] = {
    "baseline mine theirs", "main branch nightly", "afl honggfuzz mine", "ant bee wasp",
    "old new newer",        "plain dict cmplog",   "sd max ci"};
static const char *const target_names[] = {"libpng lua sqlite", "parser router codec", "cow doe elk",
                                           "readelf gecko yak", "sum diff std"};

typedef struct Generated {
	const char *pattern;
	NameList configs, targets;
	int trials;
	bool has_stats;
	double config_scale[3], target_scale[3];
} Generated;

static NameList some_names(gsl_rng *random, const char *const *lists, size_t count)
{
	NameList names = names_split(&scratch, lists[random_below(random, count)], ' ');
	names.count = 2 + random_below(random, 2);
	return names;
}

static Generated generate(gsl_rng *random)
{
	Generated campaign = {patterns[random_below(random, COUNT_OF(patterns))]};
	campaign.configs = some_names(random, config_names, COUNT_OF(config_names));
	campaign.targets = some_names(random, target_names, COUNT_OF(target_names));
	campaign.trials = 2 + (int)random_below(random, 3);
	campaign.has_stats = random_below(random, 2);
	double config_spread = random_below(random, 3) ? 0.05 : 1, target_spread = random_below(random, 3) ? 1 : 0.05;
	for (size_t i = 0; i < 3; i++) {
		campaign.config_scale[i] = exp(gsl_ran_gaussian(random, config_spread));
		campaign.target_scale[i] = exp(gsl_ran_gaussian(random, target_spread));
	}
	return campaign;
}

static const char *path_of(const Generated *campaign, size_t config, size_t target, int trial)
{
	const char *path = "runs/";
	for (const char *at = campaign->pattern; *at; at++)
		if (*at == 'C' || *at == 'T')
			path = TEXT("%s%s", path, *at == 'C' ? campaign->configs.at[config] : campaign->targets.at[target]);
		else
			path = TEXT("%s%c", path, *at == 'N' ? '0' + trial : *at);
	return path;
}

/* The rate of executions tells which trial a row is. */
static int rate_of(size_t config, size_t target, int trial)
{
	return (int)(100 * (config + 1) + 10 * target) + trial;
}

static void write_generated(const Generated *campaign)
{
	shell("rm -rf runs");
	for (size_t config = 0; config < campaign->configs.count; config++)
		for (size_t target = 0; target < campaign->targets.count; target++)
			for (int trial = 1; trial <= campaign->trials; trial++)
				write_afl_trial(
				    path_of(campaign, config, target, trial),
				    (int)((5000 + 40 * trial) * campaign->config_scale[config] * campaign->target_scale[target]) + 100,
				    1200, rate_of(config, target, trial),
				    campaign->has_stats ? TEXT("-p mode%zu -- bin/program%c", config, (int)('a' + target)) : NULL);
}

static bool is_grouped_right(const Generated *campaign, Csv csv)
{
	bool right = csv.rows.count == campaign->configs.count * campaign->targets.count * (size_t)campaign->trials;
	VEC_EACH (row, csv.rows) {
		size_t rate = strtoul(row->at[names_find(csv.header, "execs")], NULL, 10);
		right = right && text_equal(row->at[0], campaign->configs.at[rate / 100 - 1]) &&
		        text_equal(row->at[1], campaign->targets.at[rate / 10 % 10]);
	}
	return right;
}

static const char *described(const Generated *campaign, Csv csv)
{
	return TEXT("%s%s is read as configs %s on targets %s", path_of(campaign, 1, 1, 1),
	            campaign->has_stats ? " with statistics" : "", column_of(csv, "", "config"),
	            column_of(csv, "", "target"));
}

static int rounds(int usual)
{
	const char *asked = getenv("SWEEP_ROUNDS");
	return asked ? (int)strtol(asked, NULL, 10) : usual;
}

TEST(no_generated_layout_is_read_wrong_unsaid_and_one_with_evidence_leaves_no_doubt)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < rounds(150); round++) {
		Generated campaign = generate(random);
		write_generated(&campaign);
		Csv csv = table("trials runs");
		bool is_guess = strstr(csv.err, "layout is a guess");
		REQUIRE(is_guess ? !campaign.has_stats : is_grouped_right(&campaign, csv), "round %d: %s; %s", round,
		        described(&campaign, csv), csv.err);
		if (!is_guess)
			continue;
		csv = table("trials --baseline %s runs", campaign.configs.at[0]);
		REQUIRE(is_grouped_right(&campaign, csv), "round %d, with --baseline: %s", round, described(&campaign, csv));
	}
	gsl_rng_free(random);
}

static void disturb(Generated *campaign, int how)
{
	const char *trial = path_of(campaign, 0, 0, 1);
	if (how == 0)
		campaign->configs.at[1] = "zebra";
	if (how == 1)
		campaign->config_scale[1] /= 10;
	write_generated(campaign);
	if (how == 2)
		shell("mkdir -p runs/keep/these/two/deep/down/here/best; cp %s/* runs/keep/these/two/deep/down/here/best; cp "
		      "%s/plot_data runs/best_plot_data",
		      trial, trial);
	if (how == 3)
		shell("mkdir -p runs/doc; echo 'config,target,trial,edges' > runs/doc/a.csv; echo 'z,z,1,5' >> runs/doc/a.csv; "
		      "seq 9 > runs/1.txt; printf 'time=1 edges=2\\ntime=2 edges=3\\n' | tee runs/doc/1.log runs/doc/2.log > "
		      "%s/my.log",
		      trial);
}

TEST(renaming_scaling_copying_and_unrelated_files_never_change_the_grouping_in_silence)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < rounds(80); round++) {
		Generated campaign = generate(random);
		disturb(&campaign, round % 4);
		Csv csv = table("trials runs");
		REQUIRE(is_grouped_right(&campaign, csv) || strstr(csv.err, "layout is a guess"), "round %d: %s", round,
		        described(&campaign, csv));
	}
	gsl_rng_free(random);
}
