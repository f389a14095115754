#include "importers/source/file_names.h"

static size_t length_without(Span name, const char *extensions)
{
	const char *dot = memrchr(name.at, '.', name.length);
	return dot && dot > name.at && span_among(span_after(name, (size_t)(dot - name.at) + 1), extensions)
	           ? (size_t)(dot - name.at)
	           : name.length;
}

size_t length_without_compression(const char *name)
{
	return length_without(span_of(name), "gz xz bz2 zst zstd lz4 lz lzma z");
}

size_t length_without_archive(const char *name)
{
	Span unpacked = {name, length_without_compression(name)};
	size_t length = length_without(unpacked, "tar tgz txz tbz tbz2 tzst zip 7z cpio rar iso cab pax pack");
	return length < unpacked.length ? length : strlen(name);
}

bool is_hidden_name(const char *name)
{
	return name[0] == '.' || text_equal(name, "__MACOSX");
}

bool has_extension(const char *name, const char *extensions)
{
	return length_without(span_of(name), extensions) < strlen(name);
}

/* libFuzzer, honggfuzz and newer AFL++ name inputs by a hash. */
static bool has_hash(const char *name)
{
	const char *dash = strrchr(name, '-');
	const char *start = dash ? dash + 1 : name;
	size_t length = strspn(start, "0123456789abcdef");
	return (length >= 32 && !start[length]) || text_ends(name, ".honggfuzz.cov") || text_ends(name, ".fuzz");
}

bool is_afl_input_name(const char *name)
{
	return (text_starts(name, "id:") || text_starts(name, "id_")) && is_digit(name[3]);
}

bool is_named_like_input(const char *name)
{
	return (is_afl_input_name(name) && !has_extension(name, "csv log json")) || has_hash(name);
}
