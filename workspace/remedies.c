#include "workspace/remedies.h"

#include "core/model/campaign.h"

enum { MOST_QUESTIONS = 3, MOST_BYTES_READ_AGAIN = 128 << 20 };

typedef struct RemedyTrial {
	Arena arena;
	const Study *study;
	ReadOptions reading;
} RemedyTrial;

/* What the options give, or NULL. Where they lead to a further question, its first answer that works is added. */
static const char *try_options(RemedyTrial *trial, OptionList *options, int questions)
{
	Settings *settings = settings_copy(trial->study->settings);
	bool valid = true;
	VEC_EACH (option, *options)
		valid &= settings_set(settings, option->id, setting_argument(&trial->arena, option), NULL);
	trial->reading.settings = settings;
	Inventory *inventory = valid ? inventory_read(trial->study->sources, &trial->reading, NULL, NULL) : NULL;
	Remedies further = {0};
	Campaign *campaign = inventory ? campaign_import(inventory, settings, false, &further, NULL) : NULL;
	const char *counts = campaign ? campaign_counts(&trial->arena, campaign) : NULL;
	campaign_free(campaign);
	inventory_free(inventory);
	settings_free(settings);
	size_t given = options->count;
	for (size_t i = 0; i < further.list.count && !counts && questions > 1; i++) {
		options->count = given;
		VEC_EACH (option, further.list.at[i].options)
			VEC_PUSH(&trial->arena, *options,
			         (SettingEntry){option->id, arena_string(&trial->arena, option->key),
			                        arena_string(&trial->arena, option->value)});
		counts = try_options(trial, options, questions - 1);
	}
	arena_free(&further.arena);
	return counts;
}

void offer_remedies(const Study *study, RemedyList remedies, ReadOptions reading, Error *error)
{
	bool can_try = names_find(study->sources, "-") < 0 && reading.progress->bytes < MOST_BYTES_READ_AGAIN;
	RemedyTrial trial = {.study = study, .reading = {.progress = reading.progress, .jobs = reading.jobs}};
	Arena *arena = &trial.arena;
	NameList offered = {0};
	VEC_EACH (remedy, remedies) {
		OptionList options = {ARENA_COPY(arena, remedy->options.at, remedy->options.count), remedy->options.count,
		                      remedy->options.count};
		const char *counts = can_try ? try_options(&trial, &options, MOST_QUESTIONS) : NULL,
		           *words = options_words(arena, options);
		if ((can_try && !counts) || names_find(offered, words) >= 0)
			continue;
		VEC_PUSH(arena, offered, words);
		error_add_line(error, "  %s  %s%s%s", words, remedy->effect, counts ? ", and gives " : "",
		               counts ? counts : "");
	}
	if (remedies.count && !offered.count)
		error_add_line(error, "  --column ROLE=NAME says what a column is, and fuzzstat-formats(5) has the roles");
	arena_free(arena);
}
