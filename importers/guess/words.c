#include "importers/guess/words.h"

#include <string.h>
#include <strings.h>

/* A word that ends in a star stands for all that begin so. */
static const char *const words[WORD_LISTS] = {
    [WORDS_BASELINE] = "baseline base control vanilla",
    [WORDS_EARLIER] = "main master trunk main master trunk main master old before",
    [WORDS_LATER] = "branch branch branch feature* feature* feature* pr pr new after",
    [WORDS_CONFIG] =
        ("config* cfg* variant* dict nodict cmplog laf new old ours plain default patched treatment experimental "
         "modified stock upstream before after none empty seeded noseed* random orig original on off with without"),
    [WORDS_FUZZER] =
        ("afl* libafl* winafl* libfuzzer* honggfuzz* hfuzz* mopt* entropic* eclipser* angora* qsym* symcc* "
         "fairfuzz* ecofuzz* centipede* syzkaller* fuzzilli* nautilus* superion* redqueen* kelinci* zest jazzer"),
    [WORDS_TARGET] =
        ("lib* target* bug* cve* bench* prog* subject* readelf objdump nm size strip strings cxxfilt tcpdump openssl "
         "sqlite "
         "sqlite3 php lua poppler freetype freetype2 harfbuzz zlib curl cjson json jsoncpp xmllint djpeg png jpeg "
         "xml sql tiff re2 bloaty mujs ffmpeg lcms proj4 woff2 vorbis v8 jsc spidermonkey"),
    [WORDS_MEASUREMENT] =
        ("cov coverage edge edges branch branches line lines function functions region regions block blocks "
         "features paths corpus crashes bugs execs throughput speed"),
    [WORDS_COUNTER] =
        "trial run rep repeat repetition replica round iter iteration seed num no job r t n i try attempt",
    [WORDS_LONE_COUNTER] = "out output fuzz fuzzer exp test instance inst campaign log result",
    [WORDS_GENERIC] =
        ("out output outputs result results run runs data experiments exp log logs default plot plot_data stdin "
         "afl-out afl_out fuzz fuzzer fuzzing stderr stdout stats statsfile bench benchd_results coverage cov "
         "current nohup config cfg"),
    [WORDS_NAMELESS] = "out output outputs results result runs data experiments logs default plot_data stdin afl-out",
    [WORDS_GENERIC_BINARY] =
        "fuzz fuzzer fuzz_target fuzz-target harness target main a.out app test driver binary python python3 java",
    [WORDS_WRAPPER] =
        ("default afl findings finding sync sync_dir syncdir main master m s1 f0 results result work workdir log "
         "logs stats fuzz fuzzer fuzzing data ball"),
    [WORDS_OUTPUT] = "out output outputs outdir aflout",
    [WORDS_MAIN_INSTANCE] = "main master primary m slave secondary",
    [WORDS_INSTANCE] = "main master primary m default s w sec slave secondary helper worker sub",
    [WORDS_INPUTS] =
        "queue hangs hangs.* crashes crashes.* corpus seeds in input inputs testcases replayable-* regions poc",
    [WORDS_BACKUP] = "~ .bak .old .orig .tmp .save .backup _old _bak _backup _tmp .csv .txt",
    [WORDS_EXTENSION] = "csv tsv txt log json dat data out err stats jsonl ndjson xlsx xlsm toml info lcov",
    [WORDS_DOCUMENT] = "readme changelog changes news copyright copying license authors",
    [WORDS_DOCUMENT_EXTENSION] =
        "c cc cpp cxx h hpp py rs go java js ts pl pm rb sh patch diff md rst pod html css svg tex sty tikz ipynb pdf",
    [WORDS_MAGMA_WRAPPER] = "ball findings default",
    [WORDS_MAGMA_SCRATCH] = "log cache poc tmp",
    [WORDS_TARGET_OPTION] = (FACT_BINARY " " FACT_MAP_SIZE " -i -t -m -V -E"),
    [WORDS_USED_OPTION] = "-x -c -N",
    [WORDS_SUMMARY] = ("mean means avg average averages median geomean gmean stdev stddev variance pvalue pval a12 iqr "
                       "speedup improvement aggregated aggregate summary"),
    [WORDS_MAYBE_SUMMARY] = "std sd sem ci",
    [WORDS_BESIDE_SUMMARY] = ("min max minimum maximum sum total totals overall p value values dev deviation standard "
                              "geo geometric diff delta ratio var q1 q3 rank all"),
    [WORDS_VALUE] = "value values",
    [WORDS_NOT_COVERAGE] = "delta missed miss uncovered time type update last id name no number of",
    [WORDS_TOTAL] = "total",
    [WORDS_SHARE] = "pct percent percentage perc rate ratio",
    [WORDS_COUNTED] = "regions functions lines branches blocks edges instructions methods",
    [WORDS_MISSED] = "missed",
    [WORDS_TIME] = "time times t elapsed timestamp timestamps ts tte ttb stamp date datetime duration runtime uptime",
    [WORDS_BESIDE_TIME] = ("relative rel unix in to bug crash found run total wall clock fuzz fuzzing passed spent utc "
                           "since start into experiment campaign"),
    [WORDS_LENGTH] = "duration runtime uptime run total",
    [WORDS_DATE] = "timestamp ts stamp date datetime unix",
    [WORDS_TIME_TO_BUG] = "time_to_* tte tte_* ttb ttb_* crash_time crash_time_*",
    [WORDS_NUMBER] = "id no nr num number index",
    [WORDS_CAMPAIGN] = "campaign",
    [WORDS_START] = "start",
    [WORDS_SINCE] = "since",
    [WORDS_GAIN] = "new",
    [WORDS_NAME] = "name id",
    [WORDS_INDEX] = "index id no # n unnamed* first-column",
    [WORDS_PLACE] = "core cpu gpu pid worker machine host node slot port",
    [WORDS_RUN_OR_STEP] = "iter iteration iterations round",
    [WORDS_RATE_OR_TOTAL] = "execs",
    [WORDS_SIGNATURE] = "hash signature",
    [WORDS_BUG_DETAIL] = "bug crash type kind frame* stack* addr* location function description",
    [WORDS_NOT_A_MAP] = "objective* crash* stab*",
    [WORDS_OWN_TABLE] = "included p_adj flags verdict caveats p_keep p_lose ratio_low ratio_high put_back",
    [WORDS_QUALIFIER] =
        "new delta last max min avg total unique crash line branch branches edge block function baseline",
    [WORDS_LOGGED] = ("cov* cvg edge* branch* blocks bb bbs bbl pcs lines funcs functions methods regions instr* "
                      "features ft exec* corpus calls abs map bitmap"),
    [WORDS_PROSE] = "line function block branch region method final",
    [WORDS_NEVER] = "never timeout t.o. t/o to inf infinity ∞",
    [WORDS_YES] = "yes y true t found triggered crashed detected ✓ ✔",
    [WORDS_NO] = "no n false f missed miss never timeout censored ✗ ✘",
};

