#include "importers/source/file_reader.h"

#include "importers/source/archive_walk.h"
#include "importers/source/file_names.h"

#include <unistd.h>

enum { LAST_BYTES_KEPT = 64 };

struct FileReader {
	const Format *format;
	void *state;
	Parse parse;
	char *name;
	Buffer unended; /* the start of a line */
	size_t length;  /* of all that was fed */
	Buffer last_bytes;
};

void file_reader_free(FileReader *reader)
{
	if (!reader)
		return;
	if (reader->format->release)
		reader->format->release(reader->state);
	buffer_free(&reader->unended);
	buffer_free(&reader->last_bytes);
	free(reader->state);
	free(reader->name);
	free(reader);
}

static void feed_lines(FileReader *reader, Span bytes)
{
	Buffer *unended = &reader->unended;
	const char *first_end = memchr(bytes.at, '\n', bytes.length);
	size_t first = first_end ? (size_t)(first_end - bytes.at) + 1 : bytes.length;
	if (unended->length + first > MOST_LINE_BYTES + 1) {
		error_set(&reader->parse.refusal, "a line is over the limit of 1 MiB");
		return;
	}
	buffer_append(unended, bytes.at, first);
	if (!first_end)
		return;
	reader->format->feed(reader->state, &reader->parse, span_of_buffer(unended));
	buffer_cut(unended, 0);
	size_t whole = (size_t)((const char *)memrchr(bytes.at, '\n', bytes.length) - bytes.at) + 1;
	reader->format->feed(reader->state, &reader->parse, (Span){bytes.at + first, whole - first});
	buffer_append(unended, bytes.at + whole, bytes.length - whole);
}

static void feed_all(FileReader *reader, Stream *stream, Buffer *copy)
{
	for (Span bytes; !parse_refused(&reader->parse) && (bytes = stream_read(stream)).length;) {
		if (copy)
			buffer_append(copy, bytes.at, bytes.length);
		reader->length += bytes.length;
		size_t kept = MIN(bytes.length, LAST_BYTES_KEPT);
		buffer_cut(&reader->last_bytes, 0);
		buffer_append(&reader->last_bytes, bytes.at + bytes.length - kept, kept);
		/* In pieces, so that no line can pass the limit unseen. */
		for (; bytes.length && !parse_refused(&reader->parse); bytes = span_after(bytes, MOST_LINE_BYTES)) {
			Span piece = {bytes.at, MIN(bytes.length, MOST_LINE_BYTES)};
			if (reader->format->feeds == FEED_LINES)
				feed_lines(reader, piece);
			else
				reader->format->feed(reader->state, &reader->parse, piece);
		}
	}
}

/* A refused file of one trial leaves that trial unreadable; a refused table is skipped with a warning. */
static void add_refusal(Intake *intake, InputFile *file, const char *cause)
{
	Arena *arena = &intake->batch->arena;
	Record record = {.problem = arena_string(arena, cause)};
	if (file->format && file->format->role <= ROLE_TRIAL) {
		file->records = ARENA_COPY(arena, &record, 1);
		file->record_count = 1;
		return;
	}
	notice_add(arena, &file->notices, SEVERITY_WARNING, "%s: %s", file->path, cause);
	file->format = NULL;
	file->skipped = record.problem;
}

static void add_file(Intake *intake, const char *path, FileReader *reader, bool cut)
{
	Arena *arena = &intake->batch->arena;
	Parse *parse = &reader->parse;
	Output output = {.arena = arena};
	if (!parse_refused(parse))
		reader->format->finish(reader->state, parse,
		                       (Span){buffer_text(&reader->unended), cut ? 0 : reader->unended.length}, &output);
	InputFile *file = intake_add(intake, path, reader->format);
	EACH (complaint, parse->complaints, MIN(parse->complaint_count, COMPLAINTS_KEPT))
		notice_add(arena, &file->notices, SEVERITY_WARNING, "%s:%zu: %s", path, complaint->line, complaint->cause);
	if (parse->complaint_count > COMPLAINTS_KEPT)
		notice_add(arena, &file->notices, SEVERITY_WARNING, "%s: %zu more rows are damaged", path,
		           parse->complaint_count - COMPLAINTS_KEPT);
	VEC_EACH (notice, output.notices)
		notice_add(arena, &file->notices, notice->severity, "%s:%s", path, notice->text);
	file->records = output.records.at;
	file->record_count = output.records.count;
	if (parse_refused(parse))
		add_refusal(intake, file, parse->refusal.message);
	else if (cut && reader->format->feeds == FEED_BYTES)
		add_refusal(intake, file, "the file is cut short");
	intake->options->progress->files++;
}

void intake_unreadable(Intake *intake, const char *path, const char *cause)
{
	const Format *format = format_for(&(Preview){path_base(path), {"", 0}, intake->options->settings});
	add_refusal(intake, intake_add(intake, path, format), cause);
}

