/* Generated campaigns under nonsense names, in shuffled layouts, depths and shapes, give the same trials. */
#include "core/stats/random.h"
#include "tests/support/run.h"

#include <gsl/gsl_randist.h>

enum { CONFIG, TARGET, TRIAL, LEVELS, EACH_LEVEL = 3, TRIALS = 27 };

typedef enum Shape { FUZZER_FOLDERS, FILE_PER_TRIAL, LONG_TABLE, JSON_LINES, SHAPES } Shape;

typedef struct Layout {
	const char *root, *word[LEVELS][EACH_LEVEL], *wrapper[LEVELS], *header[LEVELS];
	size_t order[LEVELS];
} Layout;

static const char *nonsense(gsl_rng *random)
{
	char word[8] = "";
	for (size_t i = 0; i < 7; i++)
		word[i] = (i % 2 ? "aeiouy" : "dkqvxz")[random_below(random, 6)];
	return arena_string(&scratch, word);
}

static Layout shuffled(gsl_rng *random)
{
	Layout layout = {nonsense(random), .order = {CONFIG, TARGET, TRIAL}};
	gsl_ran_shuffle(random, layout.order, LEVELS, sizeof *layout.order);
	for (size_t level = 0; level < LEVELS; level++) {
		for (size_t i = 0; i < EACH_LEVEL; i++)
			layout.word[level][i] = level == TRIAL ? TEXT("%zu", i + 1) : nonsense(random);
		layout.wrapper[level] = random_below(random, 3) ? "" : TEXT("/%s", nonsense(random));
		layout.header[level] = nonsense(random);
	}
	return layout;
}

static int edges_of(const size_t *index)
{
	return (int)((300 + 10 * index[CONFIG] + index[TRIAL]) * (1 + 4 * index[TARGET]));
}

/* Returns the trial's rows, for the shapes that have all in one file. */
static const char *write_trial(const Layout *layout, Shape shape, const size_t *index)
{
	const char *path = layout->root, *cells = "", *fields = "";
	EACH (level, layout->order, LEVELS) {
		const char *word = layout->word[*level][index[*level]];
		path = TEXT("%s%s/%s", path, layout->wrapper[*level], word);
		cells = TEXT("%s%s,", cells, word);
		fields = TEXT("%s\"%s\": \"%s\", ", fields, layout->header[*level], word);
	}
	int edges = edges_of(index);
	if (shape == FUZZER_FOLDERS)
		write_afl_trial(path, edges, 1200, 100,
		                TEXT("afl-fuzz -L %zu -- ./program%c", index[CONFIG], "abc"[index[TARGET]]));
	if (shape == FILE_PER_TRIAL)
		write_file(TEXT("%s.csv", path), "time,edges\n0,100\n1200,%d\n", edges);
	return shape == LONG_TABLE
	           ? TEXT("%s0,100\n%s1200,%d\n", cells, cells, edges)
	           : TEXT("{%s\"time\": 0, \"edges\": 100}\n{%s\"time\": 1200, \"edges\": %d}\n", fields, fields, edges);
}

TEST(nonsense_names_change_nothing_but_the_names)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 10 * SHAPES; round++) {
		Shape shape = (Shape)(round % SHAPES);
		Layout layout = shuffled(random);
		const char *rows = "";
		for (size_t i = 0; i < TRIALS; i++)
			rows = TEXT("%s%s", rows, write_trial(&layout, shape, (size_t[]){i % 3, i / 3 % 3, i / 9}));
		if (shape == LONG_TABLE)
			write_file(TEXT("%s/all.csv", layout.root), "%s,%s,%s,time,edges\n%s", layout.header[0], layout.header[1],
			           layout.header[2], rows);
		if (shape == JSON_LINES)
			write_file(TEXT("%s/all.jsonl", layout.root), "%s", rows);
		Csv csv = table("trials %s", layout.root);
		REQUIRE(csv.rows.count == TRIALS, "round %d has %zu trials", round, csv.rows.count);
		for (size_t i = 0; i < TRIALS; i++) {
			const size_t index[] = {i % 3, i / 3 % 3, i / 9};
			const char *where = TEXT("config=%s target=%s trial=%s", layout.word[CONFIG][index[CONFIG]],
			                         layout.word[TARGET][index[TARGET]], layout.word[TRIAL][index[TRIAL]]);
			REQUIRE(text_equal(column_of(csv, where, "final"), TEXT("%d", edges_of(index))), "round %d: %s is misread",
			        round, where);
		}
	}
	gsl_rng_free(random);
}
