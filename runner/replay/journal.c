#include "runner/replay/journal.h"

#include "exporters/atomic_file.h"
#include "runner/process/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

const char *journal_path(Arena *arena, const char *output)
{
	struct stat status;
	if (text_equal(output, "-") || text_equal(output, "/dev/stdout") ||
	    (!stat(output, &status) && !S_ISREG(status.st_mode)))
		return NULL;
	const char *name = path_base(output);
	return arena_printf(arena, "%.*s.%.200s.resume", (int)(name - output), output, name);
}

static Buffer entry_path(const char *journal, Digest key)
{
	Buffer path = {0};
	buffer_printf(&path, "%s/", journal);
	EACH (byte, key.bytes, sizeof key.bytes)
		buffer_printf(&path, "%02x", *byte);
	return path;
}

bool journal_get(const char *journal, Digest key, Buffer *content)
{
	if (!journal)
		return false;
	Buffer path = entry_path(journal, key);
	bool found = file_slurp(path.bytes, SIZE_MAX, content);
	buffer_free(&path);
	return found;
}

void journal_put(const char *journal, Digest key, Span content)
{
	if (!journal)
		return;
	Buffer path = entry_path(journal, key);
	mkdir(journal, 0777);
	file_replace(path.bytes, content, NULL);
	buffer_free(&path);
}

bool journal_exists(const char *journal)
{
	return journal && !access(journal, F_OK);
}

void journal_remove(const char *journal)
{
	if (journal)
		remove_tree(journal);
}
