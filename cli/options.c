#include "cli/options.h"

#include "cli/list_file.h"
#include "core/analysis/verdict.h"
#include "core/base/suggest.h"
#include "importers/source/threads.h"
#include "importers/study_read.h"
#include "themes/theme.h"

#include <getopt.h>
#include <langinfo.h>
#include <unistd.h>

const OptionSpec option_specs[OPTION_COUNT] = {
    [OPTION_OUTPUT] =
        {"output", "FILE", "where to write (also -o); - is standard output",
         .more =
             "A table or plot takes several, each in the format of its extension. The study, an input, and LaTeX that "
             "fuzzstat did not write are never written over."},
    [OPTION_FORMAT] = {"format", "NAME", "the format, where the extension of -o does not tell it"},
    [OPTION_STANDALONE] = {"standalone", NULL, "write LaTeX that compiles alone"},
    [OPTION_FLOAT] = {"float", "FILE", "also write the LaTeX float that includes the PDF"},
    [OPTION_FILTER] =
        {"filter", "TEXT", "show only the rows that match; no figure changes",
         .more =
             "It is a PCRE2 pattern, or else words that must all occur and fields such as `config:dict`, `-flag:slow` "
             "and `execs<100`."},
    [OPTION_SORT] = {"sort", "[-]COLUMN", "order the rows by that column"},
    [OPTION_TARGET] = {"target", "NAME", "plot that target, not a grid of all"},
    [OPTION_BUG] = {"bug", "NAME", "plot the survival of that bug alone"},
    [OPTION_ZOOM] = {"zoom", "FROM:TO", "plot only that stretch of the curves, as in 30m:2h"},
    [OPTION_NAME] = {"name", "NAME", "what to call the measurement (replay)"},
    [OPTION_TIMEOUT] = {"timeout", "MS", "when a replayed input is tried again, for 5 times as long (10000)"},
    [OPTION_TRUST_COMMAND] = {"trust-command", NULL,
                              "replay though every input fails alike, or all targets share one binary"},
    [OPTION_EXAMPLE] = {"example", "NAME", "print a plan to start from", .choices = "afl libfuzzer"},
    [OPTION_DRY_RUN] = {"dry-run", NULL, "print a plan's commands, CPU-hours and time of finishing"},
    [OPTION_PILOT] = {"pilot", "SOURCE", "with --dry-run: what the plan would find and cost, by these earlier results"},
    [OPTION_ONLY] = {"only", "N", "run only the Nth trial of a plan's schedule, from 1"},
    [OPTION_CANCEL] = {"cancel", NULL, "end the trials of a plan, wherever they run"},
    [OPTION_STUDY] = {"study", "FILE", "take sources and settings from a study; the workbench saves to it",
                      .more = "The command line overrides them."},
    [OPTION_FAIL_ON] =
        {"fail-on", "LIST", "exit with 1 if one of these verdicts occurs",
         .more =
             "They are the table's own, else the summary's. It refuses a baseline that is a guess, and exits with 2 "
             "where nothing could be compared. Finding no loss does not show that there is none; `gate` does."},
    [OPTION_STRICT] = {"strict", NULL, "exit with 2 on any warning"},
    [OPTION_KEEP_GOING] = {"keep-going", NULL, "use what could be read of a cut or corrupt archive"},
    [OPTION_WATCH] = {"watch", NULL, "follow running trials, and mark results as interim",
                      .more = "It needs directories."},
    [OPTION_JOBS] = {"jobs", "N", "use at most so many CPUs (also -j); no result changes",
                     .more = "Under Slurm it limits the trials that run at once."},
    [OPTION_THEME] = {"theme", "NAME|FILE", "the workbench's colours", .choices = "dark light mono colorblind"},
    [OPTION_GLYPHS] = {"glyphs", "NAME", "what text is drawn with (by the locale)", .choices = "braille blocks ascii"},
    [OPTION_NO_MOUSE] = {"no-mouse", NULL, "leave the mouse to the terminal, as for selecting text"},
    [OPTION_HELP] = {"help", NULL, "show a command's help (also -h)"},
    [OPTION_VERSION] = {"version", NULL, "show the version"},
};

enum {
	FIRST_OPTION_CODE = 256,
	FIRST_SETTING_CODE = FIRST_OPTION_CODE + OPTION_COUNT,
	OPERAND_CODE = 1,
	MOST_JOBS = 64
};

static bool add_output(Options *options, const char *path, Error *error)
{
	if (names_find(options->outputs, path) >= 0)
		return error_set(error, "-o names %s twice", path);
	VEC_PUSH(&options->arena, options->outputs, path);
	options->value[OPTION_OUTPUT] = options->outputs.at[0];
	return true;
}

