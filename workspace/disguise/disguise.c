#include "workspace/disguise/disguise.h"

#include "importers/format/secrets.h"
#include "importers/source/stream.h"

#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_NAME_PARTS = 8, HASH_DIGITS = 64 };

/* They tell of nobody, and are common words too. */
static const char common_names[] = "root user users admin ubuntu debian runner fuzz fuzzer fuzzing fuzzstat afl test "
                                   "build data host localhost machine linux time default";

static bool is_alphanumeric(char byte)
{
	return is_letter(byte) || is_digit(byte) || byte & 0x80;
}

static bool is_name_byte(char byte)
{
	return is_alphanumeric(byte) || byte == '_' || byte == '-' || byte == '.';
}

static bool has_letter(Span text)
{
	EACH (byte, text.at, text.length)
		if (is_letter(*byte))
			return true;
	return false;
}

static Span name_at(Span text)
{
	size_t length = 0;
	while (length < text.length && is_name_byte(text.at[length]))
		length++;
	return (Span){text.at, length};
}

static void add_name(Disguise *disguise, Span name, const char *substitute)
{
	bool is_address = span_find(name, ".") && name.length >= strlen("1.1.1.1");
	if (name.length < 3 || !(has_letter(name) || is_address) || span_among(name, common_names) ||
	    map_find(&disguise->labels, name))
		return;
	MapEntry *entry = map_entry(&disguise->names, name);
	if (!entry->value)
		entry->value = substitute ? arena_string(&disguise->arena, substitute)
		                          : arena_printf(&disguise->arena, "machine-%zu", ++disguise->machines);
}

static void add_machine(Disguise *disguise, Span name)
{
	add_name(disguise, name, NULL);
	const char *substitute = map_find(&disguise->names, name), *dot = span_find(name, ".");
	if (substitute && dot)
		add_name(disguise, (Span){name.at, (size_t)(dot - name.at)}, substitute);
}

static void add_root(Disguise *disguise, const char *path)
{
	char *real = path ? realpath(path, NULL) : NULL;
	if (real && real[1]) {
		VEC_PUSH(&disguise->arena, disguise->roots, arena_string(&disguise->arena, real));
		disguise_learn(disguise, span_of(real));
	}
	free(real);
}

static int by_length(const void *a, const void *b)
{
	return ORDER(strlen(*(const char *const *)b), strlen(*(const char *const *)a));
}

Disguise disguise_new(const Campaign *campaign, NameList sources)
{
	Disguise disguise = {0};
	VEC_EACH (trial, campaign->trials)
		for (Role role = 0; role < ROLE_TRIAL; role++)
			map_add(&disguise.labels, trial->label[role]);
	VEC_EACH (trial, campaign->trials)
		if (detail_of(trial->provenance, DETAIL_MACHINE))
			add_machine(&disguise, span_of(trial->provenance->of[DETAIL_MACHINE]));
	VEC_EACH (trial, campaign->trials)
		VEC_EACH (fact, trial->setup.facts) {
			const char *path = fact->value;
			while (text_starts(path, "./") || text_starts(path, "../"))
				path = strchr(path, '/') + 1;
			if (*path != '/' && strchr(path, '/'))
				map_add(&disguise.tails, path);
		}
	VEC_EACH (run, campaign->runs)
		VEC_EACH (machine, run->manifest->machines)
			add_machine(&disguise, span_of(machine->name));
	struct utsname system = {0};
	uname(&system);
	add_machine(&disguise, span_of(system.nodename));
	static const char *const variables[] = {"USER", "LOGNAME", "SUDO_USER"};
	EACH (variable, variables, COUNT_OF(variables)) {
		const char *user = getenv(*variable);
		add_name(&disguise, span_of(user ? user : ""), "user");
	}
	add_root(&disguise, ".");
	add_root(&disguise, getenv("HOME"));
	VEC_EACH (source, sources)
		add_root(&disguise, arena_printf(&disguise.arena, "%s/..", *source));
	VEC_SORT(disguise.roots, by_length);
	return disguise;
}

