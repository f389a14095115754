/* The summary as plain text: a line for each config, and no row that only repeats another. */
#include "core/present/code_sentences.h"
#include "core/present/design_words.h"
#include "core/present/headline.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/tables.h"

static Gist gist_of(Arena *arena, const char *sentence)
{
	Gist gist = {0};
	VEC_PUSH(arena, gist.forms, arena_span(arena, sentence, strlen(sentence) - text_ends(sentence, ".")));
	return gist;
}

/* Where there is one target, or no test. */
static Gist gist_of_rows(const Table *table, const Analysis *analysis, size_t pair)
{
	Arena *arena = table->arena;
	ClaimList claims = {0};
	VEC_EACH (claim, table->claims)
		if (claim->config && claim->outcome.pair == pair && claim->outcome.metric == analysis->metrics.at[0])
			VEC_PUSH(arena, claims, *claim);
	if (!claims.count)
		return (Gist){0};
	Gist gist = gist_of(arena, conclusions(arena, analysis, claims).at[0]);
	const Claim *first = claims.at;
	const char *change = number_change(arena, first->change_pct);
	if (claims.count > 1 || first->verdict > VERDICT_NO_EVIDENCE) {
		VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s has no test against %s", first->config, first->baseline));
		return gist;
	}
	gist.caveats = first->caveats;
	VEC_PUSH(arena, gist.forms,
	         arena_printf(arena, "%s %s %s%s%s", first->config, words_relation(first), first->baseline,
	                      *change ? ": " : "", change));
	return gist;
}

static void add_gists(Table *table, Analysis *analysis)
{
	Arena *arena = table->arena;
	bool compares_configs;
	NameList findings = design_findings(arena, analysis, &compares_configs);
	VEC_EACH (sentence, findings)
		VEC_PUSH(arena, table->gists, gist_of(arena, *sentence));
	const Overall **overalls = ARENA_NEW(arena, const Overall *, analysis->pairs.count);
	OverallList all = analysis->scopes.count > 1 ? analysis_overall(analysis) : (OverallList){0};
	VEC_EACH (overall, all)
		if (overall->claim.outcome.metric == analysis->metrics.at[0] && overall->tested.count)
			overalls[overall->claim.outcome.pair] = overall;
	for (size_t i = 0; compares_configs && i < analysis->pairs.count; i++) {
		Gist gist = overalls[i] ? headline_gist(arena, analysis, overalls[i]) : gist_of_rows(table, analysis, i);
		if (gist.forms.count)
			VEC_PUSH(arena, table->gists, gist);
	}
}

static const char *cell_of(Arena *arena, const Row *row)
{
	return arena_printf(arena, "%zu %s", row->claim->outcome.pair, row->target);
}

/* A further metric disagrees where it finds what the first does not, or where the first has no row. */
static void drop_agreeing_rows(Table *table, Analysis *analysis)
{
	Arena *arena = table->arena;
	MetricId first = analysis->metrics.at[0];
	Map leads = {0};
	VEC_EACH (row, table->rows)
		if (row->metric == first && row->claim)
			map_put(&leads, cell_of(arena, row), ARENA_COPY(arena, row->claim, 1));
	size_t kept = 0;
	bool is_shown[METRIC_COUNT] = {false}, is_cut[METRIC_COUNT] = {false};
	VEC_EACH (row, table->rows) {
		const Claim *lead = row->claim ? map_get(&leads, cell_of(arena, row)) : NULL;
		bool stays = row->metric == first ||
		             (row->claim &&
		              (!lead || (verdict_significant(row->claim->verdict) && row->claim->verdict != lead->verdict)));
		(stays ? is_shown : is_cut)[row->metric] = true;
		if (stays)
			table->rows.at[kept++] = *row;
	}
	table->rows.count = kept;
	map_free(&leads);
	MetricList shown = {0};
	EACH (metric, analysis->metrics.at, analysis->metrics.count) {
		const char *name = metric_names[*metric];
		if (is_shown[*metric])
			shown.at[shown.count++] = *metric;
		if (is_cut[*metric])
			table_add_note(table,
			               is_shown[*metric]
			                   ? "%s is shown where it finds what %s does not; --metric %s shows all of it."
			                   : "%s finds nothing that %s does not; --metric %s shows it.",
			               name, metric_names[first], name);
	}
	if (shown.count == 1)
		table_column(table, "metric")->priority = DATA_ONLY;
	table->method = method_of_metrics(arena, analysis, analysis_summary(analysis), shown);
}

void glance_at_summary(Table *table, Analysis *analysis, bool keeps_rows)
{
	table->is_glance = true;
	add_gists(table, analysis);
	NameList why = code_sentences(table->arena, analysis, NULL);
	VEC_EACH (sentence, why)
		table_add_note(table, "%s", *sentence);
	if (!keeps_rows && !metrics_asked_for(analysis->settings) && analysis->metrics.count > 1)
		drop_agreeing_rows(table, analysis);
	VEC_EACH (column, table->columns)
		if (column->priority != DATA_ONLY && text_among(column->key, "iqr_baseline iqr_config"))
			column->priority = OPTIONAL;
		else if (column->priority == ESSENTIAL && (column->heading || text_equal(column->key, "a12")))
			column->priority = IMPORTANT;
}
