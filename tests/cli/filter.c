#include "tests/support/run.h"

static const char *kept(const char *filter)
{
	return column_of(table("trials a.csv --filter '%s'", filter), "", "trial");
}

TEST(a_filter_takes_words_and_fields_and_a_pattern_keeps_its_meaning)
{
	write_file(
	    "a.csv",
	    "config,target,trial,edges\nbaseline,lua,a1,10\nbaseline,zip,a2,20\nmy dict,lua,b1,30\nmy dict,zip,b2,40\n"
	    "dict my,lua,c1,50\ndict my,zip,c2,60\n");
	assert_string_equal(kept("dict lua"), "c1 b1");
	assert_string_equal(kept("my dict"), "b1 b2");
	assert_string_equal(kept("a1|b2"), "a1 b2");
	assert_string_equal(kept("config:DICT final<50"), "b1 b2");
	assert_string_equal(kept("final>=40 final<=50"), "c1 b2");
	assert_string_equal(kept("target=zip -config:dict"), "a2");
	assert_string_equal(kept("execs<100"), "");
	assert_string_equal(kept("-lua"), "");
}

TEST(a_filter_that_gives_up_is_not_said_to_match_nothing)
{
	write_file("a.csv", "config,trial,edges\naaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!,1,5\nb,1,6\n");
	assert_refused("limit of 200,000 steps", "$FUZZSTAT table trials --filter '(a|aa)+\\d' a.csv");
}
