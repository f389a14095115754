#include "importers/layout/sift.h"

#include "importers/source/file_names.h"

static bool has_values(const InputFile *file)
{
	EACH (record, file->records, file->record_count)
		if (record->timeline || record->totals || record->bugs)
			return true;
	return false;
}

/* In a directory such files are never opened; in an archive, that shows only once all names are known. */
static bool is_among_inputs(Arena *arena, const InputFile *file, const Map *fuzzer_folders)
{
	const char *path = file->path;
	for (const char *slash = strchr(path, '/'), *next; slash && (next = strchr(slash + 1, '/')); slash = next)
		if (map_find(fuzzer_folders, (Span){path, (size_t)(slash - path)}) &&
		    is_input_folder(arena_span(arena, slash + 1, (size_t)(next - slash) - 1)))
			return true;
	return false;
}

static bool is_backup(const InputFile *file, const Map *fuzzer_folders)
{
	const char *name = path_base(file->path), *usual = file->format->own_name;
	return usual && text_starts(name, usual) && name > file->path &&
	       map_find(fuzzer_folders, (Span){file->path, (size_t)(name - file->path) - 1}) &&
	       text_among(name + strlen(usual), "~ .bak .old .orig .tmp .save .backup _old _bak _backup _tmp .csv .txt");
}

/* An archive can hold one path twice; unpacking it would keep the later. */
static bool is_replaced(Campaign *campaign, const InputFile *file, const InputFile *next)
{
	if (!text_equal(file->path, next->path))
		return false;
	bool same = file->record_count == next->record_count;
	for (size_t i = 0; same && i < file->record_count; i++)
		same = record_fingerprint(&file->records[i]) == record_fingerprint(&next->records[i]);
	if (!same)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
		           "%s comes twice with different content, and only the later is used; name archives as sources rather "
		           "than joining them",
		           file->path);
	return true;
}

FileList sift_files(Campaign *campaign, Arena *scratch, FileList files)
{
	Map fuzzer_folders = {0}, sources_with_output = {0};
	VEC_EACH (file, files) {
		const Format *format = (*file)->format;
		if (format && text_equal(path_base((*file)->path), format->own_name))
			map_add(&fuzzer_folders, path_folder(scratch, (*file)->path));
		if (format && format->role <= ROLE_RESULTS && has_values(*file))
			map_add(&sources_with_output, (*file)->source);
	}
	FileList kept = {0};
	VEC_EACH (entry, files) {
		const InputFile *file = *entry;
		if (is_among_inputs(scratch, file, &fuzzer_folders) ||
		    (entry != &VEC_LAST(files) && is_replaced(campaign, file, entry[1])))
			continue;
		const char *skipped = file->skipped;
		if (file->format && file->format->role == ROLE_TABLE && map_get(&sources_with_output, file->source))
			skipped = "it is a table beside fuzzer output; name it as a source to read it";
		else if (file->format && is_backup(file, &fuzzer_folders) && entry > files.at &&
		         entry[-1]->format == file->format)
			skipped = "it is a copy beside the file of the usual name";
		if (skipped)
			VEC_PUSH(&campaign->arena, campaign->skipped, (Provenance){file->path, skipped});
		else
			VEC_PUSH(scratch, kept, file);
		if (!file->format)
			VEC_EACH (notice, file->notices)
				VEC_PUSH(&campaign->arena, campaign->notices, *notice);
	}
	map_free(&fuzzer_folders);
	map_free(&sources_with_output);
	return kept;
}
