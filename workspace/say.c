#include "workspace/say.h"

#include "core/base/unicode.h"

#include <langinfo.h>
#include <stdatomic.h>
#include <stdio.h>

enum { MOST_LINES = 10 };

static atomic_size_t lines_said;

void say(const char *format, ...)
{
	lines_said++;
	Arena arena = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *text = text_printable(&arena, span_of(arena_vprintf(&arena, format, arguments)));
	va_end(arguments);
	fprintf(stderr, "fuzzstat: %s\n", text_equal(nl_langinfo(CODESET), "UTF-8") ? text : text_respelled(&arena, text));
	arena_free(&arena);
}

void say_error(const Error *error)
{
	for (Span rest = span_of(error->message), line; span_next(&rest, '\n', &line);)
		say("%.*s", (int)line.length, line.at);
}

typedef struct Fold {
	const Notice *first;
	size_t count;
} Fold;
typedef VEC(Fold) FoldList;

/* While there is room for all, none is folded. */
static FoldList fold_notices(Arena *arena, NoticeList notices, size_t room)
{
	enum { MOST_ALIKE = 3 };
	FoldList folds = {0}, all = {0};
	for (int severity = SEVERITY_DAMAGE; severity >= SEVERITY_NOTE; severity--) {
		size_t first = folds.count;
		VEC_EACH (notice, notices) {
			if ((int)notice->severity != severity)
				continue;
			size_t place = first;
			while (place < folds.count && (!notice->kind || folds.at[place].first->kind != notice->kind))
				place++;
			if (place == folds.count)
				VEC_PUSH(arena, folds, (Fold){notice});
			room = ++folds.at[place].count > MOST_ALIKE ? 0 : room;
			VEC_PUSH(arena, all, (Fold){notice, 1});
		}
	}
	return all.count <= room ? all : folds;
}

void say_notices(NoticeList notices, size_t spare, const char *rest)
{
	Arena arena = {0};
	size_t room = MOST_LINES - MIN(lines_said + spare, MOST_LINES), unsaid = 0, warnings = 0;
	FoldList folds = fold_notices(&arena, notices, room);
	for (size_t i = 0; i < folds.count; i++) {
		const Fold *fold = &folds.at[i];
		bool is_warning = fold->first->severity > SEVERITY_NOTE;
		if (folds.count > room && i + 1 >= room) {
			unsaid += fold->count;
			warnings += is_warning ? fold->count : 0;
		} else {
			say("%s: %s%s", is_warning ? "warning" : "note", fold->first->text,
			    fold->count > 1 ? arena_printf(&arena, " (and %zu more like it)", fold->count - 1) : "");
		}
	}
	if (unsaid && room)
		say("%s: %s has %zu more message%s", warnings ? "warning" : "note", rest, unsaid, plural(unsaid));
	arena_free(&arena);
}

bool notices_permit(NoticeList notices, Tolerance tolerance, Error *error)
{
	size_t warnings = notices_count(notices, SEVERITY_WARNING);
	VEC_EACH (notice, notices)
		if (notice->severity == SEVERITY_DAMAGE && !tolerance.keep_going)
			return error_set(error,
			                 "%s. Trials may be missing, so there is no result; --keep-going uses what could be read",
			                 notice->text);
	return !warnings || !tolerance.strict || error_set(error, "--strict: %zu warning%s", warnings, plural(warnings));
}
