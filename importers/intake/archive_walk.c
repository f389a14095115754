#include "importers/intake/archive_walk.h"

#include "core/base/unicode.h"
#include "importers/guess/names.h"
#include "importers/intake/pack_options.h"
#include "importers/source/file_names.h"
#include "importers/source/libarchive_glue.h"

#include <locale.h>

enum {
	MOST_DAMAGED_HEADERS = 100000,
	MOST_BYTES_HELD = 512 << 20,
	MOST_ZIP_BYTES_HELD = 32 << 20,
	ZIP_END_BYTES = 66000,
	MOST_FOLDER_LINKS = 2000
};

typedef struct Link {
	const char *path, *target;
} Link;

typedef struct ArchiveWalk {
	Intake *intake;
	EntryReader *read_file;
	const char *path;
	struct archive *archive;
	Arena arena;
	VEC(Link) links;
	Map hidden;  /* what has been listed as such */
	Map data_at; /* in cpio, the last name of a file, by its first */
	NameList packed_sources;
} ArchiveWalk;

static bool has_at(Span head, size_t offset, const char *mark)
{
	return span_starts(span_after(head, offset), mark);
}

/* The oldest tar has no mark, only a checksum. */
static bool has_tar_header(Span head)
{
	enum { BLOCK = 512, SUM_AT = 148, SUM_BYTES = 8 };
	unsigned long sum = 0;
	char digits[SUM_BYTES + 1] = "";
	if (head.length < BLOCK)
		return has_at(head, 257, "ustar");
	for (size_t i = 0; i < BLOCK; i++)
		sum += i >= SUM_AT && i < SUM_AT + SUM_BYTES ? ' ' : (unsigned char)head.at[i];
	memcpy(digits, head.at + SUM_AT, SUM_BYTES);
	return has_at(head, 257, "ustar") || sum == strtoul(digits, NULL, 8);
}

static bool needs_seeking(Span head)
{
	return has_at(head, 0, "7z\xbc\xaf\x27\x1c");
}

bool looks_like_archive(Span head)
{
	static const char *const marks[] = {"PK\3\4",   "PK\5\6",   "070707", "070701", "070702",
	                                    "\xc7\x71", "Rar!\x1a", "MSCF",   "!<arch>"};
	EACH (mark, marks, COUNT_OF(marks))
		if (has_at(head, 0, *mark))
			return true;
	return needs_seeking(head) || has_tar_header(head) || has_at(head, 32769, "CD001");
}

/* Below `folder`, without . and ..; nothing is ever written there. */
static const char *joined_path(Arena *arena, const char *folder, size_t floor_length, const char *name)
{
	Buffer path = {0};
	buffer_add(&path, folder);
	for (Span rest = span_of(name), part; span_next(&rest, strchr(name, '/') ? '/' : '\\', &part);) {
		if (span_is(part, "..") && path.length > floor_length)
			buffer_cut(&path, (size_t)(path_base(path.bytes) - path.bytes) - 1);
		if (part.length && !span_is(part, ".") && !span_is(part, ".."))
			buffer_printf(&path, "/%.*s", (int)part.length, part.at);
	}
	return buffer_finish(&path, arena);
}

/* Lists the first hidden part of a path, once. A hidden top folder was packed on purpose. */
static bool is_hidden(ArchiveWalk *walk, const char *path, bool is_folder, Arena *scratch)
{
	Span rest = span_of(path + strlen(walk->path) + 1), part;
	for (bool top = true; span_next(&rest, '/', &part); top = false) {
		bool on_purpose =
		    (top && (rest.length || is_folder)) || span_is(part, PACK_MANIFEST) || span_is(part, PACK_OPTIONS);
		if (!span_is(part, "__MACOSX") && (!span_starts(part, ".") || on_purpose))
			continue;
		const char *hidden = arena_span(scratch, path, (size_t)(part.at - path) + part.length);
		if (map_add(&walk->hidden, hidden))
			intake_skip(walk->intake, hidden, IS_HIDDEN);
		return true;
	}
	return false;
}