static void skip_unknown(Intake *intake, const char *path, Span head)
{
	Span header = {"", 0};
	Arena scratch = {0};
	span_next(&head, '\n', &header);
	header = span_trim(header);
	if (!header.length && !head.length)
		intake_skip(intake, path, "it is empty");
	else if (!memchr(header.at, 0, header.length) &&
	         (text_ends(path, ".csv") || text_ends(path, ".tsv") || intake->named_by_user))
		intake_skip(intake, path,
		            arena_printf(&scratch,
		                         "no header names a column of coverage beside a config, trial or time; it begins "
		                         "'%.*s'. --column edges=NAME names one",
		                         (int)MIN(header.length, 100), header.at));
	else
		intake_skip(intake, path, "it is in no format that fuzzstat reads");
	arena_free(&scratch);
}

/* False when no format bids for it. */
static bool read_as_format(Intake *intake, const char *path, Stream *raw, bool may_grow)
{
	const ReadOptions *options = intake->options;
	Stream *stream = strstr(path_base(path), afl_bitmap_format.own_name) ? raw : stream_as_text(raw);
	Span head = stream_peek(stream, HEAD_BYTES);
	head.length = MIN(head.length, HEAD_BYTES);
	const Format *format = format_for(&(Preview){path_base(path), head, options->settings});
	if (format) {
		FileReader *reader = NEW(FileReader, 1);
		*reader = (FileReader){
		    .format = format, .state = memory_zeroed(1, format->state_size), .name = memory_string(path_base(path))};
		reader->parse = (Parse){.settings = options->settings, .name = reader->name};
		if (format->start)
			format->start(reader->state, &reader->parse, head);
		Buffer copy = {0};
		feed_all(reader, stream, options->tap ? &copy : NULL);
		add_file(intake, path, reader, stream->problem[0]);
		if (options->tap)
			options->tap(options->tap_context, path, &(Span){buffer_text(&copy), copy.length}, NULL);
		buffer_free(&copy);
		/* Until its header is there, what a file is has not been settled. */
		if (may_grow && format->grows && stream == raw && reader->parse.line > 1)
			intake->batch->reader = reader;
		else
			file_reader_free(reader);
	} else {
		skip_unknown(intake, path, head);
	}
	stream_close(stream, raw);
	return format != NULL;
}

static Stream *without_compression(Stream *stream)
{
	static const char *const magics[] = {"BZh",  "\3757zXZ", "\x28\xb5\x2f\xfd", "\x04\x22\x4d\x18",
	                                     "LZIP", "\x1f\x9d", "\x50\x2a\x4d\x18"};
	Span head = stream_peek(stream, 8);
	if (span_starts(head, "\x1f\x8b"))
		return stream_gunzip(stream);
	EACH (magic, magics, COUNT_OF(magics))
		if (span_starts(head, *magic))
			return stream_decompress(stream);
	return head.length >= 3 && !memcmp(head.at, "\x5d\0", 3) ? stream_decompress(stream) : stream;
}

void intake_stream(Intake *intake, const char *path, Stream *stream)
{
	const char *name = path_base(path);
	if (!intake->named_by_user && is_source_or_document(name)) {
		intake_skip(intake, path, "it is named like source code or a document");
		return;
	}
	/* Inside a source, only a name that says so makes a file an archive: fuzzers' inputs imitate every format. */
	size_t length = strlen(name), plain_length = length_without_compression(name);
	bool named_archive = length_without_archive(name) < length,
	     may_be_packed = intake->named_by_user || named_archive || plain_length < length;
	Stream *top = may_be_packed || text_equal(name, afl_plot_format.own_name) ? without_compression(stream) : stream;
	if (top != stream && may_be_packed)
		top = without_compression(top);
	if (top != stream && intake->named_by_user && intake->options->jobs > 1)
		top = stream_prefetch(top);

	if (may_be_packed && looks_like_archive(stream_peek(top, ARCHIVE_HEAD_BYTES))) {
		intake_archive(intake, path, top);
	} else if (named_archive && !text_ends(name, ".pack") && (top->pending.length < 1024 || top->pending.at[0])) {
		intake_damage(intake, path,
		              top->ended && top->problem[0]
		                  ? top->problem
		                  : "it is named like an archive, but is empty or begins with something else");
	} else {
		char *plain_path = memory_string(path);
		if (top != stream)
			plain_path[(size_t)(name - path) + plain_length] = 0;
		bool wanted = read_as_format(intake, plain_path, top, intake->may_grow && top == stream);
		/* The archive above reports its own damage. */
		if (top->ended && top->problem[0] && (wanted || may_be_packed) && (top != stream || !intake->archive_depth))
			intake_damage(intake, path, top->problem);
		free(plain_path);
	}
	stream_close(top, stream);
}

bool intake_appended(Intake *intake, const char *path, FileReader *reader, int descriptor)
{
	char bytes[LAST_BYTES_KEPT];
	size_t kept = reader->last_bytes.length;
	if (pread(descriptor, bytes, kept, (off_t)(reader->length - kept)) != (ssize_t)kept ||
	    memcmp(bytes, buffer_text(&reader->last_bytes), kept) != 0 ||
	    lseek(descriptor, (off_t)reader->length, SEEK_SET) < 0)
		return false;
	Stream *stream = stream_from_descriptor(descriptor, intake->options->progress);
	reader->parse.settings = intake->options->settings;
	feed_all(reader, stream, NULL);
	add_file(intake, path, reader, stream->problem[0]);
	stream_close(stream, NULL);
	intake->batch->reader = reader;
	return true;
}