const ColumnWords column_words[] = {
    {ROLE_CONFIG, "config configuration fuzzer fuzzer_name variant tool treatment approach technique", FORCE_DEFINES},
    {ROLE_CONFIG, "engine mode setting strategy arm setup method config_name scheduler mutator condition", FORCE_NAME},
    {ROLE_CONFIG, "experiment group alg", FORCE_PLACE},
    {ROLE_TARGET, "target benchmark subject program target_name binary project harness library", FORCE_DEFINES},
    {ROLE_TARGET, "sut put app application bench prog contract device driver fuzz_target benchmark_name", FORCE_NAME},
    {ROLE_TRIAL,
     "trial run trial_id run_id trial_no run_no trial_number run_number rep repetition repeat replicate round "
     "iteration",
     FORCE_DEFINES},
    {ROLE_TRIAL, "trial_num run_num trial_index run_index replica attempt trials runs", FORCE_NAME},
    {ROLE_COVERAGE,
     "edges edges_covered edges_found covered_edges edge_coverage edge_cov edge_count coverage_edges final_edges "
     "coverage cov final_coverage final",
     .unit = UNIT_EDGES},
    {ROLE_COVERAGE, "branches branches_covered covered_branches branch_coverage branch_cov b_abs",
     .unit = UNIT_BRANCHES},
    {ROLE_COVERAGE, "lines lines_covered covered_lines line_coverage line_cov l_abs", .unit = UNIT_LINES},
    {ROLE_COVERAGE, "blocks basic_blocks block_cov block_coverage num_bbs_total", .unit = UNIT_BLOCKS},
    {ROLE_COVERAGE, "features ft", .unit = UNIT_FEATURES},
    {ROLE_COVERAGE, "coverage_pct cov_pct b_per l_per", .unit = UNIT_PERCENT},
    {ROLE_COVERAGE, "map_size bitmap_cvg", .unit = UNIT_MAP_PERCENT},
    {ROLE_COVERAGE, "regions region_coverage", .unit = UNIT_REGIONS},
    {ROLE_COVERAGE, "functions function_coverage", .unit = UNIT_FUNCTIONS},
    {ROLE_CORPUS, "corpus corpus_count corpus_size paths_total paths total_paths queue_size corp"},
    {ROLE_CRASHES, "crashes saved_crashes unique_crashes objectives"},
    {ROLE_BUG_COUNT, "bugs bugs_found bugs_covered unique_bugs"},
    {ROLE_RATE,
     "execs execs_per_sec execs_per_s execs_per_second execs_s execs_sec exec_s exec_per_sec exec_sec throughput"},
    {ROLE_EXECUTIONS, "executions total_execs execs_done exec_total total_executions"},
    {ROLE_SEED, "seed rng_seed random_seed"},
    {ROLE_MEASUREMENT, "measurement", FORCE_DEFINES},
    {ROLE_MEASUREMENT, "metric measure cov_type coverage_type statistic stat variable property", FORCE_NAME},
    {ROLE_BUG, "bug bug_id cve stack_hash crash_hash bug_hash crash_signature"},
    {ROLE_FOUND, "found bug_found triggered crashed detected"},
    {ROLE_RULE, "curve"},
    {ROLE_MACHINE, "machine host hostname"},
    {ROLE_PROVENANCE, "provenance"},
    {ROLE_STEP, "step steps iter iterations epoch generation tick snapshot"},
};
const size_t column_words_count = COUNT_OF(column_words);