static void read_manifest(ArchiveWalk *walk, const char *path, Stream *content)
{
	Span text = stream_peek(content, HEAD_BYTES), line = {"", 0};
	span_next(&text, '\n', &line);
	if (!span_is(line, arena_printf(&walk->arena, "fuzzstat pack %d", PACK_FORMAT)))
		intake_damage(walk->intake, walk->path, "the pack was written by a newer fuzzstat");
	while (span_next(&text, '\n', &line))
		VEC_PUSH(&walk->arena, walk->packed_sources,
		         text_printable(&walk->intake->batch->arena,
		                        span_of(arena_printf(&walk->arena, "%s/%.*s", path_folder(&walk->arena, path),
		                                             (int)line.length, line.at))));
}

static void note_link(ArchiveWalk *walk, const char *path, struct archive_entry *entry)
{
	const char *hard = archive_entry_hardlink(entry), *soft = archive_entry_symlink(entry);
	const char *target =
	    joined_path(&walk->arena, hard ? walk->path : path_folder(&walk->arena, path), strlen(walk->path),
	                hard   ? hard
	                : soft ? soft
	                       : "");
	VEC_PUSH(&walk->arena, walk->links,
	         (Link){arena_string(&walk->arena, path), hard || soft ? target : arena_string(&walk->arena, path)});
}

static size_t depth_of(const char *path)
{
	size_t depth = 0;
	for (; *path; path++)
		depth += *path == '/';
	return depth;
}

