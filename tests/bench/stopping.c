/*
 * What `stop = overall` saves on a real campaign. It draws 20 trials a side with replacement, runs them in batches of
 * 2, and holds each config's decision against that of all 20. Usage: bench-stopping SOURCE BASELINE MOST_SHARE
 */
#include "core/analysis/sample.h"
#include "core/stats/random.h"
#include "tests/support/staged_run.h"
#include "workspace/snapshot.h"

#include <gsl/gsl_errno.h>
#include <stdio.h>

enum { RUNS = 200, TRIALS = 20, BATCH = 2 };
#define LEAST_AGREEMENT 0.95

static void resample(const Analysis *analysis, gsl_rng *random, double *values)
{
	Arena arena = {0};
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (config, analysis->configs) {
			Sorted own = cell_sample(&arena, scope_cell(scope, *config), (Selection){0}, member_metric,
			                         &(MetricId){METRIC_FINAL})
			                 .values;
			for (int i = 0; i < TRIALS; i++)
				*values++ = own.count > 1 ? own.at[random_below(random, own.count)] : NAN;
		}
	arena_free(&arena);
}

static Verdict decision(Verdict verdict)
{
	return verdict_has_side(verdict) ? verdict : VERDICT_NO_EVIDENCE;
}

typedef struct Saving {
	double share, same, runs;
} Saving;

static void add_run(Saving *saving, Staging staging, RankCache *cache)
{
	StagedResult all = staged_run(&staging, cache);
	staging.batch = BATCH;
	StagedResult stopped = staged_run(&staging, cache);
	for (size_t config = 1; config < staging.configs; config++)
		saving->same +=
		    (decision(all.overall[config]) == decision(stopped.overall[config])) / (double)(staging.configs - 1);
	saving->share += stopped.share;
	saving->runs++;
}

static void print_saving(const char *what, Saving saving)
{
	printf("  %s: %.2f of the CPU-hours, the same decision in %.1f%%\n", what, saving.share / saving.runs,
	       100 * saving.same / saving.runs);
}

/* In one plan of all configs, the baseline runs until the last of them stops, and α is shared among them. */
static bool replay(const Analysis *analysis, const char *name, double most_share)
{
	size_t configs = analysis->configs.count, targets = analysis->scopes.count;
	double *values = NEW(double, targets *configs *TRIALS), *pair = NEW(double, targets * 2 * TRIALS);
	gsl_rng *random = random_new();
	Saving apart = {0}, together = {0};
	for (int run = 0; run < RUNS; run++) {
		resample(analysis, random, values);
		add_run(&together, (Staging){configs, targets, TRIALS, 0, STOP_OVERALL, values}, analysis->cache);
		for (size_t config = 1; config < configs; config++) {
			for (size_t cell = 0; cell < 2 * targets; cell++)
				memcpy(pair + cell * TRIALS, values + (cell / 2 * configs + cell % 2 * config) * TRIALS,
				       TRIALS * sizeof *pair);
			add_run(&apart, (Staging){2, targets, TRIALS, 0, STOP_OVERALL, pair}, analysis->cache);
		}
	}
	gsl_rng_free(random);
	free(values);
	free(pair);
	bool holds = apart.share <= most_share * apart.runs && apart.same >= LEAST_AGREEMENT * apart.runs;
	printf("%s, %zu configs, %zu targets, %d draws: %s\n", name, configs, targets, RUNS, holds ? "ok" : "MISSED");
	print_saving("a plan for each config and the baseline", apart);
	print_saving("one plan for all configs", together);
	return holds;
}

int main(int count, char **words)
{
	if (count != 4) {
		fputs("usage: bench-stopping SOURCE BASELINE MOST_SHARE\n", stderr);
		return 2;
	}
	gsl_set_error_handler_off();
	Error error = {"the campaign needs 2 to 16 configs"};
	RankCache cache = {0};
	Study *study = study_new((NameList){&(const char *){words[1]}, 1}, NULL, (NameList){0});
	settings_set(study->settings, SETTING_BASELINE, words[2], NULL);
	Data *data = data_for(study, NULL, REREAD_ALL, (ReadOptions){.progress = &(Progress){0}, .jobs = 1}, &error);
	Analysis *analysis = data ? analysis_new(data->campaign, study->settings, &cache, &error) : NULL;
	int status = 2;
	if (analysis && analysis->configs.count > 1 && analysis->configs.count <= MOST_STAGED_CONFIGS)
		status = !replay(analysis, path_base(words[1]), strtod(words[3], NULL));
	else
		fprintf(stderr, "%s\n", error.message);
	analysis_free(analysis);
	data_release(data);
	study_free(study);
	rank_cache_free(&cache);
	return status;
}
