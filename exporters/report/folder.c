#include "exporters/report/folder.h"

#include "exporters/atomic_file.h"
#include "exporters/markup/safe_name.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".fuzzstat-report"

enum { MOST_MANIFEST_BYTES = 16 << 20 };

Buffer *report_file(Arena *arena, ReportFiles *files, const char *name)
{
	ReportFile *file = ARENA_NEW(arena, ReportFile, 1);
	file->name = name;
	VEC_PUSH(arena, *files, file);
	return &file->content;
}

void report_files_free(ReportFiles files)
{
	VEC_EACH (file, files)
		buffer_free(&(*file)->content);
}

/* The manifest may have been edited, so only names that a report could have are taken from it. */
static NameList read_manifest(Arena *arena, const char *folder)
{
	Buffer text = {0};
	file_slurp(arena_printf(arena, "%s/" MANIFEST, folder), MOST_MANIFEST_BYTES, &text);
	NameList lines = names_split(arena, buffer_text(&text), '\n'), names = {0};
	buffer_free(&text);
	VEC_EACH (line, lines) {
		const char *name =
		    *line +
		    (text_starts(*line, "figures/") || text_starts(*line, OUTPUTS_FOLDER) ? strcspn(*line, "/") + 1 : 0);
		if (name[0] != '.' && !name[strspn(name, SAFE_CHARACTERS ".")])
			VEC_PUSH(arena, names, *line);
	}
	names_sort(&names);
	return names;
}

static bool may_replace(const char *path, const ReportFile *file, NameList earlier, Error *error)
{
	struct stat status;
	if (lstat(path, &status))
		return true;
	Buffer present = {0};
	bool ours = S_ISREG(status.st_mode) &&
	            (names_search(earlier, file->name) >= 0 || text_equal(file->name, MANIFEST) ||
	             (file_slurp(path, file->content.length + 1, &present) && present.length == file->content.length &&
	              !memcmp(buffer_text(&present), buffer_text(&file->content), present.length)));
	buffer_free(&present);
	return ours ||
	       error_set(
	           error,
	           "%s was not written by a report of fuzzstat, so it is left alone; move it, or choose another folder",
	           path);
}

bool report_files_write(ReportFiles files, const char *folder, Error *error)
{
	Arena arena = {0};
	NameList earlier = read_manifest(&arena, folder), names = {0};
	ReportFile manifest = {MANIFEST};
	ReportFiles all = {0};
	VEC_PUSH(&arena, all, &manifest);
	VEC_EACH (file, files) {
		VEC_PUSH(&arena, all, *file);
		VEC_PUSH(&arena, names, (*file)->name);
		buffer_printf(&manifest.content, "%s\n", (*file)->name);
	}
	names_sort(&names);
	StagedFile *staged = ARENA_NEW(&arena, StagedFile, all.count);
	bool done = make_folders(folder, error) && make_folders(arena_printf(&arena, "%s/figures", folder), error),
	     has_outputs = false;
	VEC_EACH (name, names)
		has_outputs |= text_starts(*name, OUTPUTS_FOLDER);
	done = done && (!has_outputs || make_folders(arena_printf(&arena, "%s/" OUTPUTS_FOLDER, folder), error));
	static const char *const subfolders[] = {"", "figures", OUTPUTS_FOLDER};
	EACH (subfolder, subfolders, COUNT_OF(subfolders))
		file_remove_leftovers(arena_printf(&arena, "%s/%s", folder, *subfolder), ".");
	/* Writing is quick, so an interruption waits until the folder is whole. */
	sigset_t before = interruptions_hold();
	for (size_t i = 0; done && i < all.count; i++) {
		const char *path = arena_printf(&arena, "%s/%s", folder, all.at[i]->name);
		done = may_replace(path, all.at[i], earlier, error) &&
		       file_stage(&staged[i], path, span_of_buffer(&all.at[i]->content), false, error);
	}
	EACH (file, staged, all.count) {
		done = done && file_commit(file, error);
		file_discard(file);
	}
	VEC_EACH (name, earlier)
		if (done && names_search(names, *name) < 0)
			unlink(arena_printf(&arena, "%s/%s", folder, *name));
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	buffer_free(&manifest.content);
	arena_free(&arena);
	return done;
}
