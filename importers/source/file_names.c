#include "importers/source/file_names.h"

#include "importers/format/gathered.h"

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

bool is_source_or_document(const char *name)
{
	return length_without(span_of(name), "c cc cpp cxx h hpp py rs go java js sh patch diff md rst html svg tex tikz "
	                                     "ipynb") < strlen(name);
}

bool is_hidden_name(const char *name)
{
	return name[0] == '.' || text_equal(name, "__MACOSX");
}

bool is_input_folder(const char *name)
{
	return text_among(name, "queue hangs crashes corpus seeds in input inputs testcases replayable-queue "
	                        "replayable-hangs replayable-crashes replayable-new-ipsm-paths regions poc") ||
	       text_starts(name, "hangs.") || text_starts(name, "crashes.");
}

/* libFuzzer, honggfuzz and newer AFL++ name inputs by a hash. */
static bool has_hash(const char *name)
{
	const char *dash = strrchr(name, '-');
	const char *start = dash ? dash + 1 : name;
	size_t length = strspn(start, "0123456789abcdef");
	return (length >= 32 && !start[length]) || text_ends(name, ".honggfuzz.cov") || text_ends(name, ".fuzz");
}

static bool is_archive_of_inputs(const char *name)
{
	size_t length = length_without_archive(name);
	return name[length] && span_among((Span){name, length}, "queue hangs corpus seeds");
}

bool is_never_opened(const char *folder, const char *name)
{
	if (is_hidden_name(name) || is_afl_input_name(name) || has_hash(name) || is_archive_of_inputs(name))
		return true;
	/* A config or a target may have the name of such a folder too. */
	bool looks_like_results = is_usual_name(name) || strstr(name, "plot_data") || strstr(name, "fuzzer_stats") ||
	                          text_ends(name, ".log") ||
	                          ((text_starts(name, "run") || text_starts(name, "trial")) && text_ends(name, ".csv"));
	return is_input_folder(folder) && !looks_like_results;
}
