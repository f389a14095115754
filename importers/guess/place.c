#include "importers/guess/place.h"

#include "importers/grid/fields.h"
#include "importers/guess/hints.h"
#include "importers/guess/vocabulary.h"

#include <stdio.h>
#include <time.h>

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

/* AFL names its process; of other fuzzers we know only that their file was written just now. */
static bool is_running(const InputFile *file, bool watching)
{
	const Totals *totals = file->record_count ? file->records->totals : NULL;
	double idle_s = (double)time(NULL) - file->changed_unix_s;
	if (!file->disk_path || file->kind > KIND_TRIAL)
		return false;
	if (!totals || !known(totals->process_id))
		return watching && file->kind == KIND_TRIAL && idle_s < 120 && !(totals && known(totals->duration_s));
	char path[64], name[256] = "";
	snprintf(path, sizeof path, "/proc/%.0f/cmdline", totals->process_id);
	FILE *process = (double)time(NULL) - totals->update_unix_s < 3600 ? fopen(path, "re") : NULL;
	if (!process)
		return false;
	bool is_fuzzer = fgets(name, sizeof name, process) && (strcasestr(name, "fuzz") || strcasestr(name, "afl")) &&
	                 !strstr(path_base(name), "fuzzstat");
	fclose(process);
	return is_fuzzer;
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

/* A note that several files have, but for their names and line numbers. */
typedef struct Remark {
	size_t files, place; /* among the campaign's notices, of the last that is shown */
	const char *shown;
} Remark;

enum { MOST_REMARKS_SHOWN = 3 };

typedef struct Placing {
	Campaign *campaign;
	PlacementList placements;
	Map sidecars, sources, units, remarks;
	size_t shared;
	bool watching;
	Unit plain_unit; /* of numbers that their files do not name */
	NameList unknown_units;
	Placement of_file; /* what all records of the file in hand have in common */
	const Record *sidecar;
} Placing;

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
			word = !hints_at(part, HINT_MEASUREMENT) ? word
			       : span_is(part, "cov")            ? "coverage"
			                                         : arena_span(arena, part.at, part.length);
		common = !common || text_equal(common, word) ? word : "value";
	}
	return common ? common : "value";
}

/* Curves without a name for their number, among curves that all have the same, are taken to count that too. */
static Unit unit_of_fellow_curves(Campaign *campaign, HomeList homes)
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
			VEC_PUSH(&campaign->arena, unnamed, file->path);
	}
	if (common && unnamed.count)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
		           "nothing says what is counted in %zu file%s, such as %s; it is taken to be %s, as in the others",
		           unnamed.count, plural(unnamed.count), unnamed.at[0], common);
	return common;
}

static void add_notice(Placing *placing, const InputFile *file, Notice notice)
{
	Campaign *campaign = placing->campaign;
	if (notice.severity == SEVERITY_NOTE && text_starts(notice.text, file->path)) {
		const char *cause = notice.text + strlen(file->path);
		MapEntry *entry = map_entry(&placing->remarks, span_of(cause + strspn(cause, ":0123456789")));
		Remark *remark = entry->value = entry->value ? entry->value : ARENA_NEW(&campaign->arena, Remark, 1);
		if (++remark->files > MOST_REMARKS_SHOWN) {
			size_t more = remark->files - MOST_REMARKS_SHOWN;
			campaign->notices.at[remark->place].text =
			    arena_printf(&campaign->arena, "%s; likewise in %zu more file%s", remark->shown, more, plural(more));
			return;
		}
		remark->place = campaign->notices.count;
		remark->shown = notice.text;
	}
	VEC_PUSH(&campaign->arena, campaign->notices, notice);
}

