#include "importers/intake/file_reader.h"

#include "importers/guess/names.h"
#include "importers/intake/archive_walk.h"
#include "importers/intake/bids.h"
#include "importers/intake/parallel_scan.h"
#include "importers/source/file_names.h"
#include "importers/source/threads.h"

#include <stdio.h>
#include <unistd.h>

struct FileReader {
	const Format *format;
	void *state;
	Parse parse;
	char *name;
	FeedPlace place;
};

static void file_reader_free(FileReader *reader)
{
	if (reader->format->release)
		reader->format->release(reader->state);
	buffer_free(&reader->place.unended);
	buffer_free(&reader->place.last_bytes);
	free(reader->state);
	free(reader->name);
	free(reader);
}

static void keep_reader(Batch *batch, FileReader *reader)
{
	batch->reader = reader;
	batch->free_reader = file_reader_free;
}

static void feed_lines(FileReader *reader, Span bytes)
{
	Buffer *unended = &reader->place.unended;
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

/* Takes the CPUs that no other file is waiting for. */
static void borrow_cpus(Parse *parse, atomic_int *spare_cpus)
{
	int spare = *spare_cpus;
	if (spare > 0 && atomic_compare_exchange_strong(spare_cpus, &spare, 0))
		parse->workers = (Workers){run_on_threads, MAX(parse->workers.count, 1) + spare};
}

static void return_cpus(Parse *parse, atomic_int *spare_cpus)
{
	if (parse->workers.count)
		*spare_cpus += parse->workers.count - 1;
	parse->workers = (Workers){0};
}

static void feed_on_workers(FileReader *reader, Stream *stream)
{
	const LineScanner *scanner = reader->format->scanner;
	if (!scanner || !reader->parse.workers.count)
		return;
	parallel_scan(scanner, reader->state, &reader->parse, stream, &reader->place);
	if (reader->format->feeds != FEED_LINES && !parse_refused(&reader->parse)) {
		reader->format->feed(reader->state, &reader->parse, span_of_buffer(&reader->place.unended));
		buffer_cut(&reader->place.unended, 0);
	}
}

/* What a tap is to be shown. A large one goes to a temporary file. */
typedef struct Copy {
	Buffer bytes;
	FILE *file;
} Copy;

static void copy_add(Copy *copy, Span bytes)
{
	enum { MOST_BYTES_HELD = 4 << 20 };
	if (!copy->file && copy->bytes.length > MOST_BYTES_HELD && (copy->file = tmpfile()))
		fwrite(copy->bytes.bytes, 1, copy->bytes.length, copy->file);
	if (copy->file)
		fwrite(bytes.at, 1, bytes.length, copy->file);
	else
		buffer_append(&copy->bytes, bytes.at, bytes.length);
}

/* Either of the last two may be NULL. */
static void feed_all(FileReader *reader, Stream *stream, Copy *copy, atomic_int *spare_cpus)
{
	for (Span bytes; !parse_refused(&reader->parse) && (bytes = stream_read(stream)).length;) {
		if (copy)
			copy_add(copy, bytes);
		feed_place_advance(&reader->place, bytes);
		/* In pieces, so that no line can pass the limit unseen. */
		for (; bytes.length && !parse_refused(&reader->parse); bytes = span_after(bytes, MOST_LINE_BYTES)) {
			Span piece = {bytes.at, MIN(bytes.length, MOST_LINE_BYTES)};
			if (reader->format->feeds == FEED_LINES)
				feed_lines(reader, piece);
			else
				reader->format->feed(reader->state, &reader->parse, piece);
		}
		const LineScanner *scanner = reader->format->scanner;
		if (spare_cpus && reader->place.length >= (scanner ? scanner->large_bytes : LARGE_IF_SLOW))
			borrow_cpus(&reader->parse, spare_cpus);
		if (!copy)
			feed_on_workers(reader, stream);
	}
}

/* Each keeps its kind, so that those of many files can be folded. */
static void add_notices(Arena *arena, InputFile *file, const Parse *parse, NoticeList notices)
{
	ReadingItem damaged = {ITEM_ROWS, NULL, ROLE_IGNORED, "it is damaged, in whole or in part",
	                       .count = parse->complaint_count};
	EACH (complaint, parse->complaints, MIN(parse->complaint_count, COMPLAINTS_KEPT)) {
		notice_add(arena, &file->notices, SEVERITY_WARNING, "%s:%zu: %s", file->path, complaint->line,
		           complaint->cause);
		VEC_LAST(file->notices).kind = complaint->kind;
		item_add_sample(arena, &damaged, span_of(arena_printf(arena, "line %zu", complaint->line)));
	}
	if (parse->complaint_count > COMPLAINTS_KEPT)
		notice_add(arena, &file->notices, SEVERITY_WARNING, "%s: %zu more rows are damaged", file->path,
		           parse->complaint_count - COMPLAINTS_KEPT);
	if (damaged.count)
		VEC_PUSH(arena, file->items, damaged);
	VEC_EACH (notice, notices) {
		notice_add(arena, &file->notices, notice->severity, "%s:%s", file->path, notice->text);
		VEC_LAST(file->notices).kind = notice->kind;
	}
}

static void add_file(Intake *intake, const char *path, FileReader *reader, bool cut)
{
	Arena *arena = &intake->batch->arena;
	Parse *parse = &reader->parse;
	Output output = {.arena = arena, .kind = reader->format->kind};
	if (!parse_refused(parse))
		reader->format->finish(reader->state, parse,
		                       (Span){buffer_text(&reader->place.unended), cut ? 0 : reader->place.unended.length},
		                       &output);
	InputFile *file = intake_add(intake, path, reader->format);
	file->producer = output.producer ? output.producer : file->producer;
	file->kind = output.kind;
	file->guessed = output.guessed;
	file->is_unread = parse_refused(parse) && output.guessed && !output.is_derived;
	file->used = parse->used;
	file->items = output.items;
	file->where = output.where;
	file->remedies = output.remedies;
	add_notices(arena, file, parse, output.notices);
	file->records = output.records.at;
	file->record_count = output.records.count;
	if (parse_refused(parse))
		intake_refuse(intake, file, parse->refusal.message);
	else if (cut && reader->format->feeds == FEED_BYTES)
		intake_refuse(intake, file, "the file is cut short");
	intake->options->progress->files++;
}

static Span head_of(Stream *stream)
{
	Span head = stream_peek(stream, HEAD_BYTES);
	return (Span){head.at, MIN(head.length, HEAD_BYTES)};
}

/* Passes over text until some log's lines begin. The reader is told what was passed over. */
static const Format *search_past_preamble(Stream *stream, Preview *preview, FileReader *reader)
{
	const Format *format = NULL;
	while (!format && preview->head.length == HEAD_BYTES &&
	       (reader->place.length || !memchr(preview->head.at, 0, 64))) {
		const char *end = memrchr(preview->head.at, '\n', HEAD_BYTES);
		size_t passed =
		    end && end - preview->head.at > HEAD_BYTES / 2 ? (size_t)(end - preview->head.at) + 1 : HEAD_BYTES;
		reader->parse.line += count_lines((Span){preview->head.at, passed});
		reader->place.length += passed;
		stream->pending = span_after(stream->pending, passed);
		preview->head = head_of(stream);
		format = format_after_preamble(preview);
	}
	return format;
}

static void read_to_end(Intake *intake, const char *path, FileReader *reader, Stream *stream)
{
	const ReadOptions *options = intake->options;
	Copy copy = {0};
	feed_all(reader, stream, options->tap ? &copy : NULL, intake->spare_cpus);
	add_file(intake, path, reader, stream->problem[0]);
	return_cpus(&reader->parse, intake->spare_cpus);
	const InputFile *file = &VEC_LAST(intake->batch->files);
	bool wanted = options->tap && (file->format || !file->guessed);
	if (wanted && copy.file)
		options->tap_file(options->tap_context, path, fflush(copy.file) || ferror(copy.file) ? -1 : fileno(copy.file));
	else if (wanted)
		options->tap(options->tap_context, path, &(Span){buffer_text(&copy.bytes), copy.bytes.length}, NULL);
	if (copy.file)
		fclose(copy.file);
	buffer_free(&copy.bytes);
}

/* False when no format bids for it. */
static bool read_as_format(Intake *intake, const char *path, Stream *raw, bool may_grow)
{
	const char *name = path_base(path);
	bool is_binary = strstr(name, afl_bitmap_format.own_name) || workbook_format.bid(&(Preview){name});
	if (!is_binary &&
	    !is_worth_decoding(&(Preview){name, head_of(raw), intake->options->settings, intake->named_by_user})) {
		intake_leave_unread(intake, path, "it is no text");
		return false;
	}
	Stream *stream = is_binary ? raw : stream_as_text(raw);
	Preview preview = {name, head_of(stream), intake->options->settings, intake->named_by_user};
	FileReader *reader = NEW(FileReader, 1);
	bool empty = !preview.head.length;
	const Format *format = format_for(&preview);
	if (!format)
		format = search_past_preamble(stream, &preview, reader);
	if (!format) {
		intake_leave_unread(intake, path,
		                    empty ? "it is empty" : "it is in no format that fuzzstat reads; --line reads a log");
		free(reader);
		stream_close(stream, raw);
		return false;
	}
	*reader = (FileReader){.format = format,
	                       .state = memory_zeroed(1, format->state_size),
	                       .name = memory_string(name),
	                       .place.length = reader->place.length,
	                       .parse = {.settings = preview.settings, .line = reader->parse.line}};
	reader->parse.name = reader->name;
	if (format->start)
		format->start(reader->state, &reader->parse, preview.head);
	/* In a long table, the first name that is not ASCII may come late. */
	if (stream == raw && !is_binary && (format->kind == KIND_TABLE || format->kind == KIND_RESULTS))
		stream = stream_as_utf8(raw);
	read_to_end(intake, path, reader, stream);
	/* Until its header is there, what a file is has not been settled. */
	if (may_grow && format->grows && stream == raw && reader->parse.line > 1)
		keep_reader(intake->batch, reader);
	else
		file_reader_free(reader);
	stream_close(stream, raw);
	return true;
}

static Stream *without_compression(Stream *stream)
{
	static const char *const magics[] = {"BZh", "\3757zXZ", "\x04\x22\x4d\x18", "LZIP", "\x1f\x9d"};
	Span head = stream_peek(stream, 8);
	if (span_starts(head, "\x1f\x8b"))
		return stream_gunzip(stream);
	if (span_starts(head, "\x28\xb5\x2f\xfd") || span_starts(head, "\x50\x2a\x4d\x18"))
		return stream_unzstd(stream);
	EACH (magic, magics, COUNT_OF(magics))
		if (span_starts(head, *magic))
			return stream_decompress(stream);
	return head.length >= 3 && !memcmp(head.at, "\x5d\0", 3) ? stream_decompress(stream) : stream;
}

void intake_stream(Intake *intake, const char *path, Stream *stream)
{
	const char *name = path_base(path);
	if (!intake->named_by_user && is_source_or_document(name)) {
		intake_leave_unread(intake, path, "it is named like source code or a document");
		return;
	}
	/* Inside a source, only a name that says so makes a file an archive: fuzzers' inputs imitate every format. */
	size_t length = strlen(name), plain_length = length_without_compression(name);
	bool named_archive = length_without_archive(name) < length,
	     may_be_packed = intake->named_by_user || named_archive || plain_length < length;
	Stream *top = may_be_packed || text_equal(name, afl_plot_format.own_name) ? without_compression(stream) : stream;
	if (top != stream && may_be_packed)
		top = without_compression(top);
	bool prefetches = top != stream && intake->named_by_user && intake->spare_cpus && intake->options->jobs > 1;
	if (prefetches) {
		--*intake->spare_cpus;
		top = stream_prefetch(top);
	}

	if (may_be_packed && !workbook_format.bid(&(Preview){name}) &&
	    looks_like_archive(stream_peek(top, ARCHIVE_HEAD_BYTES))) {
		intake_archive(intake, path, top, intake_stream);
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
	if (prefetches)
		++*intake->spare_cpus;
}

bool intake_appended(Intake *intake, const char *path, FileReader *reader, int descriptor)
{
	char bytes[LAST_BYTES_KEPT];
	size_t kept = reader->place.last_bytes.length;
	if (pread(descriptor, bytes, kept, (off_t)(reader->place.length - kept)) != (ssize_t)kept ||
	    memcmp(bytes, buffer_text(&reader->place.last_bytes), kept) != 0 ||
	    lseek(descriptor, (off_t)reader->place.length, SEEK_SET) < 0)
		return false;
	Stream *stream = stream_from_descriptor(descriptor, intake->options->progress);
	reader->parse.settings = intake->options->settings;
	feed_all(reader, stream, NULL, NULL);
	add_file(intake, path, reader, stream->problem[0]);
	stream_close(stream, NULL);
	keep_reader(intake->batch, reader);
	return true;
}
