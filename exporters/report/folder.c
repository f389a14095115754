#include "exporters/report/folder.h"

#include "core/base/map.h"
#include "exporters/atomic_file.h"
#include "exporters/markup/safe_name.h"

#include <inttypes.h>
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

/* A file that an earlier report wrote. */
typedef struct Written {
	const char *name, *hash; /* no hash where the manifest is of a version that kept none */
} Written;

typedef struct ReportFolder {
	Arena *arena;
	const char *path;
	VEC(Written) earlier;
	double written_unix_s;
} ReportFolder;

static const char *path_in(const ReportFolder *folder, const char *name)
{
	return arena_printf(folder->arena, "%s/%s", folder->path, name);
}

static const char *hash_of(Arena *arena, const Buffer *content)
{
	return arena_printf(arena, "%zu-%016" PRIx64, content->length,
	                    hash_bytes(0, buffer_text(content), content->length));
}

/* The manifest may have been edited, so only names that a report could have are taken from it. */
static void read_manifest(ReportFolder *folder)
{
	Buffer text = {0};
	struct stat status;
	file_slurp(path_in(folder, MANIFEST), MOST_MANIFEST_BYTES, &text);
	folder->written_unix_s = stat(path_in(folder, MANIFEST), &status) ? 0 : (double)status.st_mtime;
	NameList lines = names_split(folder->arena, buffer_text(&text), '\n');
	buffer_free(&text);
	VEC_EACH (line, lines) {
		NameList words = names_split(folder->arena, *line, '\t');
		const char *path = words.count ? words.at[0] : ".",
		           *name = path + (text_starts(path, "figures/") || text_starts(path, OUTPUTS_FOLDER)
		                               ? strcspn(path, "/") + 1
		                               : 0);
		if (name[0] != '.' && !name[strspn(name, SAFE_CHARACTERS ".")])
			VEC_PUSH(folder->arena, folder->earlier, (Written){path, words.count > 1 ? words.at[1] : NULL});
	}
}

static const Written *written_as(const ReportFolder *folder, const char *name)
{
	VEC_EACH (written, folder->earlier)
		if (text_equal(written->name, name))
			return written;
	return NULL;
}

typedef enum Owner { OWNER_REPORT, OWNER_EDITOR, OWNER_STRANGER } Owner;

/* Of what lies under that name. `hash` is that of the new file, or NULL. */
static Owner owner_of(const ReportFolder *folder, const char *name, const char *hash)
{
	struct stat status;
	if (lstat(path_in(folder, name), &status))
		return OWNER_REPORT;
	if (!S_ISREG(status.st_mode))
		return OWNER_STRANGER;
	Buffer content = {0};
	file_slurp(path_in(folder, name), SIZE_MAX, &content);
	const char *present = hash_of(folder->arena, &content);
	buffer_free(&content);
	const Written *written = written_as(folder, name);
	if (text_equal(present, hash))
		return OWNER_REPORT;
	if (!written)
		return OWNER_STRANGER;
	bool is_edited =
	    written->hash ? !text_equal(present, written->hash) : (double)status.st_mtime > folder->written_unix_s + 1;
	return is_edited ? OWNER_EDITOR : OWNER_REPORT;
}

/* methods.new.tex */
static const char *name_beside(Arena *arena, const char *name)
{
	const char *dot = strrchr(path_base(name), '.');
	return dot ? arena_printf(arena, "%.*s.new%s", (int)(dot - name), name, dot) : arena_printf(arena, "%s.new", name);
}

/* Gives each file the name under which it destroys nothing, and lists them in the manifest. */
static bool choose_names(const ReportFolder *folder, ReportFiles files, NameList *names, Buffer *manifest,
                         NoticeList *notices, Error *error)
{
	VEC_EACH (file, files) {
		const char *name = (*file)->name, *hash = hash_of(folder->arena, &(*file)->content);
		Owner owner;
		while ((owner = owner_of(folder, name, hash)) == OWNER_EDITOR)
			name = name_beside(folder->arena, name);
		if (owner == OWNER_STRANGER)
			return error_set(
			    error,
			    "%s was not written by a report of fuzzstat, so it is left alone; move it, or choose another folder",
			    path_in(folder, name));
		if (name != (*file)->name)
			notice_add(folder->arena, notices, SEVERITY_NOTE, "%s was edited, and is kept; the new one is %s",
			           path_in(folder, (*file)->name), path_in(folder, name));
		buffer_printf(manifest, "%s\t%s\n", name, hash);
		VEC_PUSH(folder->arena, *names, name);
	}
	VEC_EACH (written, folder->earlier)
		if (names_find(*names, written->name) < 0 && owner_of(folder, written->name, NULL) == OWNER_EDITOR)
			buffer_printf(manifest, "%s\t%s\n", written->name, written->hash ? written->hash : "edited");
	return true;
}

static bool prepare_folders(const ReportFolder *folder, NameList names, Error *error)
{
	bool has_outputs = false;
	VEC_EACH (name, names)
		has_outputs |= text_starts(*name, OUTPUTS_FOLDER);
	if (!make_folders(folder->path, error) || !make_folders(path_in(folder, "figures"), error) ||
	    (has_outputs && !make_folders(path_in(folder, OUTPUTS_FOLDER), error)))
		return false;
	static const char *const subfolders[] = {"", "figures", OUTPUTS_FOLDER};
	EACH (subfolder, subfolders, COUNT_OF(subfolders))
		file_remove_leftovers(path_in(folder, *subfolder), ".");
	return true;
}

bool report_files_write(Arena *arena, ReportFiles files, const char *path, NoticeList *notices, Error *error)
{
	ReportFolder folder = {arena, path};
	NameList names = {0};
	Buffer manifest = {0};
	read_manifest(&folder);
	bool done =
	    choose_names(&folder, files, &names, &manifest, notices, error) && prepare_folders(&folder, names, error);
	StagedFile *staged = ARENA_NEW(arena, StagedFile, names.count + 1);
	/* Writing is quick, so an interruption waits until the folder is whole. */
	sigset_t before = interruptions_hold();
	for (size_t i = 0; done && i < names.count; i++)
		done =
		    file_stage(&staged[i], path_in(&folder, names.at[i]), span_of_buffer(&files.at[i]->content), false, error);
	done =
	    done && file_stage(&staged[names.count], path_in(&folder, MANIFEST), span_of_buffer(&manifest), false, error);
	EACH (file, staged, names.count + 1) {
		done = done && file_commit(file, error);
		file_discard(file);
	}
	names_sort(&names);
	VEC_EACH (written, folder.earlier)
		if (done && names_search(names, written->name) < 0 && owner_of(&folder, written->name, NULL) == OWNER_REPORT)
			unlink(path_in(&folder, written->name));
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	buffer_free(&manifest);
	return done;
}
