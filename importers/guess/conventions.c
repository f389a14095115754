#include "importers/format/gathered.h"
#include "importers/guess/file_levels.h"
#include "importers/guess/words.h"

static void define_keys(Arena *arena, Anchor *anchor, const Key *keys, size_t count, size_t parts)
{
	anchor->keys = (Keys){arena_copy(arena, keys, count, sizeof *keys), count};
	anchor->defined = parts;
}

static bool is_whole_number(const char *text)
{
	return *text && !text[strspn(text, "0123456789")];
}

/* ar/FUZZER/LIBRARY/PROGRAM/RUN. The program is the target, and all below a run is one trial. */
static void follow_magma(Arena *arena, AnchorList anchors)
{
	enum { LEVELS = 4 };
	Map runs = {0};
	VEC_EACH (anchor, anchors)
		if (anchor->file->format == &magma_monitor_gatherer.format && anchor->parts.count)
			map_add(&runs, anchor_prefix(arena, anchor,
			                             anchor->parts.count -
			                                 (anchor->parts.count > 1 && text_equal(VEC_LAST(anchor->parts), "ball"))));
	EACH (anchor, anchors.at, runs.count ? anchors.count : 0) {
		const char **part = anchor->parts.at;
		for (size_t count = 1; count <= anchor->parts.count; count++) {
			bool archived =
			    count > LEVELS && text_equal(part[count - LEVELS - 1], "ar") && is_whole_number(part[count - 1]);
			if (!archived && !map_get(&runs, anchor_prefix(arena, anchor, count)))
				continue;
			if (anchor->file->kind == KIND_PART)
				anchor->instance =
				    count < anchor->parts.count && !word_among(span_of(VEC_LAST(anchor->parts)), WORDS_MAGMA_WRAPPER)
				        ? VEC_LAST(anchor->parts)
				        : "";
			anchor->is_file = false;
			anchor->parts.count = count;
			if (archived || (count >= LEVELS + anchor->outer && is_whole_number(part[count - 1]))) {
				const Key keys[] = {{"fuzzer", part[count - 4], ROLE_CONFIG, FORCE_DEFINES},
				                    {"library", part[count - 3], ROLE_TARGET, FORCE_QUALIFIES},
				                    {"program", part[count - 2], ROLE_TARGET, FORCE_DEFINES},
				                    {"run", part[count - 1], ROLE_TRIAL, FORCE_DEFINES}};
				define_keys(arena, anchor, keys, COUNT_OF(keys), LEVELS);
			}
		}
	}
	map_free(&runs);
}

/* [results-SUBJECT/]out-SUBJECT-FUZZER_N/out-SUBJECT-FUZZER. Both names may hold hyphens. */
static void follow_profuzzbench(Arena *arena, Anchor *anchor)
{
	size_t count = anchor->parts.count;
	const char **part = anchor->parts.at;
	if (count < 2 || !text_starts(part[count - 1], "out-") || !text_starts(part[count - 2], part[count - 1]))
		return;
	const char *names = part[count - 1] + strlen("out-"), *number = part[count - 2] + strlen(part[count - 1]),
	           *fuzzer = strrchr(names, '-');
	if (number[0] != '_' || !is_whole_number(number + 1) || !fuzzer)
		return;
	const char *subject =
	    count > 2 && text_starts(part[count - 3], "results-") ? part[count - 3] + strlen("results-") : NULL;
	if (subject && text_starts(names, subject) && names[strlen(subject)] == '-')
		fuzzer = names + strlen(subject);
	const Key keys[] = {{"fuzzer", fuzzer + 1, ROLE_CONFIG, FORCE_DEFINES},
	                    {"subject", arena_span(arena, names, (size_t)(fuzzer - names)), ROLE_TARGET, FORCE_DEFINES},
	                    {"run", number + 1, ROLE_TRIAL, FORCE_DEFINES}};
	define_keys(arena, anchor, keys, COUNT_OF(keys), 1);
	anchor->parts.count--;
}

void anchors_follow_conventions(Arena *arena, AnchorList anchors)
{
	follow_magma(arena, anchors);
	VEC_EACH (anchor, anchors)
		if (!anchor->keys.count && !anchor->is_file)
			follow_profuzzbench(arena, anchor);
}
