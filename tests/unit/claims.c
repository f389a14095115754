/* The overall test, the gate and the sequential test: their worked examples. */
#include "core/analysis/verdict.h"
#include "core/stats/margin.h"
#include "core/stats/sequential.h"
#include "core/stats/stratified.h"
#include "tests/support/test.h"

#define VALUES(...) sort_values((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

TEST(the_overall_test_gives_the_worked_example)
{
	Strata strata = {0};
	strata_add(&strata, VALUES(105, 110, 108, 103, 112), VALUES(100, 104, 102, 98, 106));
	strata_add(&strata, VALUES(52, 55, 50, 57, 54), VALUES(50, 51, 49, 53, 50));
	strata_add(&strata, VALUES(980, 1010, 1000, 1030, 990), VALUES(1000, 970, 1005, 985, 960));
	Estimate a12 = strata_a12(strata, 0.05),
	         ratio = geometric_mean((double[]){log(108.0 / 102), log(54.0 / 50), log(1000.0 / 985)}, 3, 0.05);
	assert_close(a12.value, 0.82);
	assert_within(a12.p, 0.007691, 1e-4);
	assert_within(a12.range.low, 0.5930, 1e-4);
	assert_close(a12.range.high, 1);
	assert_within(ratio.value, 1.0510, 1e-4);
	assert_within(ratio.range.low, 0.9717, 1e-4);
	assert_within(ratio.range.high, 1.1368, 1e-4);
	assert_false(known(geometric_mean((double[]){log(1.1), log(1.1)}, 2, 0.05).range.low));
}

TEST(the_margin_test_gives_the_worked_example_and_keeps_ties)
{
	Sorted ours = VALUES(985, 1002, 970, 995, 978), theirs = VALUES(1000, 1010, 990, 1005, 995);
	assert_within(median_ratio(ours, theirs, INFINITY).value, 0.98515, 1e-5);
	assert_close(margin_test(ours, theirs, 0.95, TEST_EXACT).p_keep, 1.0 / 252);
	assert_close(margin_test(ours, theirs, 0.98, TEST_EXACT).p_keep, 69.0 / 252);
	assert_close(margin_test(ours, theirs, 0.98, TEST_EXACT).p_lose, 199.0 / 252);
	assert_close(margin_test(ours, theirs, 1.02, TEST_EXACT).p_lose, 1.0 / 252);
	/* In doubles, 0.55 × 100 is a hair over 55. */
	assert_close(margin_test(VALUES(55, 55), VALUES(100, 100), 0.55, TEST_EXACT).a12, 0.5);
	/* Of the 10 ways to choose 2 of 1 1 1 2 3, one is as high as 2 3, and three are as low as 1 1. */
	assert_close(margin_test(VALUES(2, 3), VALUES(1, 1, 1), 1, TEST_EXACT).p_keep, 0.1);
	assert_close(margin_test(VALUES(1, 1), VALUES(1, 2, 3), 1, TEST_EXACT).p_lose, 0.3);
}

TEST(the_sequential_test_gives_the_worked_example)
{
	const double ours[] = {105, 110, 108, 103, 112, 109, 107, 111, 101, 113},
	             theirs[] = {100, 104, 102, 98, 106, 99, 103, 101, 97, 105};
	RankCache cache = {0};
	assert_int_equal(sequential_test(&cache, ours, theirs, 4, (Schedule){5, 6}, TEST_EXACT).latest, 0);
	assert_within(sequential_test(&cache, ours, theirs, 9, (Schedule){5, 6}, TEST_EXACT).p, 0.1698, 1e-3);
	assert_within(sequential_test(&cache, ours, theirs, 10, (Schedule){5, 6}, TEST_EXACT).p, 0.00677, 1e-3);
	assert_within(sequential_p(0.01416, 6), 0.05, 1e-3);
	assert_close(sequential_p(0.03, 1), 0.03);
	rank_cache_free(&cache);
}

TEST(the_test_for_unequal_spreads_gives_the_worked_example)
{
	double steady[20];
	for (int i = 0; i < 20; i++)
		steady[i] = 100 + i;
	assert_within(two_sided(brunner_munzel(VALUES(90, 130, 140, 150, 160), (Sorted){steady, 20})), 0.208, 1e-3);
	assert_close(two_sided(brunner_munzel(VALUES(3, 4), VALUES(1, 2))), 0);
	assert_close(two_sided(brunner_munzel(VALUES(1, 1), VALUES(1, 1))), 1);
}

TEST(the_prospect_of_a_budget_gives_the_worked_example)
{
	Strata strata = {0};
	strata_add(&strata, VALUES(105, 110, 108, 103), VALUES(100, 104, 102, 98));
	strata_add(&strata, VALUES(52, 55, 50, 57), VALUES(50, 51, 49, 53));
	strata_add(&strata, VALUES(980, 1010, 1000, 1030), VALUES(1000, 970, 1005, 985));
	assert_within(prospect_of(0.8125, strata_error(strata), 0.2, 0.05).same, 0.96241, 1e-5);
}

TEST(a_value_on_a_threshold_gets_the_weaker_verdict)
{
	static const struct {
		double a12, p;
		Verdict verdict;
	} cases[] = {{0.9, 0.049, VERDICT_BETTER},     {0.9, 0.05, VERDICT_PROMISING},   {0.9, 0.2, VERDICT_NO_EVIDENCE},
	             {0.1, 0.049, VERDICT_WORSE},      {0.1, 0.05, VERDICT_LEANS_WORSE}, {0.1, 0.2, VERDICT_NO_EVIDENCE},
	             {0.56, 0.01, VERDICT_NEGLIGIBLE}, {0.44, 0.01, VERDICT_NEGLIGIBLE}, {0.6, 0.1, VERDICT_NO_EVIDENCE},
	             {0.4, 0.1, VERDICT_NO_EVIDENCE}};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_int_equal(verdict_of(cases[i].a12, cases[i].p, cases[i].p, 0.05, HIGHER_IS_BETTER), cases[i].verdict);
}
