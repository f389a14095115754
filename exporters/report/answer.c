#include "config.h"

#include "exporters/report/answer.h"

#include "core/present/headline.h"
#include "core/present/sentences.h"
#include "core/tables/report_tables.h"

enum { MOST_NOTICES = 20, MOST_SUBJECTS = 8, MOST_SUBJECTS_BESIDE = 3 };

/* What those caveats mean, and on which of the claims they rest unless that is all.  */
static NameList words_caveats(Arena *arena, unsigned caveats, ClaimList claims)
{
	NameList sentences = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		if (!(caveats & BIT(caveat)))
			continue;
		NameList subjects = {0};
		VEC_EACH (claim, claims)
			if (claim->caveats & BIT(caveat))
				VEC_PUSH(arena, subjects, claim_subject(arena, claim));
		bool names_them = subjects.count && subjects.count < claims.count;
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%s%s%s: %s.", caveat_specs[caveat].name, names_them ? " on " : "",
		                      names_them ? names_in_words(arena, subjects, MOST_SUBJECTS_BESIDE) : "",
		                      caveat_specs[caveat].meaning));
	}
	return sentences;
}

static void add_headline(ReportDraft *draft, Block *list, const char *text, unsigned caveats, ClaimList claims)
{
	if (!text || !map_add(&draft->said, text))
		return;
	VEC_PUSH(draft->arena, list->items, text);
	VEC_PUSH(draft->arena, list->asides, words_caveats(draft->arena, caveats, claims));
}

/* With `only`, those that are among them. */
static void add_overall_headlines(ReportDraft *draft, Block *list, const NameList *only)
{
	Analysis *analysis = draft->analysis;
	OverallList all = analysis_overall(analysis);
	VEC_EACH (overall, all) {
		if (overall->claim.outcome.metric != analysis->metrics.at[0] || !overall->tested.count)
			continue;
		ClaimList claims = {0};
		VEC_EACH (row, overall->tested)
			VEC_PUSH(draft->arena, claims, (*row)->claim);
		const char *text = headline(draft->arena, analysis, overall);
		if (!only || names_find(*only, text) >= 0)
			add_headline(draft, list, text, overall->claim.caveats | overall->common_caveats, claims);
	}
}

/* Of the times to bugs, where the metric is METRIC_COUNT. */
static void add_pair_headlines(ReportDraft *draft, Block *list, ClaimList all, MetricId metric)
{
	Arena *arena = draft->arena;
	for (size_t pair = 0; pair < draft->analysis->pairs.count; pair++) {
		ClaimList claims = {0};
		unsigned caveats = 0;
		bool has_verdict = false;
		VEC_EACH (claim, all)
			if (claim->config && claim->baseline && claim->outcome.pair == pair && claim->verdict != VERDICT_NONE &&
			    (metric == METRIC_COUNT || claim->outcome.metric == metric)) {
				VEC_PUSH(arena, claims, *claim);
				caveats |= claim->caveats;
				has_verdict |= claim->verdict != VERDICT_TOO_FEW;
			}
		if (metric == METRIC_COUNT)
			add_headline(draft, list, bugs_finding(arena, claims), caveats, claims);
		else if (has_verdict)
			add_headline(draft, list, conclusions(arena, draft->analysis, claims).at[0], caveats, claims);
	}
}

static bool leads_with_bugs(const ReportDraft *draft)
{
	return text_equal(draft->lead->stem, "bugs") ||
	       (text_equal(draft->lead->stem, "main") && main_is_of_bugs(draft->analysis));
}

/* The findings of that table that the lead has too, with the caveats of its claims. */
static void add_design_headlines(ReportDraft *draft, Block *list, const char *name)
{
	const Part *part = draft_table(draft, name);
	if (!part)
		return;
	unsigned caveats = 0;
	VEC_EACH (claim, part->data->claims)
		caveats |= claim->outcome.metric == draft->analysis->metrics.at[0] ? claim->caveats : 0;
	VEC_EACH (finding, part->table->findings)
		if (names_find(draft->lead->table->findings, *finding) >= 0) {
			add_headline(draft, list, *finding, caveats, (ClaimList){0});
			caveats = 0;
		}
}

