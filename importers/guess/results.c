#include "importers/guess/results.h"

#include "core/assemble/timeline.h"
#include "core/stats/describe.h"
#include "importers/grid/fields.h"
#include "importers/guess/meaning.h"

#include <stdlib.h>

/* The number of leading parts that all homes share, short of any home's last. */
static size_t shared_parts(HomeList homes)
{
	size_t shared = SIZE_MAX;
	const Home *first = homes.at[0];
	VEC_EACH (home, homes) {
		size_t count = 0;
		while (count < shared && (*home)->outer + count + 1 < (*home)->parts.count &&
		       first->outer + count < first->parts.count &&
		       text_equal((*home)->parts.at[(*home)->outer + count], first->parts.at[first->outer + count]))
			count++;
		shared = count;
	}
	return shared;
}

/* A file that names its own trials is shown itself. */
static const char *shown_path(Arena *arena, const Find *find, size_t shared)
{
	const Home *home = find->home;
	const InputFile *file = find->resident->file;
	if (is_table_kind(file->kind) && find->record->keys.count) {
		const char *inner = file->path + MIN(strlen(file->source), strlen(file->path));
		return *inner == '/' ? inner + 1 : path_base(file->path);
	}
	size_t skipped = MIN(home->outer + shared, home->parts.count - 1), count = home->parts.count - skipped;
	return names_join(arena, (NameList){home->parts.at + skipped, count, count}, "/");
}

/* The record of the nearest captainrc or settings at or above the file. */
static const Record *sidecar_of(const Map *sidecars, const char *path)
{
	for (size_t length = strlen(path); length-- > 0;) {
		const InputFile *const *file = path[length] == '/' ? map_find(sidecars, (Span){path, length}) : NULL;
		if (file)
			return (*file)->records;
	}
	return NULL;
}

/* What the names of all such files say that they count, as throughput.csv does. */
static Unit unit_of_plain_numbers(Arena *arena, HomeList homes)
{
	const char *common = NULL;
	VEC_EACH (home, homes) {
		const InputFile *file = (*home)->files.at->file;
		if (!file->record_count || file->records->unit || !is_table_kind(file->kind) || file->records->bugs)
			continue;
		const char *word = "value";
		char key[HEADER_KEY_BYTES];
		header_key(span_of(path_base(file->path)), key);
		for (Span rest = span_of(key), part; span_next(&rest, '_', &part);)
			word = !word_among(part, WORDS_MEASUREMENT) ? word
			       : span_is(part, "cov")               ? "coverage"
			                                            : arena_span(arena, part.at, part.length);
		common = !common || text_equal(common, word) ? word : "value";
	}
	return common ? common : "value";
}

/* Curves without a name for their number, among curves that all have the same, are taken to count that too. */
static Unit unit_of_fellow_curves(Reading *reading, HomeList homes)
{
	Unit common = NULL;
	NameList unnamed = {0};
	VEC_EACH (home, homes) {
		const InputFile *file = (*home)->files.at->file;
		if (!file->record_count || file->kind != KIND_TABLE || !file->records->timeline)
			return NULL;
		Unit unit = file->records->unit;
		if (unit && (*unit == '%' || (common && !text_equal(common, unit))))
			return NULL;
		if (unit)
			common = unit;
		else
			VEC_PUSH(reading->arena, unnamed, file->path);
	}
	if (common && unnamed.count)
		notice_add(reading->arena, &reading->notices, SEVERITY_WARNING,
		           "nothing says what is counted in %zu file%s, such as %s; it is taken to be %s, as in the others",
		           unnamed.count, plural(unnamed.count), unnamed.at[0], common);
	return common;
}

