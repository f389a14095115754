/* The ways in which the names in paths and files could be read. */
#include "core/present/reading_words.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"status", "status", COLUMN_NAME, ESSENTIAL},     {"options", "selected by", COLUMN_TEXT, ESSENTIAL},
    {"configs", "configs", COLUMN_NUMBER, ESSENTIAL}, {"targets", "targets", COLUMN_NUMBER, ESSENTIAL},
    {"trials", "trials", COLUMN_NUMBER, ESSENTIAL},   {"score", "score", COLUMN_FIXED, IMPORTANT},
    {"example", "example", COLUMN_TEXT, DATA_ONLY},   {"terms", "terms of the score", COLUMN_TEXT, USEFUL},
    {"roles", "roles", COLUMN_TEXT, DATA_ONLY}};

bool build_readings(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	const Campaign *campaign = analysis->campaign;
	TABLE_COLUMNS(table, columns);
	NameList sentences = reading_sentences(table->arena, campaign);
	VEC_EACH (mapping, campaign->mappings) {
		table_add_row(table, NULL, NULL)->detail =
		    arena_printf(table->arena, "%s. %s", mapping->example, mapping->reasons);
		put_text(table, "status",
		         mapping->in_force   ? "in-force"
		         : mapping->is_rival ? "rival"
		                             : "unlikely")
		    ->tone = mapping->in_force   ? TONE_GOOD
		             : mapping->is_rival ? TONE_WARNING
		                                 : TONE_QUIET;
		put_text(table, "options", mapping_words(table->arena, mapping));
		put_count(table, "configs", mapping->configs);
		put_count(table, "targets", mapping->targets);
		put_count(table, "trials", mapping->trials);
		put_number(table, "score", round(mapping->score * 100) / 100);
		put_text(table, "example", mapping->example);
		put_text(table, "terms", mapping->reasons);
		put_text(table, "roles", mapping->in_force ? names_join(table->arena, sentences, "; ") : "");
	}
	table->brief = campaign->doubtful ? "the reading in force has a rival" : "the reading in force has no rival";
	VEC_EACH (sentence, sentences)
		table_add_finding(table, "%c%s.", **sentence == 't' ? 'T' : **sentence, *sentence + 1);
	table_add_finding(table, "The reading in force has %s.",
	                  campaign->doubtful ? "a rival, so it is a guess" : "no rival");
	table->method = "The likeliest ways to tell config, target and trial, scored by the evidence in the files. A rival "
	                "lies within 3 points of the best, leaving out the term values.";
	return true;
}
