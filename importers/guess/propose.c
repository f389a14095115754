#include "importers/guess/propose.h"

#include "importers/guess/fellows.h"
#include "importers/guess/mapping.h"
#include "importers/guess/outputs.h"
#include "importers/guess/results.h"
#include "importers/guess/sift.h"
#include "importers/guess/statements.h"

/* Like items of several files are one. */
static void gather_items(Reading *reading, HomeList homes, UsedOptions *used)
{
	Arena scratch = {0};
	Map places = {0};
	VEC_EACH (home, homes)
		VEC_EACH (resident, (*home)->files) {
			const InputFile *file = resident->file;
			*used = (UsedOptions){used->columns | file->used.columns, used->step || file->used.step,
			                      used->header || file->used.header, used->line || file->used.line};
			VEC_EACH (item, file->items) {
				MapEntry *entry =
				    map_entry(&places, span_of(arena_printf(&scratch, "%d %d %s\n%s", item->kind, item->role,
				                                            item->name ? item->name : "", item->why ? item->why : "")));
				if (!entry->value) {
					entry->value = ARENA_COPY(&scratch, &reading->items.count, 1);
					VEC_PUSH(reading->arena, reading->items,
					         (ReadingItem){item->kind, item->name, item->role, item->why,
					                       .count = item->kind != ITEM_ROWS, .file = file->path});
				}
				ReadingItem *all = &reading->items.at[*(size_t *)entry->value];
				all->files++;
				all->count += item->kind == ITEM_ROWS ? item->count : 0;
				VEC_EACH (sample, item->samples)
					item_add_sample(reading->arena, all, span_of(*sample));
			}
		}
	map_free(&places);
	arena_free(&scratch);
}

bool propose_reading(Reading *reading, FileList files, const Settings *settings, Error *error)
{
	RecordedTrials recorded = {0};
	FileList kept = outputs_gather(reading, sift_files(reading, files), &recorded);
	HomeList homes = outputs_rehome(reading, &recorded, find_homes(reading, kept));
	UsedOptions used = {0};
	gather_items(reading, homes, &used);
	WhereTallies where = {0};
	VEC_EACH (file, files) {
		used.line |= (*file)->used.line;
		VEC_EACH (tally, (*file)->where)
			VEC_PUSH(reading->arena, where, *tally);
	}
	SeriesGroups groups = {0};
	bool mapped = gather_entries(reading, homes, settings, &groups, &where, error) &&
	              map_groups(reading, groups, settings, &used.columns, error);
	if (mapped) {
		propose_results(reading, homes, groups, kept);
		outputs_annotate(reading, &recorded);
		warn_of_unread_fellows(reading);
	}
	outputs_free(&recorded);
	series_groups_free(groups);
	return mapped && check_statements(reading, settings, used, where, error);
}
