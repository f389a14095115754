#include "runner/launch/ledger.h"

#include "exporters/atomic_file.h"
#include "exporters/manifest_write.h"
#include "importers/format/manifest.h"
#include "importers/source/locks.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_MANIFEST_BYTES = 128 << 20 };

static const char *path_of(Ledger *ledger)
{
	return arena_printf(&ledger->arena, "%s/" MANIFEST_NAME, ledger->output);
}

static void index_trial(Ledger *ledger, size_t place)
{
	const RunTrial *trial = &ledger->manifest.trials.at[place];
	map_put(&ledger->places, run_trial_id(&ledger->arena, trial->config, trial->target, trial->number),
	        ARENA_COPY(&ledger->arena, &place, 1));
}

void ledger_free(Ledger *ledger)
{
	arena_free(&ledger->arena);
	map_free(&ledger->places);
	*ledger = (Ledger){ledger->output, ledger->locks};
}

bool ledger_read(Ledger *ledger, Error *error)
{
	ledger_free(ledger);
	const char *path = path_of(ledger);
	if (!(ledger->exists = !access(path, F_OK)))
		return true;
	Buffer text = {0};
	Error cause;
	bool valid = (file_slurp(path, MOST_MANIFEST_BYTES, &text) || error_set(&cause, "%s", strerror(errno))) &&
	             manifest_parse(&ledger->arena, span_of_buffer(&text), &ledger->manifest, &cause);
	buffer_free(&text);
	if (!valid)
		return error_set(error, "cannot go on from %s: %s. Put it back as it was, or name another output", path,
		                 cause.message);
	for (size_t place = 0; place < ledger->manifest.trials.count; place++)
		index_trial(ledger, place);
	return true;
}

bool ledger_begin(Ledger *ledger, Error *error)
{
	if (!lock_await(ledger->locks, (Lock){LOCK_MANIFEST}))
		return error_set(error, "cannot lock %s: %s", ledger->output, strerror(errno));
	bool valid = ledger_read(ledger, error);
	if (!valid)
		ledger_abandon(ledger);
	return valid;
}

bool ledger_commit(Ledger *ledger, Error *error)
{
	Buffer text = {0};
	manifest_write(&text, &ledger->manifest);
	bool written = file_replace(path_of(ledger), span_of_buffer(&text), error);
	buffer_free(&text);
	ledger_abandon(ledger);
	return written;
}

void ledger_abandon(Ledger *ledger)
{
	lock_release(ledger->locks, (Lock){LOCK_MANIFEST});
}

RunTrial *ledger_trial(const Ledger *ledger, const char *id)
{
	const size_t *place = map_get(&ledger->places, id);
	return place ? &ledger->manifest.trials.at[*place] : NULL;
}

void ledger_add(Ledger *ledger, RunTrial trial)
{
	VEC_PUSH(&ledger->arena, ledger->manifest.trials, trial);
	index_trial(ledger, ledger->manifest.trials.count - 1);
}

void ledger_remove(Ledger *ledger, const char *id)
{
	RunTrial *trial = ledger_trial(ledger, id);
	if (!trial)
		return;
	size_t place = (size_t)(trial - ledger->manifest.trials.at), count = --ledger->manifest.trials.count;
	memmove(trial, trial + 1, (count - place) * sizeof *trial);
	map_put(&ledger->places, id, NULL);
	for (; place < count; place++)
		index_trial(ledger, place);
}
