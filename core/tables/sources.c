#include "core/tables/tables.h"

static const Column columns[] = {{"status", "status", COLUMN_LABEL, ESSENTIAL},
                                 {"path", "path", COLUMN_TEXT, ESSENTIAL},
                                 {"detail", "as", COLUMN_TEXT, ESSENTIAL}};

static void add_line(Table *table, const char *status, Tone tone, const char *path, const char *detail)
{
	table_add_row(table, NULL, NULL)->detail =
	    path ? arena_printf(table->arena, "%s: %s", path, detail) : arena_string(table->arena, detail);
	put_text(table, "status", status)->tone = tone;
	put_text(table, "path", path);
	put_text(table, "detail", detail);
}

bool build_sources(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	static const char *const severities[] = {"note", "warning", "damage"};
	const Campaign *campaign = analysis->campaign;
	TABLE_COLUMNS(table, columns);
	NoticeList notices = analysis_notices(table->arena, analysis);
	for (int severity = SEVERITY_DAMAGE; severity >= SEVERITY_NOTE; severity--)
		VEC_EACH (notice, notices)
			if ((int)notice->severity == severity)
				add_line(table, severities[severity], severity ? TONE_WARNING : TONE_PLAIN, NULL, notice->text);
	VEC_EACH (item, campaign->items)
		if (item->role == ROLE_IGNORED)
			add_line(table, "ignored", TONE_QUIET,
			         item->files > 1 ? arena_printf(table->arena, "%s and %zu more", item->file, item->files - 1)
			                         : item->file,
			         item_words(table->arena, item));
	VEC_EACH (line, campaign->skipped)
		add_line(table, "skipped", TONE_QUIET, line->path, line->outcome);
	VEC_EACH (line, campaign->read)
		add_line(table, "read", TONE_GOOD, line->path, line->outcome);
	table->brief = arena_printf(table->arena, "layout %s · %zu files read · %zu skipped", campaign->layout,
	                            campaign->read.count, campaign->skipped.count);
	table_add_finding(table, "Files: %zu read and %zu skipped, in the layout %s.", campaign->read.count,
	                  campaign->skipped.count, campaign->layout);
	table->method = "Every file that was looked at, the trial that it went to, and the sheets, columns and rows that "
	                "are not used. A fuzzer's inputs are listed by their folder.";
	return true;
}