static const struct {
	const char *words;
	Unit unit;
} coverage_words[] = {
    {"edge edges", UNIT_EDGES},
    {"branch branches", UNIT_BRANCHES},
    {"line lines", UNIT_LINES},
    {"block blocks bb bbs bbl pcs", UNIT_BLOCKS},
    {"instrs instructions", "instructions"},
    {"region regions", UNIT_REGIONS},
    {"function functions func funcs method methods", UNIT_FUNCTIONS},
    {"cov coverage covered cover cvg", UNIT_EDGES},
};

static const char *const statistic_words[STATISTIC_COUNT] = {
    [STATISTIC_SUM] = "sum total totals overall all",
    [STATISTIC_MEAN] = "mean means avg average averages overall all",
    [STATISTIC_GEOMEAN] = "geomean gmean geo geometric",
    [STATISTIC_MEDIAN] = "median",
    [STATISTIC_MIN] = "min minimum",
    [STATISTIC_MAX] = "max maximum",
    [STATISTIC_DEVIATION] = "std sd stdev stddev dev deviation",
    [STATISTIC_DIFFERENCE] = "diff delta",
    [STATISTIC_RATIO] = "ratio",
};

static bool is_listed(Span word, const char *list)
{
	if (!word.length)
		return false;
	/* Most are ruled out by their first letter. */
	char first = to_lower(*word.at), firsts[] = {first, (char)(is_letter(first) ? first - 'a' + 'A' : first), 0};
	for (const char *at = list; (at = strpbrk(at, firsts)); at++) {
		if (at > list && at[-1] != ' ')
			continue;
		size_t length = strcspn(at, " "), fixed = length - (at[length - 1] == '*');
		if ((fixed < length ? word.length >= fixed : word.length == fixed) && !strncasecmp(at, word.at, fixed))
			return true;
	}
	return false;
}

bool word_among(Span word, WordList list)
{
	return is_listed(word, words[list]);
}

bool next_word(const char **name, Span *word)
{
	static const char gaps[] = "-_. #=()[]:/%";
	*name += strspn(*name, gaps);
	*word = (Span){*name, strcspn(*name, gaps)};
	*name += word->length;
	return word->length > 0;
}

static bool has_listed(const char *name, const char *list)
{
	for (Span word; next_word(&name, &word);)
		if (is_listed(word, list))
			return true;
	return false;
}

bool name_has(const char *name, WordList list)
{
	return has_listed(name, words[list]);
}

NameList words_of(Arena *arena, WordList list)
{
	return names_split(arena, words[list], ' ');
}

Unit coverage_word_in(const char *name, int *rank)
{
	/* total_edges alone is the size of the map. */
	if (name_has(name, WORDS_TOTAL) && !has_listed(name, coverage_words[COUNT_OF(coverage_words) - 1].words))
		return NULL;
	for (*rank = 0; (size_t)*rank < COUNT_OF(coverage_words); ++*rank)
		if (has_listed(name, coverage_words[*rank].words))
			return coverage_words[*rank].unit;
	return NULL;
}

unsigned statistics_named(const char *name)
{
	unsigned named = 0;
	for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++)
		named |= (unsigned)has_listed(name, statistic_words[statistic]) << statistic;
	return named;
}
