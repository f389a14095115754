#include "core/tables/check_list.h"

#include "core/analysis/checks.h"
#include "core/analysis/flags.h"
#include "core/present/arrange.h"

static const char input_check[] = "input";

typedef struct Status {
	const char *name;
	Tone tone;
	int place;
} Status;

static const Status statuses[] = {[CHECK_WARN] = {"warn", TONE_WARNING, 0},
                                  [CHECK_UNKNOWN] = {"unknown", TONE_QUIET, 2},
                                  [CHECK_PASS] = {"pass", TONE_GOOD, 3}};
static const Status note = {"note", TONE_PLAIN, 1};

static Row *add_row(Table *table, const char *target, Status status, const char *detail)
{
	Row *row = table_add_row(table, target, NULL);
	row->rank = status.place;
	row->needs_a_look = !status.place;
	put_text(table, "status", status.name)->tone = status.tone;
	put_text(table, "detail", detail);
	return row;
}

static Status notice_status(const Notice *notice)
{
	return notice->severity >= SEVERITY_WARNING ? statuses[CHECK_WARN] : note;
}

static void name_row(Table *table, const char *name, const char *where)
{
	VEC_LAST(table->rows).bug = name;
	put_text(table, "check", name);
	put_text(table, "where", where);
}

static void add_input(Table *table, const Analysis *analysis)
{
	NoticeList notices = analysis_notices(table->arena, analysis);
	const Notice *worst = notices.at;
	size_t warnings = 0;
	VEC_EACH (notice, notices) {
		worst = notice->severity > worst->severity ? notice : worst;
		warnings += notice->severity >= SEVERITY_WARNING;
	}
	if (!notices.count)
		return;
	size_t count = warnings ? warnings : notices.count;
	const char *words = arena_printf(table->arena, "%zu %s%s", count, warnings ? "warning" : "note", plural(count));
	add_row(table, NULL, notice_status(worst), worst->text)->detail =
	    arena_printf(table->arena, "%s about the input. Enter shows all that was noticed.", words);
	name_row(table, input_check, words);
}

/* The row tells of the targets with the worst status, by the first of them. */
static void add_check(Table *table, const Analysis *analysis, const Check *check)
{
	Arena *arena = table->arena;
	Finding worst = {CHECK_PASS};
	NameList targets = {0};
	bool alike = true;
	VEC_EACH (scope, analysis->scopes) {
		Finding finding = check->run(arena, analysis, scope);
		if (!targets.count || statuses[finding.status].place < statuses[worst.status].place) {
			worst = finding;
			targets.count = 0;
			alike = true;
		}
		if (finding.status != worst.status)
			continue;
		VEC_PUSH(arena, targets, scope->target);
		alike &= text_equal(finding.detail, worst.detail);
	}
	if (!targets.count)
		return;
	size_t all = analysis->scopes.count;
	const char *detail = alike && (targets.count > 1 || all == 1)
	                         ? worst.detail
	                         : arena_printf(arena, "%s: %s", targets.at[0], worst.detail);
	Row *row = add_row(table, NULL, statuses[worst.status], detail);
	row->detail = row->needs_a_look ? arena_printf(arena, "%s warns on %s. Enter shows each target.", check->name,
	                                               names_in_words(arena, targets, 8))
	                                : arena_printf(arena, "%s: %s.", check->name, detail);
	if (all == 1)
		name_row(table, check->name, "");
	else
		name_row(table, check->name, arena_printf(arena, "%zu of %zu", targets.count, all));
}

static void put_worst_first(Table *table)
{
	RowKey *keys = ARENA_NEW(table->arena, RowKey, table->rows.count);
	for (size_t i = 0; i < table->rows.count; i++)
		keys[i] = (RowKey){table->rows.at[i].rank, "", i, 1};
	table_sort_by_keys(table, keys);
	NameList counts = {0};
	for (size_t first = 0, end = 0; first < table->rows.count; first = end) {
		while (end < table->rows.count && table->rows.at[end].rank == table->rows.at[first].rank)
			end++;
		VEC_PUSH(table->arena, counts,
		         arena_printf(table->arena, "%zu %s", end - first,
		                      row_entry(table, &table->rows.at[first], "status")->text));
	}
	table->brief = names_join(table->arena, counts, " · ");
}

void build_check_list(Table *table, Analysis *analysis)
{
	static const Column columns[] = {
	    {"check", "check", COLUMN_NAME, ESSENTIAL},
	    {"status", "status", COLUMN_NAME, ESSENTIAL},
	    {"where", "on", COLUMN_NAME, IMPORTANT},
	    {"detail", "detail", COLUMN_TEXT, ESSENTIAL},
	};
	analysis_flag(analysis);
	TABLE_COLUMNS(table, columns);
	add_input(table, analysis);
	EACH (check, checks, check_count)
		add_check(table, analysis, check);
	put_worst_first(table);
}

void build_check_details(Table *table, Analysis *analysis, const char *name)
{
	static const Column columns[] = {
	    {"target", "target", COLUMN_NAME, ESSENTIAL},
	    {"status", "status", COLUMN_NAME, ESSENTIAL},
	    {"detail", "detail", COLUMN_TEXT, ESSENTIAL},
	};
	analysis_flag(analysis);
	TABLE_COLUMNS(table, columns);
	table->name = arena_string(table->arena, name);
	NoticeList notices = text_equal(name, input_check) ? analysis_notices(table->arena, analysis) : (NoticeList){0};
	VEC_EACH (notice, notices)
		add_row(table, NULL, notice_status(notice), notice->text);
	EACH (check, checks, check_count) {
		if (!text_equal(check->name, name))
			continue;
		VEC_EACH (scope, analysis->scopes) {
			Finding finding = check->run(table->arena, analysis, scope);
			add_row(table, scope->target, statuses[finding.status], finding.detail);
		}
	}
	put_worst_first(table);
	/* These are the details, so all are shown whole. */
	VEC_EACH (row, table->rows)
		row->needs_a_look = true;
}
