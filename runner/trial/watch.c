#include "runner/trial/watch.h"

#include "exporters/atomic_file.h"
#include "importers/source/file_names.h"
#include "runner/files/tree.h"
#include "runner/process/process.h"
#include "runner/process/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A folder's date may be coarse, so one that changed so recently may change again unseen. */
#define SETTLED_S 2.0

typedef struct WatchedFolder {
	const char *path;
	FindKind kind;
	double changed_unix_s; /* when it was last listed */
	bool is_settled;
} WatchedFolder;

typedef struct WatchedFile {
	SavedFile saved;
	const char *kept; /* NULL where it could not be */
	ino_t inode;
} WatchedFile;

struct Watch {
	Arena arena;
	const char *out, *seeds, *kept;
	VEC(WatchedFolder) folders;
	VEC(WatchedFile) files;
	Map seen; /* the inode of each path */
	double looked_s, start_unix_s;
	bool takes_notes, has_corpus;
	Tally tally;
};

double unix_clock_s(void)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double changed_s(const struct stat *status)
{
	return (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9;
}

static void note_file(Watch *watch, SavedFile saved, const struct stat *status)
{
	Arena *arena = &watch->arena;
	const char *name = path_base(saved.path),
	           *kept = arena_printf(arena, "%s/%06zu-%.*s", watch->kept, watch->files.count,
	                                (int)MIN(strcspn(name, "\n"), 200), name);
	if (!watch->files.count)
		make_folders(watch->kept, NULL);
	saved.time_s = CLAMP(changed_s(status) - watch->start_unix_s, watch->looked_s, saved.time_s);
	bool is_kept =
	    !linkat(AT_FDCWD, saved.path, AT_FDCWD, kept, AT_SYMLINK_FOLLOW) || tree_copy(saved.path, kept, NULL);
	VEC_PUSH(arena, watch->files, (WatchedFile){saved, is_kept ? kept : NULL, status->st_ino});
	Tally *tally = &watch->tally;
	tally->inputs += saved.kind == FIND_INPUT;
	tally->failures += saved.kind != FIND_INPUT;
	if (saved.kind == FIND_CRASH) {
		tally->crashes++;
		tally->first_crash_s = fmin(tally->first_crash_s, saved.time_s);
	}
}

static void look_at_entry(Watch *watch, WatchedFolder folder, const struct dirent *entry, Buffer *path,
                          double elapsed_s)
{
	const char *name = entry->d_name;
	buffer_cut(path, 0);
	buffer_printf(path, "%s/%s", folder.path, name);
	MapEntry *seen = map_entry(&watch->seen, span_of_buffer(path));
	struct stat status;
	if ((seen->value && *(const ino_t *)seen->value == entry->d_ino) || stat(path->bytes, &status))
		return;
	bool is_new = !seen->value;
	seen->value = ARENA_COPY(&watch->arena, &entry->d_ino, 1);
	FindKind kind = S_ISDIR(status.st_mode) ? folder_find_kind(name) : file_find_kind(name, folder.kind);
	if (S_ISDIR(status.st_mode) && is_new && entry->d_type != DT_LNK) {
		watch->has_corpus |= kind == FIND_INPUT && watch->takes_notes;
		VEC_PUSH(&watch->arena, watch->folders,
		         (WatchedFolder){arena_string(&watch->arena, path->bytes), kind == FIND_NONE ? folder.kind : kind});
	} else if (S_ISREG(status.st_mode) && kind != FIND_NONE && watch->takes_notes) {
		note_file(watch, (SavedFile){elapsed_s, kind, arena_string(&watch->arena, path->bytes)}, &status);
	}
}

double watch_look(Watch *watch, double elapsed_s)
{
	double began_s = process_clock_s(), now_s = unix_clock_s();
	Buffer path = {0};
	watch->start_unix_s = now_s - elapsed_s;
	for (size_t i = 0; i < watch->folders.count; i++) {
		WatchedFolder *folder = &watch->folders.at[i];
		struct stat status;
		if (stat(folder->path, &status) || (folder->is_settled && changed_s(&status) == folder->changed_unix_s))
			continue;
		folder->is_settled =
		    changed_s(&status) == folder->changed_unix_s && fabs(now_s - folder->changed_unix_s) > SETTLED_S;
		folder->changed_unix_s = changed_s(&status);
		DIR *listing = opendir(folder->path);
		for (const struct dirent *entry; listing && (entry = readdir(listing));)
			if (!is_hidden_name(entry->d_name))
				look_at_entry(watch, watch->folders.at[i], entry, &path, elapsed_s);
		if (listing)
			closedir(listing);
	}
	buffer_free(&path);
	watch->looked_s = elapsed_s;
	return fmin(fmax(fmax(0.03, elapsed_s / 500), 50 * (process_clock_s() - began_s)),
	            fmax(5, 200 * (process_clock_s() - began_s)));
}

Watch *watch_new(const char *out, const char *seeds)
{
	Watch *watch = NEW(Watch, 1);
	Arena *arena = &watch->arena;
	*watch = (Watch){.out = out, .seeds = seeds, .tally.first_crash_s = NAN};
	watch->kept = arena_printf(arena, "%s/kept", notes_folder(arena, out));
	if (seeds)
		VEC_PUSH(arena, watch->folders, (WatchedFolder){seeds, FIND_INPUT});
	watch_look(watch, 0);
	VEC_PUSH(arena, watch->folders, (WatchedFolder){out, FIND_NONE});
	watch->takes_notes = true;
	return watch;
}

Tally watch_tally(const Watch *watch)
{
	return watch->tally;
}

bool watch_saw_failure(const Watch *watch, double seconds)
{
	/* A file's date may lag by a tick of the kernel's clock. */
	double since_s = unix_clock_s() - seconds - 0.01;
	struct stat status;
	VEC_EACH (file, watch->files)
		if (file->saved.kind != FIND_INPUT && !stat(file->saved.path, &status) && changed_s(&status) >= since_s)
			return true;
	return false;
}

/* Where it is now. False if it is lost. */
static bool settle_file(const Watch *watch, const WatchedFile *file, SavedFile *saved)
{
	struct stat status;
	*saved = file->saved;
	if (stat(saved->path, &status) || status.st_ino != file->inode || strchr(saved->path, '\n'))
		return (saved->path = file->kept);
	if (file->kept)
		unlink(file->kept);
	/* An input that was written over holds what was found last. AFL's ids keep their place though it trims them. */
	if (saved->kind == FIND_INPUT && !is_afl_input_name(path_base(saved->path)) &&
	    changed_s(&status) - watch->start_unix_s > saved->time_s + SETTLED_S && changed_s(&status) < unix_clock_s())
		saved->time_s = changed_s(&status) - watch->start_unix_s;
	return true;
}

bool watch_finish(Watch *watch, double end_s, Error *error)
{
	SavedFiles finds = {0};
	if (watch->seeds)
		remove_tree(watch->seeds);
	VEC_EACH (file, watch->files) {
		SavedFile saved;
		if (settle_file(watch, file, &saved))
			VEC_PUSH(&watch->arena, finds, (SavedFile){fmin(saved.time_s, end_s), saved.kind, saved.path});
	}
	rmdir(watch->kept);
	bool done = finds_write(watch->out, finds, watch->has_corpus || watch->tally.inputs, error);
	map_free(&watch->seen);
	arena_free(&watch->arena);
	free(watch);
	return done;
}
