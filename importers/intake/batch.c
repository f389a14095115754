#include "importers/intake/batch.h"

#include "core/base/unicode.h"
#include "importers/guess/names.h"
#include "importers/intake/bids.h"
#include "importers/source/file_names.h"

Batch *batch_new(const char *key)
{
	Batch *batch = NEW(Batch, 1);
	batch->users = 1;
	batch->key = arena_string(&batch->arena, key);
	return batch;
}

void batch_release(Batch *batch)
{
	if (!batch || --batch->users)
		return;
	if (batch->reader)
		batch->free_reader(batch->reader);
	arena_free(&batch->arena);
	free(batch);
}

InputFile *intake_add(Intake *intake, const char *path, const Format *format)
{
	Batch *batch = intake->batch;
	bool same_source = batch->files.count && text_equal(VEC_LAST(batch->files).source, intake->source);
	VEC_PUSH(&batch->arena, batch->files,
	         (InputFile){.path = text_printable(&batch->arena, span_of(path)),
	                     .format = format,
	                     .producer = format ? format->name : NULL,
	                     .kind = format ? format->kind : KIND_TABLE,
	                     .changed_unix_s = NAN,
	                     .source = same_source ? VEC_LAST(batch->files).source
	                                           : arena_string(&batch->arena, intake->source)});
	VEC_LAST(batch->files).root = VEC_LAST(batch->files).source;
	return &VEC_LAST(batch->files);
}

void intake_skip(Intake *intake, const char *path, const char *reason)
{
	intake_add(intake, path, NULL)->skipped = text_printable(&intake->batch->arena, span_of(reason));
}

void intake_leave_unread(Intake *intake, const char *path, const char *reason)
{
	intake_skip(intake, path, reason);
	VEC_LAST(intake->batch->files).is_unread = true;
}

void intake_refuse(Intake *intake, InputFile *file, const char *cause)
{
	Arena *arena = &intake->batch->arena;
	file->cause = arena_string(arena, cause);
	cause = file->remedies.count ? arena_printf(arena, "%s; %s", cause, remedy_words(arena, file->remedies.at))
	                             : file->cause;
	Record record = {.problem = cause};
	if (file->format && file->kind <= KIND_REPORT && !file->guessed) {
		file->records = ARENA_COPY(arena, &record, 1);
		file->record_count = 1;
		return;
	}
	/* The cause comes first, since a long list of notices is cut. */
	NoticeList earlier = file->notices;
	file->notices = (NoticeList){0};
	if (!file->guessed) {
		notice_add(arena, &file->notices, SEVERITY_WARNING, "%s: %s", file->path, cause);
		VEC_EACH (notice, earlier)
			VEC_PUSH(arena, file->notices, *notice);
	}
	file->format = NULL;
	file->skipped = record.problem;
}

void intake_unreadable(Intake *intake, const char *path, const char *cause)
{
	const Format *format = format_for(&(Preview){path_base(path), {"", 0}, intake->options->settings});
	intake_refuse(intake, intake_add(intake, path, format), cause);
}

void intake_count_input(Intake *intake, const char *path)
{
	MapEntry *entry = map_entry(&intake->unopened, (Span){path, (size_t)(path_base(path) - path) - 1});
	if (!entry->value)
		entry->value = ARENA_NEW(&intake->unopened.keys, size_t, 1);
	++*(size_t *)entry->value;
}

/* Seeds for an unpacker are broken archives by design, so one that may be a seed does not stop the analysis. */
void intake_damage(Intake *intake, const char *path, const char *cause)
{
	Arena *arena = &intake->batch->arena;
	if (may_lie_among_inputs(path + MIN(strlen(intake->source), strlen(path)))) {
		intake_skip(intake, path, cause);
		notice_add(arena, &VEC_LAST(intake->batch->files).notices, SEVERITY_WARNING, "%s: %s", path, cause);
	} else {
		notice_add(arena, &intake->batch->notices, SEVERITY_DAMAGE, "%s: %s", path, cause);
	}
}

void intake_folder(Intake *intake, const char *path)
{
	static const Format folder_format = {.name = "", .kind = KIND_FOLDER};
	if (!counter_start(path_base(path)))
		return;
	intake_add(intake, path, &folder_format);
	if (intake->options->tap)
		intake->options->tap(intake->options->tap_context, path, NULL, NULL);
}

const Gatherer *gatherer_for(const char *folder, const char *name)
{
	static const Gatherer *const gatherers[] = {&crash_names_gatherer, &magma_monitor_gatherer, &fuzzilli_gatherer};
	EACH (gatherer, gatherers, COUNT_OF(gatherers))
		if ((*gatherer)->claims_folder(folder) && (!name || (*gatherer)->claims_file(name)))
			return *gatherer;
	return NULL;
}

enum { MOST_GATHERED_BYTES = 1 << 20 };

typedef struct OpenGathering {
	const Gatherer *gatherer;
	Gathering gathering;
} OpenGathering;

void intake_gather(Intake *intake, const Gatherer *gatherer, const char *path, Stream *content)
{
	const char *name = path_base(path);
	MapEntry *entry = map_entry(&intake->gatherings, (Span){path, (size_t)(name - path) - 1});
	if (!entry->value)
		entry->value = ARENA_NEW(&intake->gatherings.keys, OpenGathering, 1);
	OpenGathering *open = entry->value;
	Span text = content ? stream_peek(content, MOST_GATHERED_BYTES + 1) : (Span){"", 0};
	open->gatherer = gatherer;
	if (text.length > MOST_GATHERED_BYTES)
		open->gathering.problem = "a file is over the limit of 1 MiB for its format";
	else
		gatherer->add(&intake->batch->arena, &open->gathering, name, text);
	if (intake->options->tap)
		intake->options->tap(intake->options->tap_context, path, &text, NULL);
}

void intake_finish(Intake *intake)
{
	Arena *arena = &intake->batch->arena;
	EACH (entry, intake->gatherings.entries, intake->gatherings.capacity) {
		const OpenGathering *open = entry->value;
		if (!open)
			continue;
		const char *folder = arena_span(arena, entry->key.at, entry->key.length);
		Record record = {.problem = open->gathering.problem};
		if (!record.problem)
			record = open->gatherer->finish(arena, &open->gathering, path_base(folder));
		InputFile *file = intake_add(intake, folder, &open->gatherer->format);
		file->records = ARENA_COPY(arena, &record, 1);
		file->record_count = 1;
	}
	map_free(&intake->gatherings);
	EACH (entry, intake->unopened.entries, intake->unopened.capacity)
		if (entry->value) {
			size_t count = *(const size_t *)entry->value;
			intake_skip(intake, arena_span(arena, entry->key.at, entry->key.length),
			            arena_printf(arena, "%zu file%s named like a fuzzer's inputs", count,
			                         count == 1 ? " in it is" : "s in it are"));
		}
	map_free(&intake->unopened);
	intake->gatherings = intake->unopened = (Map){0};
}

const char *pack_manifest(Arena *arena, NameList sources)
{
	names_sort(&sources);
	return arena_printf(arena, "fuzzstat pack %d\n%s\n", PACK_FORMAT, names_join(arena, sources, "\n"));
}
