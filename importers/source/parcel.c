#include "importers/source/parcel.h"

#include "core/base/unicode.h"
#include "importers/format/fields.h"
#include "importers/source/file_reader.h"

Parcel *parcel_new(const char *key)
{
	Parcel *parcel = NEW(Parcel, 1);
	parcel->users = 1;
	parcel->key = arena_string(&parcel->arena, key);
	return parcel;
}

void parcel_release(Parcel *parcel)
{
	if (!parcel || --parcel->users)
		return;
	file_reader_free(parcel->reader);
	arena_free(&parcel->arena);
	free(parcel);
}

InputFile *intake_add(Intake *intake, const char *path, const Format *format)
{
	Parcel *parcel = intake->parcel;
	bool same_source = parcel->files.count && text_equal(VEC_LAST(parcel->files).source, intake->source);
	VEC_PUSH(&parcel->arena, parcel->files,
	         (InputFile){.path = text_printable(&parcel->arena, span_of(path)),
	                     .format = format,
	                     .changed_unix_s = NAN,
	                     .source = same_source ? VEC_LAST(parcel->files).source
	                                           : arena_string(&parcel->arena, intake->source)});
	return &VEC_LAST(parcel->files);
}

void intake_skip(Intake *intake, const char *path, const char *reason)
{
	intake_add(intake, path, NULL)->skipped = text_printable(&intake->parcel->arena, span_of(reason));
}

void intake_damage(Intake *intake, const char *path, const char *cause)
{
	notice_add(&intake->parcel->arena, &intake->parcel->notices, SEVERITY_DAMAGE, "%s: %s", path, cause);
}

void intake_folder(Intake *intake, const char *path)
{
	static const Format folder_format = {"", NULL, ROLE_FOLDER};
	if (!counter_start(path_base(path)))
		return;
	intake_add(intake, path, &folder_format);
	if (intake->options->tap)
		intake->options->tap(intake->options->tap_context, path, NULL, NULL);
}

const Gatherer *gatherer_for(const char *folder, const char *name)
{
	static const Gatherer *const gatherers[] = {&crash_names_gatherer, &magma_monitor_gatherer};
	EACH (gatherer, gatherers, COUNT_OF(gatherers))
		if ((*gatherer)->claims_folder(folder) && (!name || (*gatherer)->claims_file(name)))
			return *gatherer;
	return NULL;
}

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
	Span text = content ? stream_peek(content, HEAD_BYTES) : (Span){"", 0};
	open->gatherer = gatherer;
	gatherer->add(&intake->parcel->arena, &open->gathering, name, text);
	if (intake->options->tap)
		intake->options->tap(intake->options->tap_context, path, &text, NULL);
}

void intake_finish(Intake *intake)
{
	Arena *arena = &intake->parcel->arena;
	EACH (entry, intake->gatherings.entries, intake->gatherings.capacity) {
		const OpenGathering *open = entry->value;
		if (!open)
			continue;
		const char *folder = arena_span(arena, entry->key.at, entry->key.length);
		Record record = open->gatherer->finish(arena, &open->gathering, path_base(folder));
		InputFile *file = intake_add(intake, folder, &open->gatherer->format);
		file->records = ARENA_COPY(arena, &record, 1);
		file->record_count = 1;
	}
	map_free(&intake->gatherings);
	intake->gatherings = (Map){0};
}
