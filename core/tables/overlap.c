/* For each pair of configs, the edges that one covers and the other does not. */
#include "core/analysis/ranking.h"
#include "core/analysis/unions.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"baseline", "baseline", COLUMN_NAME, ESSENTIAL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"n_baseline", "base", COLUMN_NUMBER, USEFUL, "n"},
    {"n_config", "new", COLUMN_NUMBER, USEFUL, "n"},
    {"both", "both", COLUMN_NUMBER, ESSENTIAL},
    {"only_baseline", "base", COLUMN_NUMBER, ESSENTIAL, "only"},
    {"only_config", "new", COLUMN_NUMBER, ESSENTIAL, "only"},
};

typedef struct EdgeShares {
	size_t compared, each_adds, unknown;
	bool unequal;
} EdgeShares;

static size_t included_count(const Cell *cell)
{
	size_t count = 0;
	EACH (member, cell->members, cell->count)
		count += member_included(member);
	return count;
}

static void add_row(Table *table, const Cell *baseline, const Cell *config, EdgeShares *tally)
{
	Overlap overlap = cells_overlap(baseline, config);
	const char *target = config->scope->target;
	table_add_row(table, target, config->config)->detail =
	    known(overlap.both)
	        ? arena_printf(table->arena, "On %s, %s covers %.0f edges that %s does not, and lacks %.0f of its edges.",
	                       target, config->config, overlap.only_second, baseline->config, overlap.only_first)
	        : arena_printf(table->arena, "On %s, the edges of %s and %s cannot be matched.", target, config->config,
	                       baseline->config);
	put_text(table, "baseline", baseline->config);
	put_count(table, "n_baseline", included_count(baseline));
	put_count(table, "n_config", included_count(config));
	put_number(table, "both", overlap.both);
	put_number(table, "only_baseline", overlap.only_first);
	put_number(table, "only_config", overlap.only_second);
	++*(known(overlap.both) ? &tally->compared : &tally->unknown);
	tally->each_adds += overlap.only_first > 0 && overlap.only_second > 0;
	tally->unequal |= known(overlap.both) && included_count(baseline) != included_count(config);
}

bool build_overlap(Table *table, Analysis *analysis, Error *error)
{
	if (analysis->baseline && analysis->configs.count > MOST_CONFIGS_RANKED)
		return error_set(error, "the overlap takes up to %d configs; choose some with --configs or --compare",
		                 MOST_CONFIGS_RANKED);
	TABLE_COLUMNS(table, columns);
	PairList pairs = all_pairs(table->arena, analysis);
	EdgeShares tally = {0};
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (pair, pairs) {
			const Cell *baseline = scope_cell(scope, pair->baseline), *config = scope_cell(scope, pair->config);
			if (baseline && config)
				add_row(table, baseline, config, &tally);
		}
	if (!tally.compared)
		return error_set(error,
		                 "an overlap needs the fuzz_bitmap of every included trial of two configs, all from one build");
	table_add_finding(table, "In %zu of %zu pairs, each config covers edges that the other does not.", tally.each_adds,
	                  tally.compared);
	if (tally.unknown)
		table_add_note(table, "%zu pair%s cannot be matched, since a trial has no bitmap or the builds differ.",
		               tally.unknown, plural(tally.unknown));
	if (tally.unequal)
		table_add_note(table, "Some pairs have unequal numbers of trials, which favours the side with more.");
	table->brief = "edges that only one config of a pair covers, from the bitmaps";
	table->method = "The edges that some whole trial of both configs reached, or of only one of them, by the fuzzers' "
	                "own bitmaps. Nothing is tested.";
	return true;
}
