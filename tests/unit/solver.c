/* The solver on entries that are made up here, with no file. */
#include "core/stats/random.h"
#include "importers/guess/evidence.h"
#include "importers/guess/selector.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

static void add(NamedSeriesList *entries, const char *path, Evidence evidence)
{
	NamedSeries entry = {.path = names_split(&scratch, path, '/'), .outer = 1, .evidence = evidence, .home = path};
	VEC_PUSH(&scratch, *entries, ARENA_COPY(&scratch, &entry, 1));
}

static const Solution *solved(NamedSeriesList entries)
{
	return solve(&scratch, entries, &(Settings){0});
}

static const char *id_of(const Solution *solution, size_t entry)
{
	const char *const *name = candidate_labels(&solution->table, solution->candidates.at)[entry].name;
	return TEXT("%s/%s/%s", name[ROLE_CONFIG], name[ROLE_TARGET], name[ROLE_TRIAL]);
}

static bool is_doubtful(const Solution *solution)
{
	return solution->candidates.count > 1 && is_rival(solution, &solution->candidates.at[1]);
}

/* Every combination of the words of each level, with the given evidence by the word of one level. */
static NamedSeriesList crossed(const char *const *levels, size_t count, size_t program_level)
{
	NamedSeriesList entries = {0};
	size_t combinations = 1;
	for (size_t level = 0; level < count; level++)
		combinations *= names_split(&scratch, levels[level], ' ').count;
	for (size_t i = 0; i < combinations; i++) {
		const char *path = "";
		Evidence evidence = evidence_unknown();
		for (size_t level = count, rest = i; level-- > 0;) {
			NameList words = names_split(&scratch, levels[level], ' ');
			path = TEXT("/%s%s", words.at[rest % words.count], path);
			evidence.program = level == program_level ? TEXT("p%zu", rest % words.count) : evidence.program;
			rest /= words.count;
		}
		add(&entries, TEXT("runs%s", path), evidence);
	}
	return entries;
}

#define CROSSED(program_level, ...) \
	crossed((const char *const[]){__VA_ARGS__}, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *), \
	        program_level)

TEST(a_binary_outweighs_every_name)
{
	const Solution *solution = solved(CROSSED(0, "baseline afl", "libpng lua", "1 2"));
	assert_string_equal(id_of(solution, 0), "libpng/baseline/1");
	assert_false(is_doubtful(solution));
}

TEST(without_evidence_names_break_the_tie_and_a_near_tie_is_a_doubt)
{
	assert_string_equal(id_of(solved(CROSSED(9, "libpng lua", "afl mine", "1 2")), 0), "afl/libpng/1");
	const Solution *solution = solved(CROSSED(9, "ant bee", "cow doe", "1 2"));
	assert_string_equal(id_of(solution, 0), "ant/cow/1");
	assert_true(is_doubtful(solution));
	const Candidate *rival = &solution->candidates.at[1];
	Mapping mapping = describe_candidate(solution, rival, candidate_labels(&solution->table, rival));
	assert_true(mapping.swaps);
	assert_string_equal(mapping_words(&scratch, &mapping), "--layout '{target}/{config}/{trial}'");
	assert_false(is_doubtful(solved(CROSSED(9, "ant bee", "base doe", "1 2"))));
}

TEST(a_further_factor_joins_the_config)
{
	const Solution *solution = solved(CROSSED(2, "ant bee", "cold warm", "cow doe", "1 2 3"));
	assert_string_equal(id_of(solution, 0), "ant:cold/cow/1");
	NamedSeriesList unique = {0};
	for (int i = 0; i < 24; i++)
		add(&unique,
		    TEXT("runs/%s/%s/%s/%d", i / 12 ? "ant" : "bee", i / 6 % 2 ? "cold" : "warm", i / 3 % 2 ? "cow" : "doe", i),
		    (Evidence){.program = i / 3 % 2 ? "p" : "q", .map_size = NAN, .final = NAN});
	assert_string_equal(id_of(solved(unique), 0), "bee:warm/doe/0");
}

TEST(a_level_that_divides_no_further_stays_in_the_name_where_it_fills_a_gap)
{
	const Solution *solution = solved(CROSSED(1, "ant ant/cold bee/warm", "cow doe", "1 2"));
	assert_string_equal(id_of(solution, 0), "ant/cow/1");
	assert_string_equal(id_of(solution, 4), "ant:cold/cow/1");
	assert_string_equal(id_of(solution, 8), "bee:warm/cow/1");
}

TEST(a_reading_loses_by_the_share_of_its_cells_that_are_empty)
{
	NamedSeriesList entries = CROSSED(1, "ant bee", "cow doe", "1 2");
	assert_close(solved(entries)->candidates.at->term[TERM_CROSSING], 0);
	entries.count -= 2;
	assert_string_equal(id_of(solved(entries), 0), "ant/cow/1");
	assert_close(solved(entries)->candidates.at->term[TERM_CROSSING], -5.0 / 4);
}

