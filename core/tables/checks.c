#include "core/analysis/checks.h"
#include "core/analysis/flags.h"
#include "core/present/method.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"check", "check", COLUMN_LABEL, ESSENTIAL},
    {"target", "target", COLUMN_NAME, ESSENTIAL},
    {"status", "status", COLUMN_NAME, ESSENTIAL},
    {"detail", "detail", COLUMN_TEXT, ESSENTIAL},
};

bool build_checks(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	static const char *const names[] = {"pass", "warn", "unknown"};
	static const Tone tones[] = {TONE_GOOD, TONE_WARNING, TONE_QUIET};
	Arena *arena = table->arena;
	size_t counts[COUNT_OF(names)] = {0};
	NameList warning = {0};
	analysis_flag(analysis);
	TABLE_COLUMNS(table, columns);
	EACH (check, checks, check_count) {

		size_t before = counts[CHECK_WARN];
		VEC_EACH (scope, analysis->scopes) {
			Finding finding = check->run(arena, analysis, scope);
			table_add_row(table, scope->target, NULL)->detail =
			    arena_printf(arena, "%s on %s: %s.", check->name, scope->target, finding.detail);
			put_text(table, "check", check->name);
			put_text(table, "status", names[finding.status])->tone = tones[finding.status];
			put_text(table, "detail", finding.detail);
			counts[finding.status]++;
		}
		if (counts[CHECK_WARN] > before)
			VEC_PUSH(arena, warning, check->name);
	}
	table->brief = arena_printf(arena, "%zu pass · %zu warn · %zu unknown", counts[CHECK_PASS], counts[CHECK_WARN],
	                            counts[CHECK_UNKNOWN]);
	if (warning.count)
		table_add_finding(table, "A reviewer may ask about: %s.", names_join(arena, warning, ", "));
	else
		table_add_finding(table, "No check warns.");
	table->method = arena_printf(
	    arena, "What a reviewer would ask of the comparison %s, answered from the files of the included trials.",
	    words_baseline(arena, analysis));
	return true;
}
