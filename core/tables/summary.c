#include "core/present/code_sentences.h"
#include "core/present/design_words.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

bool build_summary(Table *table, Analysis *analysis, Error *error)
{
	if (!analysis_check_metrics(analysis, error))
		return false;
	ComparisonList rows = analysis_summary(analysis);
	add_summary_columns(table, analysis);
	VEC_EACH (row, rows)
		add_summary_row(table, analysis, row);
	table->findings = design_headlines(table->arena, analysis);
	NameList by_target = conclusions(table->arena, analysis, table->claims);
	VEC_EACH (sentence, by_target)
		table_add_finding(table, "%s", *sentence);
	NameList why = code_sentences(table->arena, analysis, NULL);
	VEC_EACH (sentence, why)
		table_add_finding(table, "%s", *sentence);
	table->method = method_of_comparisons(table->arena, analysis, rows);
	table->brief = brief_of_comparisons(table->arena, analysis, rows, analysis->metrics.at[0]);
	return true;
}
