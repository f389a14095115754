#include "importers/reading/reading.h"

#include "core/assemble/assemble.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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

typedef struct Placing {
	Campaign *campaign;
	PlacementList placements;
	Map sources;
	Placement of_file; /* what all series of the file in hand have in common */
} Placing;

static void begin_file(Placing *placing, const SeriesReading *series, bool watching)
{
	Campaign *campaign = placing->campaign;
	Arena *arena = &campaign->arena;
	const InputFile *file = series->file;
	MapEntry *source = map_entry(&placing->sources, span_of(file->source));
	if (!source->value)
		source->value = arena_copy(&placing->sources.keys, &(int){(int)placing->sources.count}, 1, sizeof(int));
	Origin origin = ORIGIN_FUZZER;
	if (is_table_kind(file->kind) && !series->run_record)
		origin = file->kind == KIND_TABLE ? ORIGIN_TABLE : ORIGIN_RESULTS;
	placing->of_file = (Placement){.instance = series->instance,
	                               .home = origin == ORIGIN_FUZZER ? series->home : file->path,
	                               .path = series->path,
	                               .file = file->path,
	                               .disk_path = file->disk_path,
	                               .format = file->producer,
	                               .origin = origin,
	                               .source = *(const int *)source->value,
	                               .file_fingerprint = file_fingerprint(file),
	                               .run_record = series->run_record,
	                               .plan = series->plan,
	                               .provenance = series->provenance,
	                               .running = series->run_record ? series->running : is_running(file, watching)};
	const char *const *name = series->labels->name;
	const char *outcome =
	    is_table_kind(file->kind)
	        ? arena_printf(arena, "%s, %zu record%s", file->producer, file->record_count, plural(file->record_count))
	        : arena_printf(arena, "%s/%s/%s", name[ROLE_CONFIG], name[ROLE_TARGET], name[ROLE_TRIAL]);
	if (file->kind != KIND_FOLDER)
		VEC_PUSH(arena, campaign->read, (FileOutcome){file->path, outcome});
	VEC_EACH (notice, file->notices)
		VEC_PUSH(arena, campaign->notices, *notice);
}

/* Each value then holds until the next. */
static const Timeline *of_finds(Arena *arena, const Timeline *as_read)
{
	Timeline timeline = *as_read;
	timeline.open_ended = true;
	EACH (series, timeline.series, QUANTITY_COUNT)
		series->rule = RULE_STEP;
	if (timeline.with_last_row)
		timeline.with_last_row = of_finds(arena, timeline.with_last_row);
	return ARENA_COPY(arena, &timeline, 1);
}

static const Record *record_of(Arena *arena, const SeriesReading *series)
{
	Record record = *series->record;
	const char *measurement = series->labels->name[ROLE_MEASUREMENT];
	if (!measurement && series->unit == record.unit && !series->ends_unseen)
		return series->record;
	if (measurement)
		record.measurement =
		    record.measurement ? arena_printf(arena, "%s:%s", measurement, record.measurement) : measurement;
	record.unit = series->unit;
	record.preference = series->preference;
	if (series->ends_unseen)
		record.timeline = of_finds(arena, record.timeline);
	return ARENA_COPY(arena, &record, 1);
}

static void place(Placing *placing, const SeriesReading *series)
{
	Arena *arena = &placing->campaign->arena;
	Placement placement = placing->of_file;
	memcpy(placement.label, series->labels->name, sizeof placement.label);
	placement.seed = series->labels->seed;
	placement.variant = series->labels->variant;
	if (series->run_record)
		placement.seed = known(series->run_record->seed) ? number_exact(arena, series->run_record->seed) : NULL;
	placement.record = record_of(arena, series);
	VEC_PUSH(NULL, placing->placements, placement);
	placement.record = series->sidecar;
	if (series->sidecar)
		VEC_PUSH(NULL, placing->placements, placement);
}

bool reading_apply(const Reading *reading, const Settings *settings, bool watching, Workers workers, Campaign *campaign,
                   Error *error)
{
	const Mapping *used = reading->mappings.at;
	bool by_layout = used && used->options.count == 1 && used->options.at->id == SETTING_LAYOUT;
	campaign->layout = by_layout ? used->options.at->value : "";
	if (used && !by_layout)
		campaign->layout = mapping_words(&campaign->arena, used);
	campaign->notices = reading->notices;
	campaign->read = reading->described_by;
	campaign->skipped = reading->skipped;
	campaign->items = reading->items;
	campaign->mappings = reading->mappings;
	campaign->doubtful = reading->doubtful;
	campaign->rests_on_names = reading->rests_on_names;
	campaign->runs = reading->runs;
	VEC_EACH (run, reading->runs)
		campaign->interim |= run->is_active;
	Placing placing = {campaign};
	VEC_EACH (series, reading->series) {
		if (series == reading->series.at || series->file != series[-1].file)
			begin_file(&placing, series, watching);
		place(&placing, series);
	}
	bool assembled = campaign_assemble(campaign, placing.placements, settings, workers, error);
	free(placing.placements.at);
	map_free(&placing.sources);
	return assembled;
}