/* False to give up on the archive. */
static bool read_entry(ArchiveWalk *walk, struct archive_entry *entry, Arena *scratch)
{
	Intake *intake = walk->intake;
	const char *name =
	    archive_entry_pathname(entry) ? archive_entry_pathname(entry) : archive_entry_pathname_utf8(entry);
	if (!name) {
		memory_check_cause();

		intake_damage(intake, walk->path, "the name of an entry cannot be read");
		return false;
	}
	const char *path = joined_path(scratch, walk->path, strlen(walk->path), name);
	if (text_equal(path, walk->path) || is_hidden(walk, path, archive_entry_filetype(entry) == AE_IFDIR, scratch))
		return true;
	if (depth_of(path + strlen(walk->path)) > MOST_FOLDER_DEPTH + 1) {
		intake_damage(intake, walk->path, "its folders are nested deeper than the limit of 64");
		return false;
	}
	const char *base = path_base(path), *folder = path_base(path_folder(scratch, path));
	const Gatherer *gatherer = gatherer_for(folder, base);
	/* In cpio, the data of a file with several names come with the last. */
	bool in_cpio = (archive_format(walk->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_CPIO;
	bool shared = archive_entry_hardlink(entry) || (in_cpio && archive_entry_nlink(entry) > 1);
	bool is_link = archive_entry_filetype(entry) == AE_IFLNK || (shared && archive_entry_size(entry) == 0);
	bool is_manifest = text_equal(base, PACK_MANIFEST);
	if (archive_entry_filetype(entry) == AE_IFDIR) {
		intake_folder(intake, path);
		return true;
	}
	if (!gatherer && is_named_like_input(base)) {
		intake_count_input(intake, path);
		return true;
	}
	if (archive_entry_hardlink(entry) && !is_link)
		map_put(&walk->data_at, joined_path(scratch, walk->path, strlen(walk->path), archive_entry_hardlink(entry)),
		        arena_string(&walk->arena, path));

	Stream *content = stream_from_entry(walk->archive);
	if (gatherer)
		intake_gather(intake, gatherer, path, gatherer->reads_content && !is_link ? content : NULL);
	else if (is_manifest)
		read_manifest(walk, path, content);
	else if (text_equal(base, PACK_OPTIONS))
		pack_options_take(intake, path, content);
	else if (is_link)
		note_link(walk, path, entry);
	else if (archive_entry_filetype(entry) == AE_IFREG)
		walk->read_file(intake, path, content);
	else
		intake_skip(intake, path, "it is not a regular file");
	bool whole = !content->problem[0];
	if (!whole)
		intake_damage(intake, walk->path,
		              arena_printf(scratch, "the archive is cut or corrupt at %s: %s", name, content->problem));
	stream_close(content, NULL);
	return whole;
}

static const char *failure_of(ArchiveWalk *walk)
{
	memory_check_cause();
	const char *cause = archive_error_string(walk->archive);
	return arena_printf(&walk->arena, "the archive is cut or corrupt: %s", cause ? cause : "it cannot be read");
}

/* False if it did not come to a proper end. */
static bool read_entries(ArchiveWalk *walk)
{
	struct archive_entry *entry;
	la_int64_t end_of_entries = 0;
	size_t damaged = 0;
	int status;
	while ((status = archive_read_next_header(walk->archive, &entry)) != ARCHIVE_EOF &&
	       !walk->intake->options->progress->cancelled) {
		if (status == ARCHIVE_RETRY || status < ARCHIVE_WARN) {
			if (!damaged++)
				intake_damage(walk->intake, walk->path, failure_of(walk));
			if (status != ARCHIVE_RETRY || damaged > MOST_DAMAGED_HEADERS)
				return false;
			continue;
		}
		Arena scratch = {0};
		bool goes_on = read_entry(walk, entry, &scratch);
		arena_free(&scratch);
		if (goes_on && archive_read_data_skip(walk->archive) < ARCHIVE_WARN)
			intake_damage(walk->intake, walk->path, failure_of(walk));
		else if (goes_on)
			end_of_entries = archive_filter_bytes(walk->archive, 0);
		if (!goes_on || end_of_entries != archive_filter_bytes(walk->archive, 0))
			return false;
	}
	bool is_tar = (archive_format(walk->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
	if (is_tar && archive_filter_bytes(walk->archive, 0) <= end_of_entries) {
		intake_damage(walk->intake, walk->path, "the archive is cut: it stops between two entries");
		return false;
	}
	return !damaged;
}

/* As in a directory, a folder that is read anyway counts where it lies; but a hidden one counts where it is linked. */
static bool follow_folder_link(ArchiveWalk *walk, const Link *link, size_t first_file)
{
	Batch *batch = walk->intake->batch;
	const char *folder = arena_printf(&walk->arena, "%s/", text_printable(&walk->arena, span_of(link->target)));
	bool found = false, hidden = strstr(link->target + MIN(strlen(walk->path), strlen(link->target)), "/.");
	for (size_t i = first_file; i < batch->files.count; i++) {
		InputFile *file = &batch->files.at[i];
		if (!text_starts(file->path, folder))
			continue;
		found = true;
		if (hidden)
			file->path = text_printable(
			    &batch->arena, span_of(arena_printf(&walk->arena, "%s/%s", link->path, file->path + strlen(folder))));
	}
	if (found && !hidden)
		intake_skip(walk->intake, link->path, "it is a link to a folder that is read anyway");
	return found;
}

/* A link counts as a second name of the file that it points to. */
static void resolve_links(ArchiveWalk *walk, size_t first_file)
{
	Intake *intake = walk->intake;
	Map files = {0};
	if (walk->links.count)
		for (size_t i = first_file; i < intake->batch->files.count; i++)
			map_put(&files, intake->batch->files.at[i].path, ARENA_COPY(&walk->arena, &intake->batch->files.at[i], 1));
	size_t searches = 0;
	VEC_EACH (link, walk->links) {
		const char *name = path_base(link->path), *with_data = map_get(&walk->data_at, link->target);
		link->target = with_data ? with_data : link->target;
		const InputFile *target = map_get(&files, text_printable(&walk->arena, span_of(link->target)));
		if (target && target->format && target->kind != KIND_FOLDER) {
			InputFile *file = intake_add(intake, link->path, target->format), named = *file;
			*file = *target;
			file->path = named.path;
			file->notices = named.notices;
			if (intake->options->tap)
				intake->options->tap(intake->options->tap_context, link->path, NULL, link->target);
		} else if ((!target || target->format) && searches++ < MOST_FOLDER_LINKS &&
		           follow_folder_link(walk, link, first_file)) {
			continue;
		} else if (is_usual_name(name) || length_without_archive(name) < strlen(name) || is_counter_name(name)) {
			intake_unreadable(intake, link->path, "it is a link to something that was not read");
		} else {
			intake_skip(intake, link->path, "it is a link");
		}
	}
	map_free(&files);
}

static void restore_packed_sources(const ArchiveWalk *walk, size_t first_file)
{
	Batch *batch = walk->intake->batch;
	VEC_EACH (source, walk->packed_sources)
		for (size_t i = first_file; i < batch->files.count; i++) {
			InputFile *file = &batch->files.at[i];
			size_t length = strlen(*source);
			if (text_starts(file->path, *source) && (!file->path[length] || file->path[length] == '/') &&
			    strlen(file->source) < length)
				file->source = *source;
		}
}

/* Remembers a stream's last bytes: a zip that is cut between entries shows only in that its directory is missing. */
typedef struct TailStream {
	Stream stream;
	Buffer tail;
} TailStream;

static Span pull_and_remember(Stream *stream)
{
	Buffer *tail = &((TailStream *)stream)->tail;
	Span bytes = stream_read(stream->below);
	if (tail->length > 4 * (size_t)ZIP_END_BYTES) {
		memmove(tail->bytes, tail->bytes + tail->length - ZIP_END_BYTES, ZIP_END_BYTES);
		buffer_cut(tail, ZIP_END_BYTES);
	}
	buffer_append(tail, bytes.at, bytes.length);
	return bytes.length ? bytes : stream_end(stream);
}

static int open_archive(struct archive *archive, Stream *stream)
{
	static int (*const kinds[])(struct archive *) = {
	    archive_read_support_format_tar,     archive_read_support_format_zip_streamable,
	    archive_read_support_format_cpio,    archive_read_support_format_7zip,
	    archive_read_support_format_rar,     archive_read_support_format_rar5,
	    archive_read_support_format_iso9660, archive_read_support_format_cab,
	    archive_read_support_format_ar};
	/* Only a zip's directory, at its end, tells a symbolic link from a file. */
	Span zip = has_at(stream_peek(stream, 4), 0, "PK\3\4") ? stream_peek(stream, MOST_ZIP_BYTES_HELD) : (Span){"", 0};
	if (stream->ended && span_find(span_after(zip, zip.length - MIN(zip.length, ZIP_END_BYTES)), "PK\5\6")) {
		archive_read_support_format_zip_seekable(archive);
		return archive_read_open_memory(archive, zip.at, zip.length);
	}
	EACH (kind, kinds, COUNT_OF(kinds))
		(*kind)(archive);
	archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
	if (!needs_seeking(stream_peek(stream, 8)))
		return archive_open_stream(archive, stream);
	Span all = stream_peek(stream, MOST_BYTES_HELD);
	if (all.length < MOST_BYTES_HELD)
		return archive_read_open_memory(archive, all.at, all.length);
	archive_set_error(archive, 0, "a 7z archive is over the limit of 512 MiB; use tar or zip");
	return ARCHIVE_FATAL;
}

void intake_archive(Intake *intake, const char *path, Stream *stream, EntryReader *read_file)
{
	if (intake->archive_depth >= MOST_ARCHIVE_DEPTH) {
		intake_damage(intake, path, "archives are nested deeper than the limit of 4");
		return;
	}
	TailStream zip = {{.pull = pull_and_remember, .below = stream}};
	if (has_at(stream_peek(stream, 2), 0, "PK") && !has_tar_header(stream_peek(stream, 512)))
		stream = &zip.stream;
	/* Under LC_ALL=C, libarchive gives no name for a zip entry that is not ASCII. */
	locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = utf8 ? uselocale(utf8) : NULL;
	intake = &(Intake){intake->options, intake->batch, intake->source, intake->archive_depth + 1,
	                   .spare_cpus = intake->spare_cpus};
	size_t first_file = intake->batch->files.count;
	ArchiveWalk walk = {
	    .intake = intake, .read_file = read_file, .path = path, .archive = memory_granted(archive_read_new())};
	if (open_archive(walk.archive, stream) != ARCHIVE_OK) {
		intake_damage(intake, path, failure_of(&walk));
	} else if (read_entries(&walk)) {
		stream_drain(stream);
		if (stream->problem[0])
			intake_damage(intake, path, stream->problem);
		else if (stream == &zip.stream && !span_find(span_of_buffer(&zip.tail), "PK\5\6"))
			intake_damage(intake, path, "the archive is cut: its directory is missing");
	}
	archive_read_free(walk.archive);
	intake_finish(intake);
	resolve_links(&walk, first_file);
	restore_packed_sources(&walk, first_file);
	if (utf8) {
		uselocale(before);
		freelocale(utf8);
	}
	map_free(&walk.hidden);
	map_free(&walk.data_at);
	arena_free(&walk.arena);
	buffer_free(&zip.tail);
	buffer_free(&zip.stream.joined);
}