static void choose_unit(SeriesReading *series, Unit plain_unit)
{
	const char *measurement = series->labels->name[ROLE_MEASUREMENT];
	series->unit = series->record->unit;
	series->preference = series->record->preference;
	if (measurement) {
		Meaning meaning = meaning_of(measurement);
		bool covers = meaning.role == ROLE_COVERAGE && meaning.unit;
		series->preference = covers && (text_equal(meaning.unit, UNIT_EDGES) || text_equal(meaning.unit, UNIT_BRANCHES))
		                         ? PREFER_FIRST
		                         : PREFER_NONE;
		if (!series->unit || (text_equal(series->unit, UNIT_EDGES) && (covers || meaning.role != ROLE_NONE)))
			series->unit = covers ? meaning.unit : measurement;
	}
	if (!series->unit && known(record_final(series->record)))
		series->unit = plain_unit;
}

static void note_unknown_units(Reading *reading)
{
	NameList unknown = {0};
	Map seen = {0};
	VEC_EACH (series, reading->series)
		if (series->unit && !series->record->measurement && !series->labels->name[ROLE_MEASUREMENT] &&
		    is_table_kind(series->file->kind) && map_add(&seen, series->unit) && series->unit[0] != '%' &&
		    !meaning_of(series->unit).unit)
			VEC_PUSH(reading->arena, unknown, series->unit);
	map_free(&seen);
	if (unknown.count)
		notice_add(reading->arena, &reading->notices, SEVERITY_NOTE,
		           "nothing says that the number '%s' is coverage; more of it is taken to be better",
		           names_in_words(reading->arena, unknown, 4));
}

static double last_row_s(const SeriesReading *series)
{
	return timeline_settle(series->record->timeline, NULL)->end_s;
}

static bool may_end_unseen(const SeriesReading *series)
{
	return series->record->timeline && series->record->timeline->spacing != SPACING_STATED;
}

/* A script that writes a row only when it finds something writes none at the end. Its rows are uneven, and its trials
 * share no last time. One that stopped within moments of its start has died all the same. */
static void find_unseen_ends(Reading *reading)
{
	NumberList ends = {0};
	size_t uneven = 0, at_usual_end = 0;
	VEC_EACH (series, reading->series)
		if (may_end_unseen(series)) {
			VEC_PUSH(NULL, ends, last_row_s(series));
			uneven += series->record->timeline->spacing == SPACING_UNEVEN;
		}
	double usual_s = median_of(ends.at, ends.count);
	VEC_EACH (end_s, ends)
		at_usual_end += fabs(*end_s - usual_s) <= 0.002 * usual_s;
	if (2 * uneven > ends.count && 2 * at_usual_end <= ends.count + 1 && ends.count > 1)
		VEC_EACH (series, reading->series)
			series->ends_unseen = may_end_unseen(series) && last_row_s(series) > fmin(0.001 * usual_s, 60);
	free(ends.at);
}

void propose_results(Reading *reading, HomeList homes, SeriesGroups groups, FileList files)
{
	Arena *arena = reading->arena;
	size_t shared = homes.count ? shared_parts(homes) : 0;
	Unit plain_unit = unit_of_plain_numbers(arena, homes),
	     fellows = text_equal(plain_unit, "value") ? unit_of_fellow_curves(reading, homes) : NULL;
	Map sidecars = {0};
	VEC_EACH (file, files)
		if ((*file)->kind == KIND_SIDECAR && (*file)->record_count) {
			map_put(&sidecars, path_folder(arena, (*file)->path), file);
			VEC_PUSH(arena, reading->described_by, (FileOutcome){(*file)->path, "the length of Magma's runs"});
		}
	SeriesReading series = {0};
	VEC_EACH (group, groups)
		VEC_EACH (find, (*group)->finds) {
			const InputFile *file = find->resident->file;
			if (file != series.file)
				series = (SeriesReading){
				    file, .sidecar = file->format == &magma_json_format ? sidecar_of(&sidecars, file->path) : NULL,
				    .home = find->home->path, .instance = find->resident->instance,
				    .path = shown_path(arena, find, shared)};
			series.record = find->record;
			series.labels = find->labels;
			choose_unit(&series, fellows ? fellows : plain_unit);
			VEC_PUSH(NULL, reading->series, series);
		}
	map_free(&sidecars);
	note_unknown_units(reading);
	find_unseen_ends(reading);
}
