#include "workspace/store.h"

#include "exporters/atomic_file.h"
#include "exporters/study_write.h"
#include "importers/study_read.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The same for the same sources in any order. Standard input is known by what came through it. */
static uint64_t sources_hash(NameList sources, const Campaign *campaign)
{
	uint64_t sum = 0;
	VEC_EACH (source, sources) {
		char *real = text_equal(*source, "-") ? NULL : realpath(*source, NULL);
		sum += hash_bytes(0, real ? real : *source, strlen(real ? real : *source));
		free(real);
		if (text_equal(*source, "-"))
			VEC_EACH (trial, campaign->trials)
				sum += hash_bytes(trial->fingerprint, trial->path, strlen(trial->path));
	}
	return sum;
}

char *state_path(const char *name)
{
	const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
	bool has_state = state && state[0] == '/';
	if (!has_state && !(home && *home))
		return NULL;
	Buffer path = {0};
	buffer_printf(&path, "%s%s/fuzzstat/%s", has_state ? state : home, has_state ? "" : "/.local/state", name);
	return path.bytes;
}

bool store_open(Store *store, const char *named, NameList sources, const Campaign *campaign, Error *error)
{
	char name[32];
	snprintf(name, sizeof name, "%016llx.study", named ? 0 : (unsigned long long)sources_hash(sources, campaign));
	*store = (Store){.path = named ? memory_string(named) : state_path(name), .is_named = named != NULL};
	if (!store->path || access(store->path, F_OK))
		return true;
	store->last = study_read(store->path, error);
	return store->last;
}

void store_close(Store *store)
{
	study_free(store->last);
	free(store->path);
	*store = (Store){0};
}

/* On the folder, since the file itself is replaced. A workbench that was stopped while it held the lock is not waited
 * for. */
static int lock_folder(const char *folder)
{
	int descriptor = open(*folder ? folder : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	for (int tries = 0; descriptor >= 0 && tries < 200 && flock(descriptor, LOCK_EX | LOCK_NB); tries++)
		poll(NULL, 0, 10);
	return descriptor;
}

static bool merge_and_write(Store *store, const Study *study, Study **merged, Error *error)
{
	bool exists = !access(store->path, F_OK);
	Study *on_disk = exists ? study_read(store->path, error) : NULL,
	      *nothing = study_new((NameList){0}, NULL, (NameList){0});
	const Study *last = store->last ? store->last : nothing;
	if (on_disk && !studies_agree(on_disk, last)) {
		*merged = study_new(study->sources, on_disk->settings, on_disk->notes);
		study_add_outputs_of(*merged, on_disk);
		study_apply_changes(*merged, last, study);
	}
	bool written = (on_disk || !exists) && study_write(*merged ? *merged : study, store->path, error);
	study_free(on_disk);
	study_free(nothing);
	if (!written) {
		study_free(*merged);
		*merged = NULL;
	}
	return written;
}

bool store_save(Store *store, const Study *study, Study **merged, Error *error)
{
	*merged = NULL;
	if (!store->path)
		return error_set(error, "there is no HOME or XDG_STATE_HOME; name a file with --study");
	Arena arena = {0};
	const char *folder = path_folder(&arena, store->path);
	bool saved = store->is_named || make_folders(folder, error);
	int lock = lock_folder(folder);
	if (store->set_aside && !rename(store->path, arena_printf(&arena, "%s.bak", store->path))) {
		study_free(store->last);
		store->last = NULL;
	}
	store->set_aside = false;
	saved = saved && merge_and_write(store, study, merged, error);
	if (lock >= 0)
		close(lock);
	arena_free(&arena);
	if (!saved)
		return false;
	study_free(store->last);
	store->last = study_copy(study);
	return true;
}
