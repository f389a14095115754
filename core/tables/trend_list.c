#include "core/tables/trend_list.h"

#include "core/analysis/comparison.h"
#include "core/present/method.h"
#include "core/present/trend_words.h"

static const Column columns[] = {
    {"name", " ", COLUMN_NAME, ESSENTIAL},
    {"level", "now", COLUMN_NUMBER, USEFUL},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
    {"verdict", "verdict", COLUMN_VERDICT, IMPORTANT},
    {"course", "", COLUMN_SPARK},
    {"before", "", COLUMN_TEXT},
    {"after", "", COLUMN_TEXT},
    {"oldest", "", COLUMN_TEXT},
    {"newest", "", COLUMN_TEXT},
};

Course row_course(const Table *table, const Row *row)
{
	const Entry *entry = row_entry(table, row, "course");
	return (Course){(size_t)entry->number, entry->spark};
}

/* Returns its course, which is still unknown throughout. */
static double *add_row(Table *table, const Trend *trend, const char *target, const char *name)
{
	size_t versions = trend->values.versions;
	Row *row = table_add_row(table, target, NULL);
	row->section = target ? "Targets, and their change since the first stretch" : "Changes";
	row->rank = target != NULL;
	put_text(table, "name", name);
	double *course = put_count(table, "course", versions)->spark = ARENA_NEW(table->arena, double, versions);
	EACH (value, course, versions)
		*value = NAN;
	put_text(table, "oldest", NULL)->shown = arena_string(table->arena, trend_version_name(table->arena, trend, 0));
	put_text(table, "newest", NULL)->shown =
	    arena_string(table->arena, trend_version_name(table->arena, trend, versions - 1));
	return course;
}

static void put_side(Table *table, const Trend *trend, const char *key, Stretch stretch)
{
	NameList names = {trend->order.names.at + stretch.from, stretch.to - stretch.from};
	Entry *entry = put_count(table, key, stretch.from);
	entry->text = names_as_typed(table->arena, names);
	entry->shown = arena_string(table->arena, trend_stretch_words(table->arena, trend, stretch));
}

static void add_change(Table *table, const Trend *trend, const TrendChange *change)
{
	const TrendStep *step = &change->step;
	double *course = add_row(table, trend, NULL, trend_version_name(table->arena, trend, step->after.from));
	for (size_t version = change->earliest; version <= change->latest; version++)
		course[version] = SIGN_MAY_LIE_HERE;
	course[step->after.from] = SIGN_CHANGE;
	put_claim(table, &step->claim)->mark = step->claim.caveats ? "*" : NULL;
	row_entry(table, &VEC_LAST(table->rows), "change_pct")->tone = verdict_tone(step->claim.verdict);
	VEC_LAST(table->rows).detail = trend_change_sentence(table->arena, trend, change);
	put_side(table, trend, "before", step->before);
	put_side(table, trend, "after", step->after);
}

static void add_machines(Table *table, const Trend *trend)
{
	NameList versions = {0};
	double *course = NULL;
	for (size_t version = 0; version < trend->values.versions; version++) {
		if (!(trend_circumstances_at(trend, version) & BIT(CAVEAT_OTHER_MACHINE)))
			continue;
		if (!course)
			course = add_row(table, trend, NULL, "machine");
		course[version] = SIGN_MACHINE;
		VEC_PUSH(table->arena, versions, trend_version_name(table->arena, trend, version));
	}
	if (course)
		VEC_LAST(table->rows).detail =
		    arena_printf(table->arena, "The machine changed at %s.", names_in_words(table->arena, versions, 8));
}

/* The whole height is a tenth of the level at least, so that noise on a steady target does not look like a change. */
static void scale_course(double *course, size_t count)
{
	Extent range = no_extent();
	EACH (value, course, count)
		extent_add(&range, *value);
	double middle = (range.low + range.high) / 2, height = fmax(range.high - range.low, fmax(fabs(middle) / 10, 1e-9));
	EACH (value, course, count)
		*value = 0.5 + (*value - middle) / height;
}

static const char *level_words(Arena *arena, const Trend *trend, double level)
{
	return metrics[trend->metric].is_time ? number_duration(arena, level) : number_round(arena, level);
}

static void add_target(Table *table, const Trend *trend, size_t target)
{
	Arena *arena = table->arena;
	const char *name = trend->analysis->scopes.at[target].target;
	double *course = add_row(table, trend, name, name);
	for (size_t version = 0; version < trend->values.versions; version++)
		course[version] = trend_center(trend, target, (Stretch){version, version + 1});
	scale_course(course, trend->values.versions);
	NameList levels = {0};
	double first = NAN, level = NAN;
	for (size_t i = 0; i <= trend->changes.count; i++) {
		level = trend_center(trend, target, trend_stretch(trend, i));
		first = i ? first : level;
		VEC_PUSH(arena, levels,
		         arena_printf(arena, "%s in %s", known(level) ? level_words(arena, trend, level) : "unknown",
		                      trend_stretch_words(arena, trend, trend_stretch(trend, i))));
	}
	put_value(table, "level", trend->metric, level);
	if (trend->changes.count)
		put_number(table, "change_pct", 100 * (level / first - 1))->tone = TONE_QUIET;
	VEC_LAST(table->rows).detail = arena_printf(
	    arena, "On %s, %s: %s.", name, metric_title(arena, trend->metric, trend->analysis->scopes.at[target].unit),
	    names_join(arena, levels, ", "));
}

bool build_trend_list(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	const Trend *trend =
	    analysis_check_metrics(analysis, error) ? trend_analyse(arena, analysis, analysis->metrics.at[0], error) : NULL;
	if (!trend)
		return false;
	TABLE_COLUMNS(table, columns);
	VEC_EACH (change, trend->changes)
		add_change(table, trend, change);
	add_machines(table, trend);
	for (size_t target = 0; target < trend->values.targets; target++)
		add_target(table, trend, target);
	if (trend->order.is_arbitrary || trend->order.runs_backward)
		table_add_finding(table, "%s", trend_order_sentence(arena, trend));
	table_add_finding(table, "%s", trend_standing_sentence(arena, trend));
	if (trend->blank.count)
		table_add_finding(table, "Nothing is known of %s, where no trial counts.",
		                  names_in_words(arena, trend->blank, 4));
	if (trend->other_unit.count)
		table_add_finding(table, "Not counted, since their unit differs: %s.",
		                  names_in_words(arena, trend->other_unit, 4));
	table->brief =
	    arena_printf(arena, "%s · ordered %s · α %g", words_metrics(arena, analysis, one_metric(trend->metric)),
	                 trend_order_words(trend), trend->alpha);
	return true;
}
