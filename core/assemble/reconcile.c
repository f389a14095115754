#include "core/assemble/reconcile.h"

/* A live fuzzer's rows and totals are written up to a minute apart. */
enum { SLACK_S = 120 };

/* The instance under review. */
typedef struct InstanceReview {
	Assembly *assembly;
	Instance *instance;
	const Placement *rows;
	Series coverage;
} InstanceReview;

static void report(const InstanceReview *review, Severity severity, const char *words)
{
	Arena *arena = &review->assembly->arena;
	VEC_PUSH(arena, review->instance->irregularities, words);
	notice_add(arena, &review->assembly->notices, severity, "%s: %s", review->rows->file, words);
}

void curve_go_on_to_end(Arena *arena, Curve *curve, double end_s)
{
	Series *series = &curve->series;
	if (!series->count || !known(end_s) || !(curve->at_end > series_row_at(*series, INFINITY)))
		return;
	Point *points = ARENA_NEW(arena, Point, series->count + 1);
	for (size_t i = 0; i < series->count; i++)
		points[i] = series_point(*series, i);
	points[series->count] = (Point){fmax(end_s, points[series->count - 1].x), curve->at_end};
	*series = (Series){points, series->count + 1, series->rule};
	curve->falls_short = true;
}

static void complete_cut_rows(const InstanceReview *review)
{
	Instance *instance = review->instance;
	Arena *arena = &review->assembly->arena;
	const Totals *totals = &instance->totals;
	double recorded = instance->curve[QUANTITY_COVERAGE].at_end, last = series_row_at(review->coverage, INFINITY);
	bool stop_early = totals->duration_s - instance->last_row_s > fmax(SLACK_S, 0.05 * totals->duration_s) &&
	                  !(instance->pace.rows && 1.02 * (double)instance->pace.last.executions > totals->executions);
	if (!stop_early || !(recorded > last))
		return;
	EACH (curve, instance->curve, QUANTITY_COUNT) {
		curve_go_on_to_end(arena, curve, totals->duration_s);
		curve->cut_s = curve->falls_short ? instance->last_row_s : 0;
	}
	report(review, SEVERITY_WARNING,
	       arena_printf(arena, "the rows stop at %s of %s, so the curve goes on to the %s %s of fuzzer_stats",
	                    number_duration(arena, instance->last_row_s), number_duration(arena, totals->duration_s),
	                    number_round(arena, recorded), instance->unit));
}

static void check_start(const InstanceReview *review)
{
	Arena *arena = &review->assembly->arena;
	double first_s = series_point(review->coverage, 0).x, duration_s = review->instance->totals.duration_s;
	if (first_s > fmax(10 * 60, 0.25 * duration_s) && known(duration_s) && review->coverage.rule == RULE_LINE)
		report(review, SEVERITY_WARNING,
		       arena_printf(
		           arena,
		           "the rows begin at %s of %s, as after a resume that erased them; the curve before that is unknown",
		           number_duration(arena, first_s), number_duration(arena, duration_s)));
}

static void check_totals(const InstanceReview *review)
{
	Arena *arena = &review->assembly->arena;
	const Instance *instance = review->instance;
	const char *version = setup_fact(&instance->setup, FACT_VERSION);
	bool leaves_zero = version && (strstr(version, "3.10") || strstr(version, "3.11") || strstr(version, "3.12") ||
	                               strstr(version, "3.13a"));
	double recorded = instance->totals.says_no_edges && !leaves_zero ? 0 : instance->curve[QUANTITY_COVERAGE].at_end;
	double before = series_row_at(review->coverage, instance->totals.duration_s - SLACK_S),
	       after = instance->last_row_s >= instance->totals.duration_s - SLACK_S
	                   ? series_row_at(review->coverage, INFINITY)
	                   : NAN;
	if (instance->resumed || !(recorded < 0.9 * before || recorded > 1.5 * after + 100))
		return;
	notice_add(arena, &review->assembly->notices, SEVERITY_NOTE,
	           "%s: fuzzer_stats says %s %s and the rows %s; the rows are used", review->rows->file,
	           number_round(arena, recorded), instance->unit,
	           number_round(arena, series_row_at(review->coverage, instance->totals.duration_s)));
}

/* A target that writes over the shared map makes nearly every slot look hit. */
static bool is_flood(const InstanceReview *review, Point before, Point after)
{
	bool in_percent = text_equal(review->instance->unit, UNIT_MAP_PERCENT);
	double size =
	    in_percent ? 100 : known_or(review->instance->totals.map_size, exp2(ceil(log2(fmax(after.y, 65536)))));
	return (in_percent || text_equal(review->instance->unit, UNIT_EDGES)) && before.y > 0 && before.x > 0 &&
	       after.y > 5 * before.y && after.y > 0.9 * size && (in_percent || after.y > 1000);
}

static void check_steps(const InstanceReview *review)
{
	Arena *arena = &review->assembly->arena;
	const Series coverage = review->coverage;
	Point high = series_point(coverage, 0), fallen = {NAN, NAN}, fallen_from = fallen;
	for (size_t i = 1; i < coverage.count; i++) {
		Point point = series_point(coverage, i);
		if (point.y > 5 * high.y && review->rows->origin == ORIGIN_FUZZER &&
		    is_flood(review, series_point(coverage, i - 1), point))
			report(review, SEVERITY_WARNING,
			       arena_printf(arena, "the map floods at %s, from %s to %s %s; the target may have written over it",
			                    number_duration(arena, point.x), number_round(arena, series_point(coverage, i - 1).y),
			                    number_round(arena, point.y), review->instance->unit));
		if (point.y < high.y && !known(fallen.x)) {
			fallen = point;
			fallen_from = high;
		}
		high = point.y > high.y ? point : high;
	}
	if (known(fallen.x) && !review->instance->resumed && review->rows->origin == ORIGIN_FUZZER)
		VEC_PUSH(arena, review->instance->irregularities,
		         arena_printf(arena, "its count falls from %s to %s at %s", number_round(arena, fallen_from.y),
		                      number_round(arena, fallen.y), number_duration(arena, fallen.x)));
}

void reconcile_rows(Assembly *assembly, Instance *instance, const Placement *rows)
{
	InstanceReview review = {assembly, instance, rows, instance->curve[QUANTITY_COVERAGE].series};
	if (!review.coverage.count)
		return;
	check_start(&review);
	check_totals(&review);
	check_steps(&review);
	complete_cut_rows(&review);
}
