#include "importers/guess/file_levels.h"

#include "importers/guess/names.h"
#include "importers/source/file_names.h"

/* An archive and the folder of the same name inside it are one part. */
static NameList parts_of(Arena *arena, const char *path)
{
	NameList parts = {0}, raw = names_split(arena, path, '/');
	bool after_archive = false;
	VEC_EACH (part, raw) {
		size_t length = length_without_archive(*part);
		const char *name = (*part)[length] ? arena_span(arena, *part, length) : *part;
		if (!after_archive || !text_equal(name, VEC_LAST(parts)))
			VEC_PUSH(arena, parts, name);
		after_archive = !text_equal(name, *part);
	}
	return parts;
}

/* What a file's name adds to its format's usual one: plot_data_3.csv gives 3. */
static const char *stem_of(Arena *arena, const InputFile *file)
{
	const char *name = path_base(file->path), *usual = file->format->own_name, *dot = strrchr(name, '.');
	if (file->kind == KIND_FOLDER)
		return name;
	if (text_equal(name, usual) || (file->kind == KIND_PART && !usual))
		return "";
	char *stem = arena_span(arena, name,
	                        dot && word_among(span_of(dot + 1), WORDS_EXTENSION) ? (size_t)(dot - name) : strlen(name));
	char *word = usual ? strstr(stem, usual) : NULL;
	if (!word)
		return stem;
	const char *after = word + strlen(usual);
	after += is_name_separator(*after);
	memmove(word - (!*after && word > stem && is_name_separator(word[-1])), after, strlen(after) + 1);
	return stem;
}

static bool is_generic(const char *stem)
{
	return !*stem || word_among(span_of(stem), WORDS_GENERIC);
}

/* The files of one folder. */
typedef struct FolderFiles {
	NameList parts;
	const char *stem;
	VEC(const Format *) formats;
	bool several, has_usual_names;
} FolderFiles;

static FolderFiles *folder_files_new(Arena *arena, const char *path)
{
	FolderFiles *folder_files = ARENA_NEW(arena, FolderFiles, 1);
	NameList parts = parts_of(arena, path);
	/* Some sort files into folders by kind. */
	VEC_EACH (part, parts)
		if (!is_usual_name(*part))
			VEC_PUSH(arena, folder_files->parts, *part);
	return folder_files;
}

static void count_file(Arena *arena, FolderFiles *folder_files, const InputFile *file, const char *stem)
{
	/* A gathered folder, or a stand-in, has no name of its own. */
	if (file->kind > KIND_TABLE || !file->format->bid)
		return;
	bool is_repeated = false;
	VEC_EACH (format, folder_files->formats)
		is_repeated |= *format == file->format;
	folder_files->several |=
	    is_repeated || (!is_generic(stem) && folder_files->stem && !text_equal(stem, folder_files->stem));
	if (!is_repeated)
		VEC_PUSH(arena, folder_files->formats, file->format);
	folder_files->has_usual_names |= !*stem;
	if (!is_generic(stem))
		folder_files->stem = stem;
}

static bool stem_counts(const Anchor *anchor, const FolderFiles *folder_files, const char *stem)
{
	FileKind kind = anchor->file->kind;
	if (kind == KIND_FOLDER || !anchor->parts.count)
		return true;
	if (kind == KIND_SIDECAR || (kind == KIND_PART && !anchor->file->format->own_name))
		return false;
	if (folder_files->several)
		return true;
	size_t depth = anchor->parts.count;
	while (depth > anchor->outer + 1 && word_among(span_of(anchor->parts.at[depth - 1]), WORDS_WRAPPER))
		depth--;
	bool lies_in_trial = depth > anchor->outer && is_counter_name(anchor->parts.at[depth - 1]);
	return !is_generic(stem) && !folder_files->has_usual_names && !(lies_in_trial && !counter_start(stem));
}

/* An archive's lone top folder counts with the source's name. */
static void find_outer_parts(Arena *arena, AnchorList anchors)
{
	static char several[] = "/";
	Map tops = {0};
	VEC_EACH (anchor, anchors) {
		const char *source = anchor->file->source,
		           *rest = anchor->file->path + MIN(strlen(source) + 1, strlen(anchor->file->path));
		if (anchor->file->kind == KIND_FOLDER ||
		    (length_without_archive(source) == strlen(source) && !text_equal(path_base(source), "stdin")))
			continue;
		char *top = strchr(rest, '/') ? arena_printf(arena, "%s/%.*s", source, (int)strcspn(rest, "/"), rest) : several;
		const char *earlier = map_get(&tops, source);
		map_put(&tops, source, !earlier || text_equal(earlier, top) ? top : several);
	}
	const char *source = NULL;
	size_t outer = 0;
	VEC_EACH (anchor, anchors) {
		if (!text_equal(source, anchor->file->source)) {
			source = anchor->file->source;
			const char *top = map_get(&tops, source);
			outer = parts_of(arena, top && top != several ? top : source).count;
		}
		anchor->outer = outer;
	}
	map_free(&tops);
}

AnchorList anchors_of(Arena *arena, FileList files)
{
	AnchorList anchors = {ARENA_NEW(arena, Anchor, files.count), files.count, files.count};
	const char **stems = ARENA_NEW(arena, const char *, files.count);
	FolderFiles **folders = ARENA_NEW(arena, FolderFiles *, files.count);
	Map by_folder = {0};
	for (size_t i = 0; i < files.count; i++) {
		const char *folder = path_folder(arena, files.at[i]->path);
		Anchor *anchor = &anchors.at[i];
		MapEntry *entry = map_entry(&by_folder, span_of(folder));
		folders[i] = entry->value = entry->value ? entry->value : folder_files_new(arena, folder);
		NameList parts = folders[i]->parts;
		*anchor = (Anchor){.file = files.at[i],
		                   .parts = {ARENA_COPY(arena, parts.at, parts.count), parts.count, parts.count},
		                   .instance = ""};
		stems[i] = stem_of(arena, anchor->file);
		count_file(arena, folders[i], anchor->file, stems[i]);
	}
	map_free(&by_folder);
	find_outer_parts(arena, anchors);
	for (size_t i = 0; i < files.count; i++) {
		Anchor *anchor = &anchors.at[i];
		/* Where a folder holds one trial, its files all go by the one name that says something. */
		if (!folders[i]->several && folders[i]->stem && anchor->file->kind == KIND_TRIAL)
			stems[i] = folders[i]->stem;
		anchor->is_file = stem_counts(anchor, folders[i], stems[i]);
		if (anchor->is_file)
			VEC_PUSH(arena, anchor->parts, *stems[i] ? stems[i] : afl_plot_format.own_name);
	}
	return anchors;
}
