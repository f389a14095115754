/* The numbers for plots of one's own: table curves, and each plot as CSV. */
#include "tests/support/run.h"

/* Trial i has i edges at the start, 10 i after an hour and 100 i after four; new has twice as many. */
static void write_curves(void)
{
	Buffer text = {0};
	for (int i = 1; i <= 5; i++)
		for (int times = 1; times <= 2; times++) {
			const char *config = times == 1 ? "baseline" : "new";
			buffer_printf(&text, "%s,t,%d,0,%d\n%s,t,%d,3600,%d\n%s,t,%d,14400,%d\n", config, i, times * i, config, i,
			              times * 10 * i, config, i, times * 100 * i);
		}
	write_file("a.csv", "config,target,trial,time,edges\n%s", buffer_finish(&text, &scratch));
}

static Csv plot(const char *arguments)
{
	Run result = run("$FUZZSTAT plot %s --format csv", arguments);
	REQUIRE(result.status == 0, "%s", result.err);
	Csv csv = parse_csv(result.out);
	csv.err = result.err;
	return csv;
}

TEST(the_table_curves_has_the_recorded_rows_of_the_included_trials_up_to_the_horizon)
{
	write_curves();
	Csv csv = table("curves --exclude new/t/1 a.csv");
	assert_string_equal(names_join(&scratch, csv.header, " "), "config target trial time value");
	assert_string_equal(column_of(csv, "config=new trial=3", "time"), "0 3600 14400");
	assert_string_equal(column_of(csv, "config=new time=3600", "value"), "40 60 80 100");
	assert_contains(csv.err, "left out: new/t/1");
	assert_string_equal(column_of(table("curves --hours 1 a.csv"), "config=new trial=3", "value"), "6 60");
	assert_close(
	    number_at(table("curves --metric gain --seed-coverage 10 a.csv"), "config=new trial=3 time=14400", "value"),
	    590);
	assert_refused("values over time", "$FUZZSTAT table curves $FIXTURES/examples/single-target.csv");
}

TEST(a_plot_gives_its_points_in_seconds_and_by_name)
{
	write_curves();
	assert_string_equal(column_of(plot("curve a.csv"), "series=new x=14400", "y"), "400 800 600");
	assert_string_equal(column_of(plot("curve --axis log-time a.csv"), "series=new x=14400", "mark"), "low high line");
	assert_string_equal(column_of(plot("box a.csv"), "panel=t y=new", "x"),
	                    "200 400 600 800 1000 200 400 600 800 1000");
	assert_close(number_at(plot("box a.csv"), "y=baseline mark=q3", "x"), 400);
	assert_close(number_at(plot("overall a.csv"), "panel=new y=t mark=dot", "x"), 100);
	assert_contains(plot("curve --exclude new/t/1 a.csv").err, "Left out: new/t/1");
}

TEST(a_plots_data_are_not_cut_off_where_its_picture_is)
{
	write_file("bugs.csv", "config,target,trial,bug,time\na,t,1,B,0.25\na,t,2,B,100\n");
	assert_string_equal(column_of(plot("survival --axis log-time --hours 1 bugs.csv"), "y=50", "x"), "0.25 100");
	Buffer text = {0};
	for (int second = 0; second <= 100; second++)
		buffer_printf(&text, "a,t,1,%d,5,%d\n", second, 10 * second + (second > 50 ? 2000 : 0));
	write_file("spike.csv", "config,target,trial,time,edges,execs_done\n%s", buffer_finish(&text, &scratch));
	assert_contains(run("$FUZZSTAT plot curve --metric execs --format svg spike.csv").out, "cut off");
	assert_contains(column_of(plot("curve --metric execs spike.csv"), "", "y"), " 1010 ");
}