static void begin_file(Placing *placing, const Find *find)
{
	Arena *arena = &placing->campaign->arena;
	const InputFile *file = find->resident->file;
	MapEntry *source = map_entry(&placing->sources, span_of(file->source));
	if (!source->value)
		source->value = arena_copy(&placing->sources.keys, &(int){(int)placing->sources.count}, 1, sizeof(int));
	Origin origin = file->kind == KIND_TABLE     ? ORIGIN_TABLE
	                : file->kind == KIND_RESULTS ? ORIGIN_RESULTS
	                                             : ORIGIN_FUZZER;
	placing->of_file = (Placement){.instance = find->resident->instance,
	                               .home = origin == ORIGIN_FUZZER ? find->home->path : file->path,
	                               .path = shown_path(arena, find, placing->shared),
	                               .file = file->path,
	                               .disk_path = file->disk_path,
	                               .format = file->producer,
	                               .origin = origin,
	                               .source = *(const int *)source->value,
	                               .file_fingerprint = file_fingerprint(file),
	                               .running = is_running(file, placing->watching)};
	placing->sidecar = file->format == &magma_json_format ? sidecar_of(&placing->sidecars, file->path) : NULL;
	const char *const *name = find->labels->name;
	const char *outcome =
	    origin != ORIGIN_FUZZER
	        ? arena_printf(arena, "%s, %zu record%s", file->producer, file->record_count, plural(file->record_count))
	        : arena_printf(arena, "%s/%s/%s", name[ROLE_CONFIG], name[ROLE_TARGET], name[ROLE_TRIAL]);
	if (file->kind != KIND_FOLDER)
		VEC_PUSH(arena, placing->campaign->read, (FileOutcome){file->path, outcome});
	VEC_EACH (notice, file->notices)
		add_notice(placing, file, *notice);
}

/* The record with the measurement that the reading gives it, and a name for its number. */
static const Record *completed_record(Placing *placing, const Find *find)
{
	Arena *arena = &placing->campaign->arena;
	const char *measurement = find->labels->name[ROLE_MEASUREMENT];
	Record record = *find->record;
	bool counts = known(record_final(&record));
	if (measurement) {
		Meaning meaning = meaning_of(measurement);
		bool covers = meaning.role == ROLE_COVERAGE && meaning.unit;
		record.measurement =
		    record.measurement ? arena_printf(arena, "%s:%s", measurement, record.measurement) : measurement;
		record.preference = covers && (text_equal(meaning.unit, UNIT_EDGES) || text_equal(meaning.unit, UNIT_BRANCHES))
		                        ? PREFER_FIRST
		                        : PREFER_NONE;
		if (!record.unit || (text_equal(record.unit, UNIT_EDGES) && (covers || meaning.role != ROLE_NONE)))
			record.unit = covers ? meaning.unit : measurement;
	}
	record.unit = record.unit || !counts ? record.unit : placing->plain_unit;
	if (counts && !record.measurement && is_table_kind(find->resident->file->kind) &&
	    map_add(&placing->units, record.unit) && record.unit[0] != '%' && !meaning_of(record.unit).unit)
		VEC_PUSH(arena, placing->unknown_units, record.unit);
	return measurement || record.unit != find->record->unit ? ARENA_COPY(arena, &record, 1) : find->record;
}

static void place(Placing *placing, const Find *find)
{
	Placement placement = placing->of_file;
	memcpy(placement.label, find->labels->name, sizeof placement.label);
	placement.seed = find->labels->seed;
	placement.record = completed_record(placing, find);
	VEC_PUSH(NULL, placing->placements, placement);
	placement.record = placing->sidecar;
	if (placing->sidecar)
		VEC_PUSH(NULL, placing->placements, placement);
}

PlacementList place_records(Campaign *campaign, HomeList homes, SeriesGroups groups, FileList files, bool watching)
{
	Arena *arena = &campaign->arena;
	Placing placing = {.campaign = campaign,
	                   .watching = watching,
	                   .shared = homes.count ? shared_parts(homes) : 0,
	                   .plain_unit = unit_of_plain_numbers(arena, homes)};
	Unit fellows = text_equal(placing.plain_unit, "value") ? unit_of_fellow_curves(campaign, homes) : NULL;
	if (fellows)
		placing.plain_unit = fellows;
	VEC_EACH (file, files)
		if ((*file)->kind == KIND_SIDECAR && (*file)->record_count) {
			map_put(&placing.sidecars, path_folder(arena, (*file)->path), file);
			VEC_PUSH(arena, campaign->read, (FileOutcome){(*file)->path, "the length of Magma's runs"});
		}
	VEC_EACH (group, groups)
		VEC_EACH (find, (*group)->finds) {
			if (find == (*group)->finds.at || find->resident != find[-1].resident)
				begin_file(&placing, find);
			place(&placing, find);
		}
	if (placing.unknown_units.count)
		notice_add(arena, &campaign->notices, SEVERITY_NOTE,
		           "nothing says that the number '%s' is coverage; more of it is taken to be better",
		           names_in_words(arena, placing.unknown_units, 4));
	map_free(&placing.sidecars);
	map_free(&placing.sources);
	map_free(&placing.units);
	map_free(&placing.remarks);
	return placing.placements;
}
