#include "importers/format/table_roles.h"

#include "importers/format/fields.h"

#define BRANCH_KEYS "branches branches_covered covered_branches branch_coverage branch_cov b_abs"
#define LINE_KEYS "lines lines_covered covered_lines line_coverage line_cov l_abs"
#define BLOCK_KEYS "blocks basic_blocks block_cov block_coverage"
#define FEATURE_KEYS "features ft"
#define PERCENT_KEYS "coverage_pct cov_pct b_per l_per"
#define MAP_KEYS "map_size bitmap_cvg"

/* The earlier a key, the likelier it is meant. */
static const struct {
	const char *option, *keys;
} role_specs[ROLE_COUNT] = {
    [AS_CONFIG] = {"config", "config configuration fuzzer fuzzer_name variant tool treatment approach technique engine "
                             "mode setting strategy arm"},
    [AS_TARGET] = {"target", "target benchmark subject program target_name binary project harness library"},
    [AS_TRIAL] = {"trial", "trial run trial_id run_id trial_no run_no trial_number run_number rep repetition repeat "
                           "replicate round iteration"},
    [AS_EDGES] = {"edges", "edges edges_covered edges_found covered_edges edge_coverage edge_cov edge_count "
                           "coverage_edges final_edges coverage cov final_coverage final " BRANCH_KEYS " " LINE_KEYS
                           " " BLOCK_KEYS " " FEATURE_KEYS " " PERCENT_KEYS " " MAP_KEYS},
    [AS_CORPUS] = {NULL, "corpus corpus_count corpus_size paths_total paths"},
    [AS_CRASHES] = {NULL, "crashes saved_crashes unique_crashes"},
    [AS_BUG_COUNT] = {NULL, "bugs bugs_found bugs_covered unique_bugs"},
    [AS_TIME] = {"time", ""},
    [AS_RATE] = {"execs",
                 "execs execs_per_sec execs_per_s execs_per_second execs_s execs_sec exec_s exec_per_sec throughput"},
    [AS_EXECUTIONS] = {NULL, "executions total_execs execs_done"},
    [AS_SEED] = {"seed", "seed rng_seed random_seed"},
    [AS_MEASUREMENT] = {"measurement", "measurement"},
    [AS_BUG] = {"bug", "bug bug_id cve"},
    [AS_RULE] = {NULL, "curve"},
};

static double unit_named(Span word)
{
	return span_among(word, "s sec secs second seconds")                 ? 1
	       : span_among(word, "ms msec millis millisecond milliseconds") ? 0.001
	       : span_among(word, "m min mins minute minutes")               ? 60
	       : span_among(word, "h hr hrs hour hours")                     ? 3600
	       : span_among(word, "d day days")                              ? 86400
	                                                                     : 0;
}

/* The seconds in a unit of the column; 0 unless its header is made of words for time. */
static double time_unit(Span header, bool named_by_user)
{
	char key[HEADER_KEY_BYTES];
	header_key(header, key);
	double unit_s = 0;
	bool is_time = named_by_user;
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);) {
		unit_s = unit_named(word) > 0 ? unit_named(word) : unit_s;
		is_time |= span_among(word, "time t elapsed timestamp ts tte ttb") ||
		           (unit_named(word) > 0 && word.length > 1 && !span_is(word, "min"));
		if (!named_by_user && unit_named(word) == 0 &&
		    !span_among(word, "time t elapsed timestamp ts tte ttb relative unix in to bug found"))
			return 0;
	}
	return !is_time ? 0 : unit_s > 0 ? unit_s : 1;
}

static int column_named(Cells header, const char *name)
{
	for (size_t i = 0; i < header.count; i++)
		if (span_is(header.at[i], name))
			return (int)i;
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	return cells_find(header, key);
}

static Unit unit_of(Span header)
{
	static const char *const keys[UNIT_COUNT] = {"",           MAP_KEYS,   BRANCH_KEYS, LINE_KEYS,
	                                             FEATURE_KEYS, BLOCK_KEYS, PERCENT_KEYS};
	for (Unit unit = UNIT_EDGES + 1; unit < UNIT_COUNT; unit++)
		if (cells_find((Cells){&header, 1}, keys[unit]) == 0)
			return unit;
	return UNIT_EDGES;
}

static const char *chosen_name(const Settings *settings, ColumnRole role)
{
	return role_specs[role].option ? settings_given(settings, SETTING_COLUMN, role_specs[role].option) : NULL;
}

Roles roles_of(Cells header, const Settings *settings)
{
	Roles roles;
	int *column = roles.column;
	for (ColumnRole role = 0; role < ROLE_COUNT; role++)
		column[role] = chosen_name(settings, role) ? column_named(header, chosen_name(settings, role))
		                                           : cells_find(header, role_specs[role].keys);
	for (size_t i = 0; i < header.count && column[AS_TIME] < 0 && !chosen_name(settings, AS_TIME); i++)
		if (time_unit(header.at[i], false) > 0)
			column[AS_TIME] = (int)i;
	/* A column that the user gave one role has no other. */
	for (ColumnRole chosen = 0; chosen < ROLE_COUNT; chosen++)
		for (ColumnRole role = 0; role < ROLE_COUNT && chosen_name(settings, chosen); role++)
			if (!chosen_name(settings, role) && column[role] == column[chosen])
				column[role] = -1;
	roles.unit = unit_of(cell_at(header, column[AS_EDGES]));
	roles.time_unit_s = time_unit(cell_at(header, column[AS_TIME]), true);
	return roles;
}

bool roles_suffice(const Roles *roles)
{
	const int *column = roles->column;
	bool labelled = column[AS_CONFIG] >= 0 || column[AS_TARGET] >= 0 || column[AS_TRIAL] >= 0 || column[AS_SEED] >= 0,
	     timed = column[AS_TIME] >= 0;
	return (column[AS_EDGES] >= 0 && (labelled || timed)) || (column[AS_BUG] >= 0 && timed) ||
	       (column[AS_CONFIG] >= 0 && column[AS_TRIAL] >= 0 && (column[AS_CRASHES] >= 0 || column[AS_BUG_COUNT] >= 0));
}

bool roles_check(const Roles *roles, Cells header, const Settings *settings, Error *error)
{
	for (ColumnRole role = 0; role < ROLE_COUNT; role++) {
		int column = roles->column[role];
		if (column < 0 && chosen_name(settings, role))
			return error_set(error, "the table has no column '%s', which --column names", chosen_name(settings, role));
		char key[HEADER_KEY_BYTES];
		header_key(cell_at(header, column), key);
		if (column >= 0 && *key &&
		    cells_find((Cells){header.at + column + 1, header.count - (size_t)column - 1}, key) >= 0)
			return error_set(error, "two columns are called '%s', so it is ambiguous which is meant", key);
	}
	return true;
}