static Block headlines_of(ReportDraft *draft)
{
	const Analysis *analysis = draft->analysis;
	const Part *summary = draft_table(draft, "summary"), *bugs = draft_table(draft, "bugs");
	Block list = {.kind = BLOCK_LIST};
	NameList others = draft->lead->table->findings;
	add_design_headlines(draft, &list, "trend");
	add_design_headlines(draft, &list, "factors");
	add_design_headlines(draft, &list, "best");
	if (list.items.count) {
		add_overall_headlines(draft, &list, &others);
	} else if (leads_with_bugs(draft) && bugs) {
		add_pair_headlines(draft, &list, bugs->data->claims, METRIC_COUNT);
	} else if (analysis->scopes.count > 1 && others.count) {
		add_overall_headlines(draft, &list, NULL);
	} else if (summary) {
		EACH (metric, analysis->metrics.at, analysis->metrics.count)
			add_pair_headlines(draft, &list, summary->data->claims, *metric);
		others = summary->table->findings;
	}
	VEC_EACH (finding, others)
		add_headline(draft, &list, *finding, 0, (ClaimList){0});
	return list;
}

static NameList caveat_subjects(const ReportDraft *draft, Caveat caveat)
{
	Arena *arena = draft->arena;
	NameList subjects = {0};
	ComparisonList rows = analysis_summary(draft->analysis);
	VEC_EACH (row, rows)
		if (row->claim.caveats & BIT(caveat) && row->config.config)
			VEC_PUSH(arena, subjects,
			         arena_printf(arena, "%s on %s (%s%s%s)", row->config.config, row->scope->target,
			                      metric_names[row->reading.metric], caveat == CAVEAT_FRAGILE ? ", without " : "",
			                      caveat == CAVEAT_FRAGILE ? row->claim.fragile_on->trial->id : ""));
	const Part *bugs = draft_table(draft, "bugs");
	if (bugs)
		VEC_EACH (claim, bugs->data->claims)
			if (claim->caveats & BIT(caveat) && claim->baseline)
				VEC_PUSH(arena, subjects,
				         arena_printf(arena, "%s on %s (%s)", claim->config, claim->target, claim->bug));
	return subjects;
}

static const char *caveats_in_brief(const ReportDraft *draft)
{
	Arena *arena = draft->arena;
	NameList parts = {0};
	/* A trend rests on no comparison with a baseline. */
	bool is_of_pairs = !text_equal(draft->lead->stem, "trend");
	for (Caveat caveat = 0; is_of_pairs && caveat < CAVEAT_COUNT; caveat++) {
		size_t count = caveat_subjects(draft, caveat).count;
		if (count)
			VEC_PUSH(arena, parts, arena_printf(arena, "%s (%zu)", caveat_specs[caveat].name, count));
	}
	Buffer text = {0};
	if (parts.count)
		buffer_printf(&text, "Caveats of single comparisons: %s. ", names_join(arena, parts, ", "));
	size_t warnings = notices_count(analysis_notices(arena, draft->analysis), SEVERITY_WARNING);
	if (warnings)
		buffer_printf(&text, "The input gave %zu warning%s. ", warnings, plural(warnings));
	if (text.length)
		buffer_add(&text, "The section Caveats explains them.");
	else
		buffer_add(&text, is_of_pairs ? "No single comparison has a caveat, and the input gave no warning."
		                              : "The input gave no warning.");
	return buffer_finish(&text, arena);
}

void draft_add_answer(ReportDraft *draft)
{
	Document *document = &draft->document;
	document_add_text(document, BLOCK_HEADING, "Conclusion");
	Block list = headlines_of(draft);
	const Part *experiments = draft_table(draft, "experiments");
	/* Neither may pass for the whole answer. */
	if (experiments && experiments->table->findings.count)
		list = (Block){.kind = BLOCK_LIST, .items = draft_unsaid(draft, experiments->table->findings)};
	if (list.items.count)
		document_add(document, list);
	document_add_text(document, BLOCK_PARAGRAPH, caveats_in_brief(draft));
}

void draft_add_caveats(ReportDraft *draft)
{
	Arena *arena = draft->arena;
	NameList sentences = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		NameList subjects = caveat_subjects(draft, caveat);
		if (subjects.count)
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "%s: %s. It applies to %s.", caveat_specs[caveat].name,
			                      caveat_specs[caveat].meaning, names_in_words(arena, subjects, MOST_SUBJECTS)));
	}
	NoticeList notices = analysis_notices(arena, draft->analysis);
	size_t shown = draft->format->holds_all ? notices.count : MIN(notices.count, MOST_NOTICES);
	EACH (notice, notices.at, shown)
		VEC_PUSH(arena, sentences, notice->text);
	if (shown < notices.count)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "sources.csv lists %zu more warnings and notes.", notices.count - shown));
	document_add_text(&draft->document, BLOCK_HEADING, "Caveats");
	draft_add_list(draft, sentences, "caveats, warnings and notes");
	if (!sentences.count)
		document_add_text(&draft->document, BLOCK_PARAGRAPH, "None applies.");
}