void disguise_free(Disguise *disguise)
{
	Map *const maps[] = {&disguise->names, &disguise->folders, &disguise->labels, &disguise->tails, &disguise->hashes};
	EACH (map, maps, COUNT_OF(maps))
		map_free(*map);
	arena_free(&disguise->arena);
}

static Span after(Span text, const char *mark)
{
	const char *at = span_find(text, mark);
	return at ? span_after(text, (size_t)(at - text.at) + strlen(mark)) : (Span){0};
}

void disguise_learn(Disguise *disguise, Span text)
{
	static const char *const homes[] = {"/home/", "/Users/", "/users/", "\\Users\\"};
	EACH (home, homes, COUNT_OF(homes))
		for (Span rest = text; (rest = after(rest, *home)).at;)
			add_name(disguise, name_at(rest), "user");
	for (Span rest = text; (rest = after(rest, "@")).at;) {
		Span user = {rest.at - 1, 0};
		for (; user.at > text.at && is_name_byte(user.at[-1]); user.at--)
			user.length++;
		/* Symbols have a version there, as in memcpy@GLIBC_2.14. */
		if (user.length >= 3 && rest.length && *rest.at >= 'a' && !span_is(name_at(rest), "plt")) {
			add_name(disguise, user, "user");
			add_machine(disguise, name_at(rest));
		}
	}
	Buffer safe = {0};
	if (span_find(text, "="))
		add_without_secrets(&safe, text);
	for (Span rest = span_of_buffer(&safe); (rest = after(rest, HIDDEN_PREFIX)).at;)
		map_entry(&disguise->hashes, (Span){rest.at, MIN(rest.length, HASH_DIGITS)})->value = disguise;
	buffer_free(&safe);
}

/* A name may be joined to others, as in main-box1. */
static void add_name_token(const Disguise *disguise, Buffer *out, Span token)
{
	while (token.length) {
		size_t first = 0, longest = 0, parts = 0;
		const char *substitute = NULL;
		for (size_t end = 1; end <= token.length && parts < MOST_NAME_PARTS; end++) {
			if (end < token.length && is_alphanumeric(token.at[end]))
				continue;
			first = parts++ ? first : end;
			const char *found = map_find(&disguise->names, (Span){token.at, end});
			if (found || map_find(&disguise->labels, (Span){token.at, end})) {
				substitute = found;
				longest = end;
			}
		}
		size_t length = longest ? longest : is_alphanumeric(*token.at) && first ? first : 1;
		buffer_append(out, substitute ? substitute : token.at, substitute ? strlen(substitute) : length);
		token = span_after(token, length);
	}
}

static bool ends_word(char byte)
{
	return !byte || strchr(" \t\r\n\"',;:=()[]<>|", byte);
}

static bool is_secret(const Disguise *disguise, Span word)
{
	size_t digits = 0;
	EACH (byte, word.at, word.length)
		digits += is_digit(*byte);
	if (!disguise->hashes.count || word.length < (digits ? 6 : 12) || !has_letter(word) ||
	    map_find(&disguise->labels, word))
		return false;
	Arena arena = {0};
	bool found = map_get(&disguise->hashes, sha256_of(&arena, word));
	arena_free(&arena);
	return found;
}

static void add_names(const Disguise *disguise, Buffer *out, Span text)
{
	while (text.length) {
		Span name = name_at(text);
		if (name.length)
			add_name_token(disguise, out, name);
		else
			buffer_add_char(out, *text.at);
		text = span_after(text, MAX(name.length, 1));
	}
}

static const char *folder_for(Disguise *disguise, Span folder)
{
	MapEntry *entry = map_entry(&disguise->folders, folder);
	if (!entry->value)
		entry->value = arena_printf(&disguise->arena, "dir%zu", disguise->folders.count);
	return entry->value;
}

