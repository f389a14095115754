#include "importers/guess/hints.h"
#include "importers/source/file_names.h"

#include <strings.h>

/* A word that ends in a star stands for all that begin so. */
static const char *const words[HINT_COUNT] = {
    [HINT_BASELINE] = "baseline base control vanilla",
    [HINT_CONFIG] =
        "config* cfg* variant* dict nodict cmplog laf new old ours plain default patched treatment experimental "
        "modified stock upstream before after none empty seeded noseed* random orig original on off with without",
    [HINT_FUZZER] =
        "afl* libafl* winafl* libfuzzer* honggfuzz* hfuzz* mopt* entropic* eclipser* angora* qsym* symcc* "
        "fairfuzz* ecofuzz* centipede* syzkaller* fuzzilli* nautilus* superion* redqueen* kelinci* zest jazzer",
    [HINT_TARGET] =
        "lib* target* bug* cve* bench* prog* subject* readelf objdump nm size strip strings cxxfilt tcpdump openssl "
        "sqlite "
        "sqlite3 php lua poppler freetype freetype2 harfbuzz zlib curl cjson json jsoncpp xmllint djpeg png jpeg "
        "xml sql tiff re2 bloaty mujs ffmpeg lcms proj4 woff2 vorbis v8 jsc spidermonkey",
    [HINT_MEASUREMENT] =
        "cov coverage edge edges branch branches line lines function functions region regions block blocks "
        "features paths corpus crashes bugs execs throughput speed",
    [HINT_COUNTER] = "trial run rep repeat repetition replica round iter iteration seed num no job r t n i try attempt",
    [HINT_LONE_COUNTER] = "out output fuzz fuzzer exp test instance inst campaign log result",
    [HINT_GENERIC] =
        "out output outputs result results run runs data experiments exp log logs default plot plot_data stdin "
        "afl-out afl_out fuzz fuzzer fuzzing stderr stdout stats statsfile bench benchd_results coverage cov "
        "current nohup config cfg",
    [HINT_NAMELESS] = "out output outputs results result runs data experiments logs default plot_data stdin afl-out",
    [HINT_GENERIC_BINARY] =
        "fuzz fuzzer fuzz_target fuzz-target harness target main a.out app test driver binary python python3 java",
    [HINT_WRAPPER] =
        "default afl findings finding sync sync_dir syncdir main master m s1 f0 results result work workdir log "
        "logs stats fuzz fuzzer fuzzing data ball",
    [HINT_OUTPUT] = "out output outputs outdir aflout",
    [HINT_MAIN_INSTANCE] = "main master primary m slave secondary",
    [HINT_INSTANCE] = "main master primary m default s w sec slave secondary helper worker sub",
    [HINT_INPUTS] =
        "queue hangs hangs.* crashes crashes.* corpus seeds in input inputs testcases replayable-* regions poc",
    [HINT_BACKUP] = "~ .bak .old .orig .tmp .save .backup _old _bak _backup _tmp .csv .txt",
    [HINT_SUMMARY] =
        "mean means avg average averages median geomean gmean std stdev stddev sd sem variance pvalue pval a12 iqr "
        "ci speedup improvement aggregated aggregate summary",
    [HINT_LONE_SUMMARY] =
        "min max minimum maximum sum total totals overall p value values dev deviation standard geo geometric "
        "diff delta ratio var q1 q3 rank all",
};

bool hints_at(Span word, Hint hint)
{
	for (Span rest = span_of(words[hint]), one; word.length && span_next(&rest, ' ', &one);) {
		bool open = one.at[one.length - 1] == '*';
		size_t length = one.length - open;
		if ((open ? word.length >= length : word.length == length) && !strncasecmp(one.at, word.at, length))
			return true;
	}
	return false;
}

static bool next_word(const char **name, Span *word)
{
	static const char gaps[] = "-_. #=()[]:/%";
	*name += strspn(*name, gaps);
	*word = (Span){*name, strcspn(*name, gaps)};
	*name += word->length;
	return word->length > 0;
}

bool hints_within(const char *name, Hint hint)
{
	for (Span word; next_word(&name, &word);)
		if (hints_at(word, hint))
			return true;
	return false;
}

Span name_unnumbered(const char *name)
{
	Span stem = span_of(name);
	while (stem.length && is_digit(stem.at[stem.length - 1]))
		stem.length--;
	while (stem.length && is_name_separator(stem.at[stem.length - 1]))
		stem.length--;
	return stem;
}

const char *counter_start(const char *name)
{
	const char *digits = name + strlen(name);
	while (digits > name && is_digit(digits[-1]))
		digits--;
	if (!*digits)
		return NULL;
	const char *end = digits > name && is_name_separator(digits[-1]) ? digits - 1 : digits, *word = end;
	while (word > name && is_letter(word[-1]))
		word--;
	Span prefix = {word, (size_t)(end - word)};
	bool counts = hints_at(prefix, HINT_COUNTER) || (word == name && hints_at(prefix, HINT_LONE_COUNTER));
	/* In afl-n-1 the letter is more likely a variant than a word for a run. */
	counts &= word == name || prefix.length > 1 || end == digits;
	if (counts && (word == name || is_name_separator(word[-1])))
		return word;
	return digits == name || end < digits ? digits : NULL;
}

bool is_counter_name(const char *name)
{
	return counter_start(name) == name;
}

bool is_summary_name(const char *name)
{
	size_t count = 0;
	for (Span word; next_word(&name, &word); count++)
		if (!hints_at(word, HINT_SUMMARY) && !hints_at(word, HINT_LONE_SUMMARY))
			return false;
	return count > 0;
}

bool may_hold_inputs(Span name)
{
	char copy[64] = "";
	memcpy(copy, name.at, MIN(name.length, sizeof copy - 1));
	return hints_at((Span){copy, length_without_archive(copy)}, HINT_INPUTS);
}

bool may_lie_among_inputs(const char *path)
{
	for (Span rest = span_of(path), part; span_next(&rest, '/', &part);)
		if (may_hold_inputs(part))
			return true;
	return false;
}