/* A list that is given again grows, so that none of it is dropped. */
static const char *grown(Options *options, const char *earlier, const char *more)
{
	if (!earlier || !*more)
		return more;
	NameList names = names_parse(&options->arena, earlier), added = names_parse(&options->arena, more);
	VEC_EACH (name, added)
		if (names_find(names, *name) < 0)
			VEC_PUSH(&options->arena, names, *name);
	return names_as_typed(&options->arena, names);
}

static bool take_setting(Options *options, SettingId id, const char *text, Error *error)
{
	if (text_among(setting_specs[id].name, "metric compare configs targets watch-only") ||
	    (id == SETTING_MARGIN && strchr(text, '=')))
		text = grown(options, settings_given(options->settings, id, NULL), text);
	if (id == SETTING_ORDER && *text == '@')
		text = list_from_file(&options->arena, setting_specs[id].name, text + 1, error);
	return text && settings_set(options->settings, id, text, error);
}

NameList option_names(Arena *arena)
{
	NameList names = {0};
	EACH (spec, option_specs, OPTION_COUNT)
		VEC_PUSH(arena, names, spec->name);
	EACH (spec, setting_specs, SETTING_COUNT)
		VEC_PUSH(arena, names, spec->name);
	return names;
}

NameList option_choices(Arena *arena, const char *name)
{
	NameList names = {0};
	EACH (spec, option_specs, OPTION_COUNT)
		if (spec->choices && text_equal(spec->name, name))
			return names_split(arena, spec->choices, ' ');
	EACH (spec, setting_specs, SETTING_COUNT)
		if (spec->choices && !spec->is_switch && text_equal(spec->name, name))
			return names_split(arena, spec->choices, ' ');
	EACH (metric, metric_names, text_equal(name, "metric") ? METRIC_COUNT : 0)
		VEC_PUSH(arena, names, *metric);
	for (Verdict verdict = 0; text_equal(name, "fail-on") && verdict < VERDICT_NONE; verdict++)
		VEC_PUSH(arena, names, verdict_name(verdict));
	return names;
}

static bool refuse_unknown(Options *options, const char *word, Error *error)
{
	const char *name = word + strspn(word, "-"),
	           *nearest =
	               names_nearest(option_names(&options->arena), arena_span(&options->arena, name, strcspn(name, "=")));
	return nearest ? error_set(error, "there is no option %s; did you mean --%s?", word, nearest)
	               : error_set(error, "there is no option %s; see `fuzzstat --help`", word);
}

static bool take_word(Options *options, int code, char *const *words, Error *error)
{
	if (code == '?' && optopt >= FIRST_OPTION_CODE)
		return error_set(error, "%s takes no value; leave out the = and what follows", words[optind - 1]);
	if (code == '?')
		return refuse_unknown(options, optopt ? (char[]){'-', (char)optopt, 0} : words[optind - 1], error);
	if (code == ':')
		return error_set(error, "the option %s needs a value; see `fuzzstat help all`", words[optind - 1]);
	if (code >= FIRST_SETTING_CODE)
		return take_setting(options, (SettingId)(code - FIRST_SETTING_CODE), optarg ? optarg : "yes", error);
	if (code == 'o' || code == FIRST_OPTION_CODE + OPTION_OUTPUT)
		return add_output(options, optarg, error);
	if (code == OPERAND_CODE)
		VEC_PUSH(&options->arena, options->operands, optarg);
	else if (code == FIRST_OPTION_CODE + OPTION_FAIL_ON)
		options->value[OPTION_FAIL_ON] = grown(options, options->value[OPTION_FAIL_ON], optarg);
	else
		options->value[code == 'h'   ? OPTION_HELP
		               : code == 'j' ? OPTION_JOBS
		                             : code - FIRST_OPTION_CODE] = optarg ? optarg : "";
	return true;
}

static bool settle_jobs(Options *options, Error *error)
{
	const char *text = options->value[OPTION_JOBS];
	char *end = NULL;
	long jobs = text ? strtol(text, &end, 10) : usable_cpus();
	options->jobs = (int)CLAMP(jobs, 1, MOST_JOBS);
	return !text || (jobs >= 1 && !*end) ||
	       error_set(error, "--jobs cannot be '%s': use a whole number from 1 up", text);
}

static bool settle_glyphs(Options *options, Error *error)
{
	const char *name = options->value[OPTION_GLYPHS];
	options->glyphs = text_equal(nl_langinfo(CODESET), "UTF-8") ? GLYPHS_BRAILLE : GLYPHS_ASCII;
	for (Glyphs glyphs = 0; name && glyphs < GLYPHS_COUNT; glyphs++)
		if (text_equal(name, glyph_tier_names[glyphs])) {
			options->glyphs = glyphs;
			return true;
		}
	return !name || error_set(error, "--glyphs cannot be '%s': %s", name,
	                          names_suggest(&options->arena, option_choices(&options->arena, "glyphs"), name));
}

