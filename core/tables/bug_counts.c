/* How many bugs each config found where all of them ran, and which it alone found. */
#include "core/analysis/bugs.h"
#include "core/present/method.h"
#include "core/present/name_order.h"
#include "core/tables/report_tables.h"

static const Column columns[] = {
    {"config", "config", COLUMN_NAME, ESSENTIAL},       {"found", "bugs found", COLUMN_NUMBER, ESSENTIAL},
    {"alone", "by it alone", COLUMN_NUMBER, ESSENTIAL}, {"which", "which", COLUMN_LIST, ESSENTIAL},
    {"n", "trials", COLUMN_NUMBER, ESSENTIAL},          {"horizon", "horizon", COLUMN_NAME, ESSENTIAL},
};

typedef struct BugCount {
	size_t found, trials;
	NameList alone;
	Extent horizons;
} BugCount;

typedef struct BugCensus {
	Arena *arena;
	NameList configs, shared, unshared;
	BugCount *counts; /* for each config */
} BugCensus;

/* Whether its trials say anything of the bug. */
static bool has_looked(const BugSide *side)
{
	return side->count || side->cell->members->bugs->only_finders;
}

/* The rows are of one bug. A config has one for each of its baselines. */
static void count_bug(BugCensus *census, const BugRow *rows, size_t count)
{
	NameList finders = {0};
	EACH (row, rows, count)
		if (row->side.found && names_find(finders, row->side.cell->config) < 0)
			VEC_PUSH(census->arena, finders, row->side.cell->config);
	VEC_EACH (finder, finders) {
		BugCount *own = &census->counts[names_find(census->configs, *finder)];
		own->found++;
		if (finders.count == 1)
			VEC_PUSH(census->arena, own->alone, claim_subject(census->arena, &rows->claim));
	}
}

/* The rows are of one target. */
static void count_target(BugCensus *census, const BugRow *rows, size_t count)
{
	const BugSide **sides = ARENA_NEW(census->arena, const BugSide *, census->configs.count);
	size_t present = 0;
	EACH (row, rows, count) {
		const BugSide **side = &sides[names_find(census->configs, row->side.cell->config)];
		if (!has_looked(&row->side))
			continue;
		present += !*side;
		if (!*side || row->side.count > (*side)->count)
			*side = &row->side;
	}
	if (present < census->configs.count) {
		VEC_PUSH(census->arena, census->unshared, rows->scope->target);
		return;
	}
	VEC_PUSH(census->arena, census->shared, rows->scope->target);
	for (size_t i = 0; i < present; i++) {
		census->counts[i].trials += sides[i]->count;
		extent_add(&census->counts[i].horizons, sides[i]->horizon_s);
	}
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && text_equal(rows[end].claim.bug, rows[first].claim.bug))
			end++;
		count_bug(census, rows + first, end - first);
	}
}

static BugCensus census_of(Arena *arena, const Analysis *analysis, const BugReport *report)
{
	BugCensus census = {arena};
	NameList ordered = ordered_configs(arena, analysis);
	VEC_EACH (config, ordered) {
		bool has_row = false;
		VEC_EACH (row, report->rows)
			has_row = has_row || text_equal(row->side.cell->config, *config);
		if (has_row)
			VEC_PUSH(arena, census.configs, *config);
	}
	census.counts = ARENA_NEW(arena, BugCount, census.configs.count);
	EACH (count, census.counts, census.configs.count)
		count->horizons = no_extent();
	const BugRow *rows = report->rows.at;
	for (size_t first = 0, end = 0; first < report->rows.count; first = end) {
		while (end < report->rows.count && rows[end].scope == rows[first].scope)
			end++;
		count_target(&census, rows + first, end - first);
	}
	return census;
}

static bool build_bug_counts(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	BugReport report;
	if (!bugs_analyse(arena, analysis, &report, error))
		return false;
	BugCensus census = census_of(arena, analysis, &report);
	if (!census.shared.count)
		return error_set(error, "no target has bugs on record for every config; --configs chooses fewer");
	TABLE_COLUMNS(table, columns);
	if (!report.labelled)
		table_column(table, "found")->title = "targets crashed";
	for (size_t i = 0; i < census.configs.count; i++) {
		const BugCount *count = &census.counts[i];
		table_add_row(table, NULL, census.configs.at[i]);
		put_count(table, "found", count->found);
		put_count(table, "alone", count->alone.count);
		put_text(table, "which", names_join(arena, count->alone, ";"));
		if (!report.only_finders)
			put_count(table, "n", count->trials);
		put_text(table, "horizon", words_extent(arena, count->horizons, number_duration));
	}
	table->method = arena_printf(
	    arena,
	    "%s in at least one trial, on the %zu target%s that every config ran. A bug counts once for each target. These "
	    "counts are not tested, and more or longer trials find more.",
	    report.labelled ? "The bugs found" : "The targets that crashed", census.shared.count,
	    plural(census.shared.count));
	if (census.unshared.count)
		table_add_note(table, "Not counted, since not every config ran there: %s.",
		               names_in_words(arena, census.unshared, 30));
	return true;
}

/* First crashes on one target would make counts of 0 and 1. */
static bool has_bugs_to_count(const Analysis *analysis)
{
	bool labelled = false, found = false;
	VEC_EACH (member, analysis->members) {
		labelled |= member->bugs->labelled;
		VEC_EACH (event, member->bugs->events)
			found |= isfinite(event->triggered_s);
	}
	return found && analysis->configs.count > 1 && (labelled || analysis->scopes.count > 1);
}

const TableSpec bug_counts_spec = {.name = "bug-counts",
                                   .title = "The bugs that each config found",
                                   .build = build_bug_counts,
                                   .lists_left_out_itself = true,
                                   .names_baseline = true,
                                   .applies = has_bugs_to_count};
