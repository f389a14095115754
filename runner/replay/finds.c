#include "runner/replay/finds.h"

#include "core/run/recipe.h"
#include "exporters/atomic_file.h"
#include "importers/format/gathered.h"
#include "importers/source/file_names.h"
#include "runner/files/fingerprint.h"

#include <unistd.h>

#define HEADING "fuzzstat finds 1"
#define HAS_CORPUS " with corpus"

static const char *const kind_names[FIND_NONE] = {"input", "crash", "seed-crash", "timeout", "out-of-memory"};

FindKind folder_find_kind(const char *name)
{
	if (crash_names_gatherer.claims_folder(name) || text_among(name, "artifacts solutions"))
		return FIND_CRASH;
	if (text_among(name, "hangs timeouts replayable-hangs"))
		return FIND_HANG;
	return text_among(name, "queue corpus") ? FIND_INPUT : FIND_NONE;
}

FindKind file_find_kind(const char *name, FindKind folder)
{
	if (is_hidden_name(name) || text_starts(name, "slow-unit-") || has_extension(name, "metadata lafl_lock casrep"))
		return FIND_NONE;
	if (folder == FIND_INPUT && !is_named_like_input(name))
		return FIND_INPUT;
	if (text_starts(name, "README") || (folder == FIND_NONE && has_extension(name, "log txt")))
		return FIND_NONE;
	if (text_starts(name, "timeout-") || text_starts(name, "oom-"))
		return *name == 't' ? FIND_HANG : FIND_EXHAUSTED;
	if (text_starts(name, "crash-") || text_starts(name, "leak-") ||
	    (text_starts(name, "SIG") && text_ends(name, ".fuzz")))
		return FIND_CRASH;
	if (folder == FIND_CRASH && afl_crash_is_seed(name))
		return FIND_SEED_CRASH;
	return folder == FIND_NONE && is_named_like_input(name) && !is_afl_input_name(name) ? FIND_INPUT : folder;
}

const char *notes_folder(Arena *arena, const char *trial_folder)
{
	return arena_printf(arena, "%s/.%s", path_folder(arena, trial_folder), path_base(trial_folder));
}

static const char *notes_path(Arena *arena, const char *trial_folder)
{
	return arena_printf(arena, "%s/finds", notes_folder(arena, trial_folder));
}

/* A line for each: its time, kind and path, with tabs between. */
bool finds_write(const char *trial_folder, SavedFiles finds, bool has_corpus, Error *error)
{
	Arena arena = {0};
	Buffer text = {0};
	size_t above = (size_t)(path_base(trial_folder) - trial_folder);
	buffer_printf(&text, HEADING "%s\n", has_corpus ? HAS_CORPUS : "");
	VEC_EACH (find, finds)
		buffer_printf(&text, "%.3f\t%s\t%s\n", find->time_s, kind_names[find->kind], find->path + above);
	bool done = file_replace(notes_path(&arena, trial_folder), span_of_buffer(&text), error);
	buffer_free(&text);
	arena_free(&arena);
	return done;
}

bool finds_read(Arena *arena, const Trial *trial, SavedFiles *finds, bool *has_corpus)
{
	const char *folder = trial->run_record ? trial->run_record->folder : NULL;
	Buffer text = {0};
	*finds = (SavedFiles){0};
	if (folder)
		file_slurp(notes_path(arena, folder), SIZE_MAX, &text);
	Span rest = span_of_buffer(&text), line = {"", 0}, time, kind;
	bool has_notes = span_next(&rest, '\n', &line) && span_starts(line, HEADING);
	*has_corpus = span_find(line, HAS_CORPUS);
	while (has_notes && span_next(&rest, '\n', &line) && span_next(&line, '\t', &time) && span_next(&line, '\t', &kind))
		for (FindKind candidate = 0; candidate < FIND_NONE; candidate++)
			if (span_is(kind, kind_names[candidate]))
				VEC_PUSH(arena, *finds,
				         (SavedFile){strtod(time.at, NULL), candidate,
				                     arena_printf(arena, "%.*s%.*s", (int)(path_base(folder) - folder), folder,
				                                  (int)line.length, line.at)});
	buffer_free(&text);
	return has_notes;
}

const char *seeds_store(Arena *arena, const char *output, const char *hash)
{
	return arena_printf(arena, "%s/.seeds/%s", output, hash);
}

bool seeds_find(Arena *arena, const Trial *trial, const char **path)
{
	const RunTrial *record = trial->run_record;
	const char *hash = detail_of(trial->provenance, DETAIL_SEEDS);
	*path = NULL;
	if (!record || !record->folder || !hash)
		return true;
	const char *output = path_folder(arena, path_folder(arena, path_folder(arena, record->folder)));
	output = *output ? output : ".";
	if (!access(*path = seeds_store(arena, output, hash), F_OK))
		return true;
	/* An earlier release kept no copy, and the plan mostly lies beside its output or here. */
	const Plan *plan = trial->plan;
	const PlanSection *config = section_named(plan->configs, record->config),
	                  *target = section_named(plan->targets, record->target);
	const char *named = config && target ? recipe_of(arena, plan, config, target).seeds : NULL;
	const char *const places[] = {named, named ? arena_printf(arena, "%s/../%s", output, named) : NULL};
	EACH (place, places, COUNT_OF(places))
		if (*place && text_equal(path_fingerprint(arena, *path = *place), hash))
			return true;
	*path = NULL;
	return false;
}
