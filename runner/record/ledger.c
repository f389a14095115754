#include "runner/record/ledger.h"

#include "exporters/atomic_file.h"
#include "exporters/manifest_write.h"
#include "importers/format/manifest.h"
#include "importers/source/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/random.h>
#include <unistd.h>

enum { MOST_MANIFEST_BYTES = 128 << 20 };

static const char *path_of(Ledger *ledger, const char *name)
{
	return arena_printf(&ledger->arena, "%s/%s", ledger->output, name);
}

void ledger_free(Ledger *ledger)
{
	arena_free(&ledger->arena);
	map_free(&ledger->places);
	buffer_free(&ledger->pending);
	*ledger = (Ledger){ledger->output, ledger->locks};
}

static void put_all(Ledger *ledger, const Manifest *changes)
{
	VEC_EACH (trial, changes->trials)
		manifest_put(&ledger->arena, &ledger->manifest, &ledger->places, *trial);
}

static bool load_manifest(Ledger *ledger, Error *error)
{
	ledger_free(ledger);
	const char *path = path_of(ledger, MANIFEST_NAME);
	if (!(ledger->exists = !access(path, F_OK)))
		return true;
	Buffer text = {0};
	Manifest stored = {0};
	bool valid = (file_slurp(path, MOST_MANIFEST_BYTES, &text) || error_set(error, "%s", strerror(errno))) &&
	             manifest_parse(&ledger->arena, span_of_buffer(&text), &stored, error);
	buffer_free(&text);
	ledger->manifest = stored;
	ledger->manifest.trials.count = 0;
	put_all(ledger, &stored);
	return valid;
}

static bool read_journal(Ledger *ledger, int journal, Error *error)
{
	Buffer text = {0};
	char bytes[1 << 14];
	for (ssize_t length;
	     (length = pread(journal, bytes, sizeof bytes, (off_t)(ledger->journal_bytes + text.length))) > 0;)
		buffer_append(&text, bytes, (size_t)length);
	Span rest = span_of_buffer(&text);
	Manifest changes;
	bool valid = journal_parse(&ledger->arena, &rest, &changes, error);
	if (valid)
		put_all(ledger, &changes);
	ledger->journal_bytes += text.length - rest.length;
	ledger->journal_lines += changes.trials.count;
	buffer_free(&text);
	return valid;
}

/* As long as the journal is the same one, so is the manifest, and only the new lines are read. */
bool ledger_read(Ledger *ledger, Error *error)
{
	char heading[80] = "";
	int journal = open(path_of(ledger, JOURNAL_NAME), O_RDONLY | O_CLOEXEC);
	if (journal >= 0 && read(journal, heading, sizeof heading - 1) > 0)
		heading[strcspn(heading, "\n")] = '\0';
	Error cause;
	bool valid = (text_equal(heading, ledger->heading) || load_manifest(ledger, &cause)) &&
	             (journal < 0 || read_journal(ledger, journal, &cause));
	if (valid && !ledger->heading && *heading)
		ledger->heading = arena_string(&ledger->arena, heading);
	if (journal >= 0)
		close(journal);
	return valid || error_set(error, "cannot go on from %s: %s. Put it back as it was, or name another output",
	                          path_of(ledger, MANIFEST_NAME), cause.message);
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

static bool begin_journal(Ledger *ledger, Error *error)
{
	uint64_t mark = 0;
	Buffer text = {0};
	(void)!getrandom(&mark, sizeof mark, 0);
	journal_begin(&text, arena_printf(&ledger->arena, "%016" PRIx64, mark));
	bool done = file_replace(path_of(ledger, JOURNAL_NAME), span_of_buffer(&text), error);
	ledger->heading = arena_span(&ledger->arena, text.bytes, text.length - 1);
	ledger->journal_bytes = text.length;
	buffer_free(&text);
	return done;
}

/* Over whatever a writer that was killed has left of a line. */
static bool append(Ledger *ledger, Error *error)
{
	const char *path = path_of(ledger, JOURNAL_NAME);
	const Buffer *lines = &ledger->pending;
	int journal = open(path, O_WRONLY | O_CLOEXEC);
	bool done =
	    (journal >= 0 && !ftruncate(journal, (off_t)ledger->journal_bytes) &&
	     pwrite(journal, buffer_text(lines), lines->length, (off_t)ledger->journal_bytes) == (ssize_t)lines->length &&
	     !fdatasync(journal)) ||
	    error_set(error, "cannot write %s: %s", path, strerror(errno));
	if (journal >= 0)
		close(journal);
	ledger->journal_bytes += lines->length;
	return done;
}

static bool rewrite(Ledger *ledger, Error *error)
{
	Buffer text = {0};
	manifest_write(&text, &ledger->manifest);
	bool done = file_replace(path_of(ledger, MANIFEST_NAME), span_of_buffer(&text), error);
	buffer_free(&text);
	if (done)
		unlink(path_of(ledger, JOURNAL_NAME));
	ledger->heading = NULL;
	return ledger->exists = done;
}

/* The manifest is written whole once the journal has grown to a share of it, so all the writing adds up to a multiple
 * of its last size. */
bool ledger_commit(Ledger *ledger, Error *error)
{
	enum { FEWEST_FOR_A_JOURNAL = 40 };
	size_t trials = ledger->manifest.trials.count;
	bool has_lines = ledger->pending.length, done = true,
	     is_whole =
	         ledger->is_changed || (has_lines && (trials < FEWEST_FOR_A_JOURNAL || ledger->journal_lines > trials));
	if (has_lines && (ledger->heading || !is_whole))
		done = (ledger->heading || begin_journal(ledger, error)) && append(ledger, error);
	done = done && (!is_whole || rewrite(ledger, error));
	ledger->is_changed = !done;
	buffer_cut(&ledger->pending, 0);
	ledger_abandon(ledger);
	return done;
}

void ledger_abandon(Ledger *ledger)
{
	if (ledger->is_changed || ledger->pending.length)
		ledger->heading = NULL;
	lock_release(ledger->locks, (Lock){LOCK_MANIFEST});
}

bool ledger_refresh(Ledger *ledger, Error *error)
{
	return ledger_begin(ledger, error) && ledger_commit(ledger, error);
}

bool ledger_settle(Ledger *ledger, Error *error)
{
	if (!ledger_begin(ledger, error))
		return false;
	ledger->is_changed = ledger->heading;
	return ledger_commit(ledger, error);
}

const RunTrial *ledger_trial(const Ledger *ledger, const char *id)
{
	const size_t *place = map_get(&ledger->places, id);
	return place ? &ledger->manifest.trials.at[*place] : NULL;
}

void ledger_put(Ledger *ledger, RunTrial trial)
{
	size_t before = ledger->pending.length;
	journal_add(&ledger->pending, &trial);
	Span line = span_after(span_of_buffer(&ledger->pending), before);
	Manifest change;
	journal_parse(&ledger->arena, &line, &change, NULL);
	put_all(ledger, &change);
	ledger->journal_lines++;
}