TEST(values_differ_more_between_targets_than_between_configs)
{
	NamedSeriesList entries = {0};
	for (int i = 0; i < 12; i++)
		add(&entries, TEXT("runs/%s/%s/%d", i / 6 ? "ant" : "bee", i / 3 % 2 ? "cow" : "doe", i % 3),
		    (Evidence){.map_size = NAN, .final = (i / 6 ? 300 : 9000) * (i / 3 % 2 ? 1.05 : 1) + i % 3});
	assert_string_equal(id_of(solved(entries), 0), "doe/bee/0");
}

TEST(compound_names_are_split_only_where_their_parts_cross)
{
	assert_string_equal(id_of(solved(CROSSED(9, "afl-fast_png_1 afl-fast_png_2 afl-fast_lua_1 afl-fast_lua_2 "
	                                            "my-own_png_1 my-own_png_2 my-own_lua_1 my-own_lua_2")),
	                          0),
	                    "afl-fast/png/1");
	assert_string_equal(id_of(solved(CROSSED(1, "depth_1 depth_2 width_1 width_2", "cow doe", "1 2")), 0),
	                    "depth_1/cow/1");
	assert_string_equal(
	    id_of(solved(CROSSED(9, "afl mine", "2025-01-02_10-00-07 2025-01-02_11-00-09 2025-01-03_10-00-07")), 0),
	    "afl/target/2025-01-02_10-00-07");
}

static const char *nonsense(gsl_rng *random)
{
	char word[8] = "";
	for (size_t i = 0; i < 7; i++)
		word[i] = (i % 2 ? "aeiouy" : "dkqvxz")[random_below(random, 6)];
	return arena_string(&scratch, word);
}

/* The levels in any order and between any wrappers, two of them perhaps in one name, and one config a level deeper. */
TEST(with_evidence_nonsense_names_in_any_layout_are_read_right)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 400; round++) {
		size_t count[ID_ROLES], order[ID_ROLES] = {0, 1, 2};
		const char *word[ID_ROLES][5], *wrapper[ID_ROLES + 1];
		for (Role level = 0; level < ID_ROLES; level++) {
			count[level] = 2 + random_below(random, 4);
			for (size_t i = 0; i < count[level]; i++)
				word[level][i] = level == ROLE_TRIAL && round % 2 ? TEXT("%zu", i) : nonsense(random);
		}
		gsl_ran_shuffle(random, order, ID_ROLES, sizeof *order);
		EACH (one, wrapper, ID_ROLES + 1)
			*one = random_below(random, 4) ? "" : TEXT("/%s", nonsense(random));
		size_t glued = round % 5 ? 0 : 1 + random_below(random, 2),
		       deeper = round % 5 == 1 ? random_below(random, ID_ROLES) : ID_ROLES;
		/* Beside the config's own folder, nothing tells which of the two is its name. */
		for (size_t place = deeper; place < MIN(deeper + 2, ID_ROLES); place++)
			deeper = order[place] == ROLE_CONFIG ? ID_ROLES : deeper;
		NamedSeriesList entries = {0};
		NameList expected = {0};
		for (size_t i = 0; i < count[0] * count[1] * count[2]; i++) {
			size_t index[ID_ROLES] = {i % count[0], i / count[0] % count[1], i / count[0] / count[1]};
			const char *path = "runs";
			for (size_t place = 0; place < ID_ROLES; place++)
				path = TEXT("%s%s%c%s%s", path, place && place == glued ? "" : wrapper[place],
				            place && place == glued ? '_' : '/', word[order[place]][index[order[place]]],
				            place == deeper && !index[ROLE_CONFIG] ? "/further" : "");
			add(&entries, TEXT("%s%s", path, wrapper[ID_ROLES]),
			    (Evidence){TEXT("program%zu", index[ROLE_TARGET]), TEXT("-p %zu", index[ROLE_CONFIG]),
			               round % 3 ? NAN : 1000 * (double)(1 + index[ROLE_TARGET]),
			               100 + 50 * gsl_rng_uniform(random)});
			VEC_PUSH(&scratch, expected, TEXT("%s/%s/%s", word[0][index[0]], word[1][index[1]], word[2][index[2]]));
		}
		const Solution *solution = solved(entries);
		for (size_t i = 0; i < entries.count; i += entries.count - 1)
			REQUIRE(text_equal(id_of(solution, i), expected.at[i]), "round %d: %s is read as %s, not %s", round,
			        entries.at[i]->home, id_of(solution, i), expected.at[i]);
	}
	gsl_rng_free(random);
}