/* The length of an absolute path that the text begins with, or 0. AFL cuts the start off a long one. */
static size_t path_length(const Disguise *disguise, Span text, char before)
{
	bool has_drive = text.length > 3 && is_letter(text.at[0]) && text.at[1] == ':' && text.at[2] == '\\';
	bool is_rooted =
	    text.length > 1 && text.at[0] == '/' && (is_alphanumeric(text.at[1]) || text.at[1] == '.' || text.at[1] == '_');
	bool is_cut = span_starts(text, "...") || span_starts(text, "~/") || span_starts(text, "///");
	if (!is_rooted && !has_drive && !is_cut)
		return 0;
	size_t length = has_drive ? 3 : 0;
	VEC_EACH (root, disguise->roots)
		length = span_starts(text, *root) ? MAX(length, strlen(*root)) : length;
	/* Within quotes it may hold blanks, unless it is the first word of a command. */
	const char *quote = before == '"' || before == '\'' ? memchr(text.at, before, text.length) : NULL;
	if (quote && !span_find((Span){text.at, (size_t)(quote - text.at)}, " -") &&
	    !span_find((Span){text.at, (size_t)(quote - text.at)}, " /"))
		length = MAX(length, (size_t)(quote - text.at));
	while (length < text.length && !ends_word(text.at[length]))
		length++;
	Span path = {text.at, length};
	return (span_find(path, "/") || has_drive) && (has_letter(path) || !is_rooted) ? length : 0;
}

static void add_path(Disguise *disguise, Buffer *out, Span path)
{
	while (path.length > 1 && path.at[path.length - 1] == '/')
		path.length--;
	size_t folder = path.length;
	while (folder && path.at[folder - 1] != '/' && path.at[folder - 1] != '\\')
		folder--;
	for (size_t start = folder; start > 1; start--)
		folder = path.at[start - 1] == '/' && map_find(&disguise->tails, span_after(path, start)) ? start : folder;
	VEC_EACH (root, disguise->roots)
		if (span_is(path, *root)) {
			buffer_add(out, folder_for(disguise, path));
			return;
		}
	buffer_printf(out, "%s/", folder_for(disguise, (Span){path.at, folder - (folder > 0)}));
	add_names(disguise, out, span_after(path, folder));
}

static void add_line(Disguise *disguise, Buffer *out, Span line)
{
	for (char before = 0; line.length;) {
		/* An option may be glued to its path, as in -I/usr/include. */
		size_t glued = line.length > 3 && line.at[0] == '-' && is_letter(line.at[1]) && line.at[2] == '/' ? 2 : 0;
		size_t length = glued ? 0 : path_length(disguise, line, before);
		if (length) {
			add_path(disguise, out, (Span){line.at, length});
		} else if (glued || ends_word(*line.at)) {
			buffer_append(out, line.at, length = MAX(glued, 1));
		} else {
			while (length < line.length && !ends_word(line.at[length]))
				length++;
			if (is_secret(disguise, (Span){line.at, length - (line.at[length - 1] == '.')}))
				buffer_add(out, "hidden");
			else
				add_names(disguise, out, (Span){line.at, length});
		}
		before = line.at[length - 1];
		line = span_after(line, length);
	}
}

void disguise_add(Disguise *disguise, Buffer *out, Span text)
{
	Buffer safe = {0};
	while (text.length) {
		const char *newline = memchr(text.at, '\n', text.length);
		Span line = {text.at, newline ? (size_t)(newline - text.at) + 1 : text.length};
		text = span_after(text, line.length);
		buffer_cut(&safe, 0);
		if (span_find(line, "=")) {
			add_without_secrets(&safe, line);
			line = span_of_buffer(&safe);
		}
		/* Most lines are rows of numbers. */
		if (has_letter(line))
			add_line(disguise, out, line);
		else
			buffer_append(out, line.at, line.length);
	}
	buffer_free(&safe);
}

const char *disguised(Disguise *disguise, const char *text)
{
	if (!text)
		return NULL;
	Buffer out = {0};
	disguise_add(disguise, &out, span_of(text));
	return buffer_finish(&out, &disguise->arena);
}
