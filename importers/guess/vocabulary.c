#include "importers/guess/vocabulary.h"

#include "core/base/map.h"
#include "importers/grid/fields.h"
#include "importers/grid/sheet.h"
#include "importers/guess/hints.h"

/* The earlier a name, the likelier it is meant. */
static const struct ScoreTerm { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of reading */
	Role role;
	const char *names;
	Force force;
	Unit unit;
} terms[] = {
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
    {ROLE_BUG, "bug bug_id cve"},
    {ROLE_RULE, "curve"},
    {ROLE_STEP, "step steps iter iterations epoch generation tick snapshot"},
};

/* A name with one of these words counts coverage, unless it also has one of the words below. */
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
static const char not_coverage[] = "new delta missed miss uncovered time type update last id name no number of";

enum { RANKS_PER_TERM = 64, COMPOUND_RANK = COUNT_OF(terms) * RANKS_PER_TERM, PLAIN_VALUE_RANK = 2 * COMPOUND_RANK };

double time_unit_in(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	double unit_s = 0;
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);)
		unit_s = seconds_in_unit(word) > 0 ? seconds_in_unit(word) : unit_s;
	return unit_s;
}

static bool has_word(const char *key, const char *words)
{
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);)
		if (span_among(word, words))
			return true;
	return false;
}

/* A name that is made of words for time alone. Elapsed time goes before a date. */
static bool means_time(const char *key, Meaning *meaning)
{
	static const char lengths[] = "duration runtime uptime run total",
	                  dates[] = "timestamp ts stamp date datetime unix";
	bool is_time = false;
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);) {
		bool names_time =
		    span_among(
		        word,
		        "time times t elapsed timestamp timestamps ts tte ttb stamp date datetime duration runtime uptime") ||
		    (seconds_in_unit(word) > 0 && word.length > 1 && !span_is(word, "min"));
		if (!names_time && seconds_in_unit(word) == 0 &&
		    !span_among(word, "relative rel unix in to bug found run total wall clock fuzz fuzzing passed spent utc "
		                      "since start into experiment campaign"))
			return false;
		is_time |= names_time;
	}
	bool is_duration = has_word(key, lengths);
	bool is_date = has_word(key, dates) || (has_word(key, "start") && !has_word(key, "since"));
	if (is_time)
		*meaning = (Meaning){ROLE_TIME,
		                     is_duration ? 1
		                     : is_date   ? 2
		                                 : 0,
		                     .unit_s = time_unit_in(key), .is_duration = is_duration};
	return is_time;
}

static bool means_coverage(const char *key, Meaning *meaning)
{
	const char *generic = coverage_words[COUNT_OF(coverage_words) - 1].words;
	/* total_edges alone is the size of the map. */
	if (has_word(key, not_coverage) || (has_word(key, "total") && !has_word(key, generic)))
		return false;
	for (size_t i = 0; i < COUNT_OF(coverage_words); i++)
		if (has_word(key, coverage_words[i].words)) {
			bool share = has_word(key, "pct percent percentage perc rate ratio");
			*meaning = (Meaning){ROLE_COVERAGE, COMPOUND_RANK + (int)i + (share ? RANKS_PER_TERM : 0),
			                     .unit = share ? UNIT_PERCENT : coverage_words[i].unit, .is_compound = true};
			return true;
		}
	return false;
}

/* A word that counts runs, and then one for its number: campaign_id. */
static bool numbers_trials(const char *key)
{
	const char *last = strrchr(key, '_');
	if (!last || !text_among(last + 1, "id no nr num number index"))
		return false;
	Span word = {key, (size_t)(last - key)};
	return word.length > 2 && !span_is(word, "seed") && (hints_at(word, HINT_COUNTER) || span_is(word, "campaign"));
}

static Meaning term_of(const char *key)
{
	EACH (term, terms, COUNT_OF(terms)) {
		int place = key_place(key, term->names);
		if (place >= 0)
			return (Meaning){term->role, (int)(term - terms) * RANKS_PER_TERM + place, term->force, term->unit};
	}
	return (Meaning){ROLE_NONE};
}

/* program_name, tool_id */
static Meaning named_term_of(const char *key)
{
	char stem[HEADER_KEY_BYTES] = "";
	const char *last = strrchr(key, '_');
	if (last && text_among(last + 1, "name id"))
		memcpy(stem, key, (size_t)(last - key));
	Meaning meaning = *stem ? term_of(stem) : (Meaning){ROLE_NONE};
	return meaning.role <= ROLE_TARGET
	           ? (Meaning){meaning.role, COMPOUND_RANK + meaning.rank, MIN(meaning.force, FORCE_NAME)}
	           : (Meaning){ROLE_NONE};
}

bool names_a_place(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	Span first = {key, strcspn(key, "_")};
	return span_among(first, "core cpu gpu pid worker machine host node slot port") &&
	       (!key[first.length] || text_among(key + first.length + 1, "id no nr num number index"));
}

bool names_iterations(const char *name)
{
	return !strncasecmp(name, "iter", strlen("iter"));
}

static Meaning look_up(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	Meaning meaning = term_of(key);
	if (meaning.role != ROLE_NONE || (meaning = named_term_of(key)).role != ROLE_NONE)
		return meaning;
	if (text_among(key, "value values"))
		return (Meaning){ROLE_COVERAGE, PLAIN_VALUE_RANK};
	if (numbers_trials(key))
		return (Meaning){ROLE_TRIAL, COMPOUND_RANK, FORCE_NAME};
	if (means_time(key, &meaning))
		return meaning;
	meaning.is_summary = is_summary_name(name) || hints_within(key, HINT_SUMMARY);
	if (!meaning.is_summary)
		means_coverage(key, &meaning);
	return meaning;
}

/* Each record of a JSON file asks about the same few names again. */
Meaning meaning_of(const char *name)
{
	static _Thread_local struct {
		char name[HEADER_KEY_BYTES];
		Meaning meaning;
	} recent[64];
	size_t length = strlen(name);
	if (!length || length >= HEADER_KEY_BYTES)
		return look_up(name);
	size_t slot = hash_bytes(0, name, length) % COUNT_OF(recent);
	if (!text_equal(recent[slot].name, name)) {
		recent[slot].meaning = look_up(name);
		memcpy(recent[slot].name, name, length + 1);
	}
	return recent[slot].meaning;
}

static Role role_of(const char *name)
{
	return meaning_of(name).role;
}

static bool is_compound(const char *name)
{
	return meaning_of(name).is_compound;
}

static bool qualifies(Span word)
{
	return span_among(word, "new delta last max min avg total unique crash line branch edge block function baseline");
}

const Lexicon lexicon = {role_of, is_compound, is_counter_name, qualifies};
