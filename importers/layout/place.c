#include "importers/layout/place.h"

#include <stdio.h>
#include <time.h>

/* The number of leading parts that all sites share, short of any site's last. */
static size_t shared_parts(SiteList sites)
{
	size_t shared = SIZE_MAX;
	const Site *first = sites.at[0];
	VEC_EACH (site, sites) {
		size_t count = 0;
		while (count < shared && (*site)->outer + count + 1 < (*site)->parts.count &&
		       first->outer + count < first->parts.count &&
		       text_equal((*site)->parts.at[(*site)->outer + count], first->parts.at[first->outer + count]))
			count++;
		shared = count;
	}
	return shared;
}

static const char *shown_path(Arena *arena, const Residence *residence, size_t shared)
{
	const Site *site = residence->site;
	size_t skipped = MIN(site->outer + shared, site->parts.count - 1), count = site->parts.count - skipped;
	if (site->needs != (1U << LEVEL_COUNT) - 1) {
		const char *inner = residence->file->path + MIN(strlen(residence->file->source), strlen(residence->file->path));
		return *inner == '/' ? inner + 1 : path_base(residence->file->path);
	}
	return names_join(arena, (NameList){site->parts.at + skipped, count, count}, "/");
}

/* AFL names its process; of other fuzzers we know only that their file was written just now. */
static bool is_running(const InputFile *file, bool watching)
{
	const Totals *totals = file->record_count ? file->records->totals : NULL;
	double idle_s = (double)time(NULL) - file->changed_unix_s;
	if (!file->disk_path || file->format->role > ROLE_TRIAL)
		return false;
	if (!totals || !known(totals->process_id))
		return watching && file->format->role == ROLE_TRIAL && idle_s < 120 && !(totals && known(totals->duration_s));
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

static uint64_t file_fingerprint(const InputFile *file)
{
	enum { FEWEST_TELLING_RECORDS = 4 };
	uint64_t sum = 0;
	EACH (record, file->records, file->record_count < FEWEST_TELLING_RECORDS ? 0 : file->record_count) {
		uint64_t hash = record_fingerprint(record);
		EACH (label, record->label, LEVEL_COUNT)
			hash = *label ? hash_bytes(hash, *label, strlen(*label)) : hash;
		sum += hash;
	}
	return sum;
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

typedef struct Placing {
	Campaign *campaign;
	PlacementList placements;
	Map sidecars, sources;
	size_t shared;
	bool watching;
} Placing;

static void place_file(Placing *placing, const Residence *residence)
{
	static const Record empty_folder = {.problem = "the folder holds no statistics"};
	Arena *arena = &placing->campaign->arena;
	const InputFile *file = residence->file;
	const Site *site = residence->site;
	Role role = file->format->role;
	MapEntry *source = map_entry(&placing->sources, span_of(file->source));
	if (!source->value)
		source->value = arena_copy(&placing->sources.keys, &(int){(int)placing->sources.count}, 1, sizeof(int));
	Placement placement = {.instance = residence->instance,
	                       .path = shown_path(arena, residence, placing->shared),
	                       .file = file->path,
	                       .disk_path = file->disk_path,
	                       .format = file->format->name,
	                       .origin = role == ROLE_TABLE     ? ORIGIN_TABLE
	                                 : role == ROLE_RESULTS ? ORIGIN_RESULTS
	                                                        : ORIGIN_FUZZER,
	                       .source = *(const int *)source->value,
	                       .file_fingerprint = file_fingerprint(file),
	                       .running = is_running(file, placing->watching)};
	placement.home = placement.origin == ORIGIN_FUZZER ? site->home : file->path;
	const Record *sidecar = file->format == &magma_json_format ? sidecar_of(&placing->sidecars, file->path) : NULL;
	EACH (record, role == ROLE_FOLDER ? &empty_folder : file->records, role == ROLE_FOLDER ? 1 : file->record_count) {
		for (Level level = 0; level < LEVEL_COUNT; level++)
			placement.label[level] = record->label[level] ? record->label[level] : site->label[level];
		placement.record = record;
		VEC_PUSH(NULL, placing->placements, placement);
		placement.record = sidecar;
		if (sidecar)
			VEC_PUSH(NULL, placing->placements, placement);
	}
	const char *outcome = placement.origin != ORIGIN_FUZZER
	                          ? arena_printf(arena, "%s, %zu record%s", file->format->name, file->record_count,
	                                         plural(file->record_count))
	                          : arena_printf(arena, "%s/%s/%s", site->label[LEVEL_CONFIG], site->label[LEVEL_TARGET],
	                                         site->label[LEVEL_TRIAL]);
	if (role != ROLE_FOLDER)
		VEC_PUSH(arena, placing->campaign->read, (Provenance){file->path, outcome});
	VEC_EACH (notice, file->notices)
		VEC_PUSH(arena, placing->campaign->notices, *notice);
}

PlacementList place_records(Campaign *campaign, const Survey *survey, FileList files, const Settings *settings,
                            bool watching)
{
	Arena *arena = &campaign->arena;
	Placing placing = {
	    .campaign = campaign, .watching = watching, .shared = survey->sites.count ? shared_parts(survey->sites) : 0};
	VEC_EACH (file, files)
		if ((*file)->format->role == ROLE_SIDECAR && (*file)->record_count) {
			map_put(&placing.sidecars, path_folder(arena, (*file)->path), file);
			VEC_PUSH(arena, campaign->read, (Provenance){(*file)->path, "the length of Magma's runs"});
		}
	NameList unmatched = {0};
	VEC_EACH (residence, survey->residences) {
		if (!residence->site->unmatched) {
			place_file(&placing, residence);
		} else if (residence->file->format->role != ROLE_FOLDER) {
			VEC_PUSH(arena, campaign->skipped, (Provenance){residence->file->path, "--layout does not match it"});
			if (residence->site->file == residence->file)
				VEC_PUSH(arena, unmatched, residence->site->home);
		}
	}
	/* With --value, the layout is what picks the files. */
	if (unmatched.count && settings->value_role == VALUE_NONE)
		notice_add(arena, &campaign->notices, SEVERITY_WARNING, "--layout does not match %zu trial%s, left aside: %s",
		           unmatched.count, plural(unmatched.count), names_in_words(arena, unmatched, 3));
	map_free(&placing.sidecars);
	map_free(&placing.sources);
	return placing.placements;
}