static bool settle_verdicts(Options *options, Error *error)
{
	const char *text = options->value[OPTION_FAIL_ON];
	NameList names = names_parse(&options->arena, text ? text : "");
	VEC_EACH (name, names)
		options->failing |= BIT(verdict_named(*name));
	if (!text || (names.count && !(options->failing & BIT(VERDICT_NONE))))
		return true;
	return error_set(error, "--fail-on cannot be '%s': %s", text,
	                 names_suggest(&options->arena, option_choices(&options->arena, "fail-on"), text));
}

static const struct option *long_options(Arena *arena)
{
	VEC(struct option) options = {0};
	for (int id = 0; id < OPTION_COUNT; id++)
		VEC_PUSH(arena, options,
		         (struct option){option_specs[id].name, option_specs[id].argument ? required_argument : no_argument,
		                         NULL, FIRST_OPTION_CODE + id});
	for (int id = 0; id < SETTING_COUNT; id++)
		VEC_PUSH(arena, options,
		         (struct option){setting_specs[id].name,
		                         setting_specs[id].is_switch ? optional_argument : required_argument, NULL,
		                         FIRST_SETTING_CODE + id});
	VEC_PUSH(arena, options, (struct option){0});
	return options.at;
}

bool options_parse(Options *options, int count, char **words, Error *error)
{
	*options = (Options){.settings = settings_new()};
	const struct option *known_options = long_options(&options->arena);
	opterr = 0;
	for (int code; (code = getopt_long(count, words, "-:o:j:h", known_options, NULL)) != -1;)
		if (!take_word(options, code, words, error))
			return false;
	options->operands_before_dashes = options->operands.count;
	while (optind < count)
		VEC_PUSH(&options->arena, options->operands, words[optind++]);
	options->tolerance = (Tolerance){options->value[OPTION_STRICT], options->value[OPTION_KEEP_GOING]};
	Theme theme;
	return (!options->value[OPTION_THEME] || theme_load(&theme, options->value[OPTION_THEME], error)) &&
	       settle_jobs(options, error) && settle_glyphs(options, error) && settle_verdicts(options, error);
}

void options_free(Options *options)
{
	settings_free(options->settings);
	arena_free(&options->arena);
}

bool options_for_outputs(Options *options, bool (*is_format)(const char *name), OptionsList *each, Error *error)
{
	size_t count = MAX(options->outputs.count, 1);
	*each = (OptionsList){ARENA_NEW(&options->arena, Options, count), count, count};
	bool uses_format = count == 1 || !options->value[OPTION_FORMAT];
	for (size_t i = 0; i < count; i++) {
		each->at[i] = *options;
		if (count == 1)
			break;
		const char *path = each->at[i].value[OPTION_OUTPUT] = options->outputs.at[i],
		           *dot = strrchr(path_base(path), '.');
		if (dot && is_format(dot + 1))
			each->at[i].value[OPTION_FORMAT] = NULL;
		else
			uses_format = true;
	}
	return uses_format || error_set(error, "--format has no effect, since the extension of each -o names its format");
}

const char *options_take_operand(Options *options)
{
	if (!options->operands_before_dashes)
		return NULL;
	options->operands_before_dashes--;
	options->operands.count--;
	options->operands.capacity--;
	return *options->operands.at++;
}

Study *options_study(const Options *options, bool may_be_new, Error *error)
{
	const char *path = options->value[OPTION_STUDY];
	bool stored = path && !(may_be_new && access(path, F_OK));
	Study *study = stored ? study_read(path, error) : study_new((NameList){0}, NULL, (NameList){0});
	if (!study)
		return NULL;
	if (options->operands.count)
		study->sources.count = 0;
	VEC_EACH (source, options->operands)
		VEC_PUSH(&study->arena, study->sources, arena_string(&study->arena, *source));
	/* One baseline and chosen pairs rule each other out, so the one given last wins. */
	if (settings_given(options->settings, SETTING_BASELINE, NULL))
		settings_set(study->settings, SETTING_COMPARE, "", NULL);
	VEC_EACH (entry, options->settings->entries)
		settings_put(study->settings, *entry, NULL);
	if (study->sources.count)
		return study;
	error_set(error, "name a source: a directory, an archive, a file, or - for standard input. `fuzzstat demo` shows "
	                 "an example, and `fuzzstat --help` the rest");
	study_free(study);
	return NULL;
}

int options_given_jobs(const Options *options)
{
	return options->value[OPTION_JOBS] ? (int)MIN(strtol(options->value[OPTION_JOBS], NULL, 10), INT32_MAX) : 0;
}
