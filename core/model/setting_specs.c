/* The table of settings, and the parser of each. */
#include "core/base/suggest.h"
#include "core/model/crash.h"
#include "core/model/settings.h"

/* A number that fills the text, but for `suffix`. */
static double number_before(const char *text, const char *suffix)
{
	char *end;
	double value = strtod(text, &end);
	return end > text && text_equal(end, suffix) && isfinite(value) ? value : NAN;
}

#define METRIC_NAME(id, name, ...) name,
const char *const metric_names[METRIC_COUNT] = {METRIC_ROWS(METRIC_NAME)};

MetricId metric_named(const char *name)
{
	MetricId id = 0;
	while (id < METRIC_COUNT && !text_equal(metric_names[id], name))
		id++;
	return id;
}

static bool parse_metrics(Settings *settings, const char *text, Error *error)
{
	settings->metrics.count = 0;
	bool seen[METRIC_COUNT] = {false};
	NameList names = names_parse(&settings->arena, text), valid = {0};
	VEC_EACH (name, names) {
		MetricId id = metric_named(*name);
		if (id == METRIC_COUNT) {
			settings->metrics.count = 0;
			text = *name;
			break;
		}
		if (!seen[id])
			settings->metrics.at[settings->metrics.count++] = id;
		seen[id] = true;
	}
	if (settings->metrics.count)
		return true;
	EACH (name, metric_names, METRIC_COUNT)
		VEC_PUSH(&settings->arena, valid, *name);
	return error_set(error, "%s", names_suggest(&settings->arena, valid, text));
}

static bool parse_compare(Settings *settings, const char *text, Error *error)
{
	settings->compare = names_parse(&settings->arena, text);
	VEC_EACH (pair, settings->compare)
		if (!strchr(*pair, ':'))
			return error_set(error, "use pairs of configs, such as new:old,other:old");
	return true;
}

static bool parse_hours(Settings *settings, const char *text, Error *error)
{
	double hours = number_before(text, "");
	/* To the millisecond: 1.1 hours must be 3960 s, not a hair beside a row. */
	settings->horizon_s = round(hours * 3600e3) / 1e3;
	settings->shortest_horizon = text_equal(text, "min");
	return (settings->horizon_s > 0 && hours <= 1e7) || settings->shortest_horizon || text_equal(text, "auto") ||
	       error_set(error, "use a number of hours above 0, such as 24 or 0.5, or min, or auto");
}

static bool parse_alpha(Settings *settings, const char *text, Error *error)
{
	settings->alpha = number_before(text, "");
	return (settings->alpha >= 1e-12 && settings->alpha < 1) ||
	       error_set(error, "use a number between 0 and 1, such as 0.05");
}

static bool parse_configs(Settings *settings, const char *text, Error *error)
{
	(void)error;
	settings->configs = names_parse(&settings->arena, text);
	return true;
}

static bool parse_targets(Settings *settings, const char *text, Error *error)
{
	(void)error;
	settings->targets = names_parse(&settings->arena, text);
	return true;
}

static bool parse_whole(int *whole, const char *text, int least, int most, Error *error)
{
	double number = number_before(text, "");
	if (!(number >= least && number <= most && number == floor(number)))
		return error_set(error, "use a whole number from %d to %d", least, most);
	*whole = (int)number;
	return true;
}

static bool parse_groups(Settings *settings, const char *text, Error *error)
{
	return parse_whole(&settings->groups, text, 1, 100, error);
}

static bool parse_trials(int *trials, const char *text, Error *error)
{
	double count = number_before(text, "");
	if (!(count >= 2 && count <= 1000 && count == floor(count)))
		return error_set(error, "use a whole number of trials from 2 to 1000");
	*trials = (int)count;
	return true;
}

static bool parse_budget(Settings *settings, const char *text, Error *error)
{
	settings->trial_budget = 0;
	return !*text || parse_trials(&settings->trial_budget, text, error);
}

static bool parse_experiment(Settings *settings, const char *text, Error *error)
{
	char *end;
	long number = strtol(text, &end, 10);
	settings->experiment = (int)CLAMP(number, 0, 1000);
	return !*text || (number >= 1 && !*end) || error_set(error, "give its number, from 1");
}

static bool parse_batch(Settings *settings, const char *text, Error *error)
{
	return parse_trials(&settings->batch, text, error);
}

static bool parse_margin(Settings *settings, const char *text, Error *error)
{
	return margins_parse(&settings->arena, text, &settings->margins, error);
}

static bool parse_watch_only(Settings *settings, const char *text, Error *error)
{
	(void)error;
	settings->watch_only = names_parse(&settings->arena, text);
	return true;
}

static bool parse_effect(Settings *settings, const char *text, Error *error)
{
	settings->effect_is_percent = text_ends(text, "%");
	settings->effect = number_before(text, settings->effect_is_percent ? "%" : "");
	return settings->effect > 0 || error_set(error, "use a percentage, such as 2%%, or a number of edges, such as 10");
}

static bool parse_phases(Settings *settings, const char *text, Error *error)
{
	NameList limits = names_parse(&settings->arena, text);
	for (size_t i = 0; i < 2; i++)
		settings->phase_limits_s[i] = limits.count == 2 ? number_before(limits.at[i], "") : NAN;
	return (settings->phase_limits_s[0] > 0 && settings->phase_limits_s[1] > settings->phase_limits_s[0]) ||
	       error_set(error, "use two rising numbers of seconds, such as 300,1800");
}

static bool parse_landmarks(Arena *arena, LandmarkList *landmarks, const char *text, Error *error)
{
	*landmarks = (LandmarkList){0};
	NameList items = names_parse(arena, text);
	VEC_EACH (item, items) {
		const char *sign = strrchr(*item, '=');
		Landmark landmark = {sign ? arena_span(arena, *item, (size_t)(sign - *item)) : NULL,
		                     number_before(sign ? sign + 1 : *item, "")};
		bool repeated = false;
		VEC_EACH (earlier, *landmarks)
			repeated |= text_equal(earlier->target, landmark.target);
		if (repeated || !(landmark.coverage >= 0))
			return error_set(
			    error, "use an amount of coverage, such as 1500, or one for each target, such as lua=1500,png=900");
		VEC_PUSH(arena, *landmarks, landmark);
	}
	return true;
}

static bool parse_goal(Settings *settings, const char *text, Error *error)
{
	return parse_landmarks(&settings->arena, &settings->goals, text, error);
}

static bool parse_seed_coverage(Settings *settings, const char *text, Error *error)
{
	return parse_landmarks(&settings->arena, &settings->seed_coverages, text, error);
}

static bool parse_step(Settings *settings, const char *text, Error *error)
{
	settings->step_s = number_before(text, "");
	return !*text || (settings->step_s > 0 && settings->step_s <= 1e9) ||
	       error_set(error, "use a number of seconds, such as 600");
}

static bool parse_depth(Settings *settings, const char *text, Error *error)
{
	double depth = number_before(text, "");
	if (!(depth >= 1 && depth <= MOST_STACK_DEPTH && depth == floor(depth)))
		return error_set(error, "use a whole number of frames from 1 to %d", MOST_STACK_DEPTH);
	settings->depth = (int)depth;
	return true;
}

static bool parse_map_size(Settings *settings, const char *text, Error *error)
{
	(void)settings;
	double size = number_before(text, "");
	return (size >= 1 && size <= 1e12 && size == floor(size)) ||
	       error_set(error, "use a number of slots, such as 65536");
}

static bool parse_words(Arena *arena, NameList *words, const char *text, const char *valid, Error *error)
{
	*words = names_parse(arena, text);
	NameList choices = names_split(arena, valid, ' ');
	bool all_valid = words->count > 0;
	VEC_EACH (word, *words)
		all_valid &= names_find(choices, *word) >= 0 && names_find(*words, *word) == word - words->at;
	return all_valid || error_set(error, "use one or more of %s, once each", names_join(arena, choices, ", "));
}

static bool parse_cells(Settings *settings, const char *text, Error *error)
{
	return parse_words(&settings->arena, &settings->cells, text, "center median mean time spread n change a12 p mark",
	                   error) &&
	       (settings->cells.count > 1 || !text_equal(settings->cells.at[0], "mark") ||
	        error_set(error, "a mark needs a number to stand beside"));
}

static bool parse_footers(Settings *settings, const char *text, Error *error)
{
	return parse_words(&settings->arena, &settings->footers, text, "change wins rank none", error) &&
	       (settings->footers.count == 1 || names_find(settings->footers, "none") < 0 ||
	        error_set(error, "none stands alone"));
}

static bool parse_order(Settings *settings, const char *text, Error *error)
{
	(void)error;
	settings->order = names_parse(&settings->arena, text);
	return true;
}

static bool parse_decimals(Settings *settings, const char *text, Error *error)
{
	settings->decimals = -1;
	return !*text || parse_whole(&settings->decimals, text, 0, 9, error);
}

static bool parse_panels(Settings *settings, const char *text, Error *error)
{
	settings->panels = 0;
	return !*text || parse_whole(&settings->panels, text, 1, 12, error);
}

static bool parse_width(Settings *settings, const char *text, Error *error)
{
	static const struct {
		const char *name;
		double points;
	} units[] = {{"", 1}, {"pt", 1}, {"in", 72.27}, {"cm", 72.27 / 2.54}, {"mm", 72.27 / 25.4}};
	settings->width = text_equal(text, "auto")     ? WIDTH_AUTO
	                  : text_equal(text, "column") ? WIDTH_COLUMN
	                  : text_equal(text, "page")   ? WIDTH_PAGE
	                                               : WIDTH_GIVEN;
	settings->width_pt = NAN;
	EACH (unit, units, COUNT_OF(units))
		settings->width_pt = known_or(settings->width_pt, unit->points * number_before(text, unit->name));
	return settings->width != WIDTH_GIVEN || (settings->width_pt >= 100 && settings->width_pt <= 2000) ||
	       error_set(error, "use column, page, or a width from 100 to 2000 points, such as 240, 8.5cm or 3.3in");
}

static bool parse_label(Settings *settings, const char *text, Error *error)
{
	(void)settings;
	for (; *text; text++)
		if (!is_letter(*text) && !is_digit(*text) && !strchr(":-_.+/", *text))
			return error_set(error, "use letters, digits and :-_.+/, as in tab:coverage");
	return true;
}

static bool parse_macro(Settings *settings, const char *text, Error *error)
{
	(void)settings;
	size_t length = *text == '\\';
	while (length && is_letter(text[length]))
		length++;
	return (length > 1 && !text[length]) || error_set(error, "use the name of a LaTeX macro, such as \\tool");
}

#define CHOICE(field, words) .choices = (words), .offset = offsetof(Settings, field)

const SettingSpec setting_specs[SETTING_COUNT] = {
    [SETTING_METRIC] =
        {"metric", "LIST", .fallback = "final,auc", .parse = parse_metrics, .is_particular = true,
         .help = "what to compare",
         .more = "A default that the data lack is passed over. Without coverage it is bugs, corpus or execs, and on a "
                 "budget of executions final-at-execs."},
    [SETTING_BASELINE] =
        {"baseline", "NAME", .fallback = "", .help = "the config that the others are compared with",
         .more =
             "Else one called baseline, base, control or vanilla; else the first of main and branch, old and new, or "
             "before and after; else the first in natural order, which every output calls a guess."},
    [SETTING_COMPARE] = {"compare", "NEW:BASE,...", .fallback = "", .parse = parse_compare,
                         .help = "compare these pairs, as one family, in place of one baseline"},
    [SETTING_HOURS] = {"hours", "N|min", .fallback = "auto", .parse = parse_hours,
                       .help = "the horizon; min is the earliest end of all trials"},
    [SETTING_SHORT] = {"short", CHOICE(short_policy, "drop carry"), .fallback = "drop",
                       .help = "leave short trials out, or keep them at their last value",
                       .more = "A trial is short if it ends before 95% of its target's length."},
    [SETTING_TEST] = {"test", CHOICE(test, "exact asymptotic"), .fallback = "exact", .is_particular = true,
                      .help = "the form of the Mann-Whitney test",
                      .more = "Past 120 trials in the two groups it is always asymptotic."},
    [SETTING_CORRECTION] = {"correction", CHOICE(correction, "holm bonferroni bh by none"), .fallback = "holm",
                            .is_particular = true, .help = "the correction for many tests"},
    [SETTING_FAMILY] = {"family", CHOICE(family, "metric pair all"), .fallback = "metric", .is_particular = true,
                        .help = "which tests are corrected together",
                        .more = "Those of one metric, those of one config and metric, or all."},
    [SETTING_ALPHA] = {"alpha", "P", .fallback = "0.05", .parse = parse_alpha, .is_particular = true,
                       .help = "the level of significance"},
    [SETTING_CENTER] = {"center", CHOICE(center, "median mean"), .fallback = "median", .is_particular = true,
                        .help = "what tables and curves show, and the change compares",
                        .more = "Times to a bug are means unless median is given."},
    [SETTING_CONFIGS] = {"configs", "LIST", .fallback = "", .parse = parse_configs,
                         .help = "analyse these configs alone"},
    [SETTING_TARGETS] = {"targets", "LIST", .fallback = "", .parse = parse_targets,
                         .help = "analyse these targets alone"},
    [SETTING_MEASUREMENT] = {"measurement", "NAME", .fallback = "",
                             .help = "the coverage to use, where trials have several",
                             .more = "By default a neutral one; `own` is the fuzzer's own count."},
    [SETTING_TRUST_BUILDS] = {"trust-builds", CHOICE(trust_builds, "no yes"), .fallback = "no", .is_switch = true,
                              .help = "compare counts even where the builds seem to be on unlike scales",
                              .more = "`measure` puts any configs on one scale."},
    [SETTING_GROUPS] = {"groups", "K", .fallback = "2", .parse = parse_groups, .is_particular = true,
                        .help = "the number of throughput groups"},
    [SETTING_GROUP_BY] = {"group-by", CHOICE(group_by, "relative absolute"), .fallback = "relative",
                          .is_particular = true, .help = "rank execs/s within each config, or over the whole target"},
    [SETTING_MARGIN] = {"margin", "[NAME=]N%|R,...", .fallback = "0.9", .parse = parse_margin, .is_particular = true,
                        .help = "the loss that the gate tolerates, or the ratio to keep; as in 5%,execs=20%,lua=10%"},
    [SETTING_WATCH_ONLY] = {"watch-only", "LIST", .fallback = "", .parse = parse_watch_only, .is_particular = true,
                            .help = "targets that the gate reports, and that do not decide it"},
    [SETTING_BUDGET] = {"budget", "N", .fallback = "", .parse = parse_budget,
                        .help = "the most trials a side; verdicts then allow for a look after every batch",
                        .more = "Fix it and `--batch` before the first trial."},
    [SETTING_BATCH] = {"batch", "N", .fallback = "5", .parse = parse_batch,
                       .help = "the trials a side between two looks"},
    [SETTING_STOP] = {"stop", .choices = STOP_RULE_NAMES, .fallback = "targets", .offset = offsetof(Settings, stop),
                      .help = "the question that a budget is spent on"},
    [SETTING_EXPERIMENT] = {"experiment", "N", .fallback = "", .parse = parse_experiment,
                            .help = "of a run to which trials were added: 1 for the planned ones, 2 for the added"},
    [SETTING_EFFECT] = {"effect", "N|N%", .fallback = "2%", .parse = parse_effect, .is_particular = true,
                        .help = "the change that power is computed for"},
    [SETTING_GOAL] = {"goal", "[TARGET=]N,...", .fallback = "", .parse = parse_goal, .is_particular = true,
                      .help = "the coverage that time-to-goal waits for",
                      .more = "That becomes the default metric. A number alone serves every target that is not named."},
    [SETTING_SEED_COVERAGE] = {"seed-coverage", "[TARGET=]N,...", .fallback = "", .parse = parse_seed_coverage,
                               .is_particular = true, .help = "the seeds' own coverage, which gain is counted from",
                               .more = "That becomes the default metric. Without it, the first rows give an estimate."},
    [SETTING_PHASES] = {"phases", "S,S", .fallback = "300,1800", .parse = parse_phases, .is_particular = true,
                        .help = "seconds without a find until a trial is warm, and cold"},
    [SETTING_PRESET] = {"preset", CHOICE(preset_id, PRESET_NAMES), .fallback = "none",
                        .help = "give the numbers of the Smite project's evaluation script"},
    [SETTING_BAND] =
        {"band", CHOICE(band, "iqr min-max none ci"), .fallback = "iqr", .is_particular = true,
         .help = "the band around a curve; ci is a confidence interval of its centre",
         .more = "That is Student's for a mean; for a median it is by order statistics, which takes 6 trials."},
    [SETTING_AXIS] = {"axis", CHOICE(axis, "time log-time execs"), .fallback = "time", .is_particular = true,
                      .help = "what curves are drawn against"},
    [SETTING_LAYOUT] =
        {"layout", "PATTERN", .fallback = "", .reach = REACH_ASSEMBLY,
         .help = "a template such as {target}/{config}/run{trial}, or a PCRE2 pattern with those named groups"},
    [SETTING_HISTORY] = {"history", CHOICE(history, "no yes"), .fallback = "no", .is_switch = true,
                         .reach = REACH_ASSEMBLY,
                         .help = "read each folder, archive or file in the source as a version, as trend does"},
    [SETTING_VALUE] = {"value", CHOICE(value_role, "none time edges"), .fallback = "none", .reach = REACH_READING,
                       .help = "each file that --layout matches holds this one number"},
    [SETTING_DECIMAL] = {"decimal", CHOICE(decimal, "auto point comma"), .fallback = "auto", .reach = REACH_READING,
                         .help = "the decimal mark in tables"},
    [SETTING_STEP] = {"step", "SECONDS", .fallback = "", .parse = parse_step, .reach = REACH_READING,
                      .help = "the time between the values of a curve that has no clock"},
    [SETTING_DEPTH] = {"depth", "N", .fallback = "3", .parse = parse_depth, .reach = REACH_READING,
                       .help = "the top frames of a crash's stack that tell bugs apart",
                       .more = "It serves `crashes`, the reports in libFuzzer's logs and FuzzBench's crash_key."},
    [SETTING_IGNORE_FRAMES] = {"ignore-frames", "PATTERN", .fallback = "", .reach = REACH_READING,
                               .help = "functions that do not tell bugs apart, such as ^(die|xmalloc)$"},
    [SETTING_COLUMN] = {"column", "ROLE=NAME", .fallback = "", .keyed = true, .reach = REACH_READING,
                        .help = "the column or key for config, target, trial, measurement, seed, edges, time, step, "
                                "end, execs, executions, corpus, crashes, bugs, bug, tte, found, memory, cpu, machine "
                                "or start, a factor, or one to ignore"},
    [SETTING_WHERE] =
        {"where", "KEY[!]=LIST", .fallback = "", .keyed = true, .reach = REACH_READING,
         .help =
             "read only the rows with, or with != without, one of these values in a column, as in experiment=spring"},
    [SETTING_HEADER] = {"header", "LIST", .fallback = "", .reach = REACH_READING,
                        .help = "the names of the columns of a table that has no header"},
    [SETTING_LINE] = {"line", "PATTERN", .fallback = "", .reach = REACH_READING,
                      .help = "read logs by a PCRE2 pattern with the named groups time, edges and execs"},
    [SETTING_MAP_SIZE] = {"map-size", "CONFIG=N", .fallback = "", .parse = parse_map_size, .keyed = true,
                          .reach = REACH_ASSEMBLY,
                          .help = "the slots in a config's map, which turn its percentages into edges"},
    [SETTING_RENAME] = {"rename", "OLD=NEW", .fallback = "", .keyed = true, .reach = REACH_ASSEMBLY,
                        .help = "the name to print for a config, target or bug; equal names merge",
                        .more = "Write an = in the new name as \\=, unless it is in brackets."},
    [SETTING_EXCLUDE] =
        {"exclude", "ID[=REASON]", .fallback = "", .keyed = true,
         .help = "leave the trial config/target/trial out, or all that match a pattern such as new/*/3",
         .more =
             "The * also matches a slash. Exports list the trial with its reason, and the verdicts with it put back."},
    [SETTING_COLUMNS] = {"columns", "[TABLE:]COLUMN[=TITLE],...", .fallback = "", .keyed = true, .is_particular = true,
                         .help = "the columns of a table, their order and their titles"},
    [SETTING_CELLS] =
        {"cells", "LIST", .fallback = "center,change,mark", .parse = parse_cells, .shown_by = "table:main report",
         .help = "what a cell of table main holds: center, median, mean, time, spread, n, change, a12, p, mark",
         .more = "spread is the IQR, or beside a mean the SD; time is that to each bug."},
    [SETTING_FOOTERS] = {"footers", "LIST", .fallback = "change,wins,rank", .parse = parse_footers,
                         .shown_by = "table:main report",
                         .help = "the last rows of table main: change, wins, rank, or none"},
    [SETTING_ORDER] =
        {"order", "LIST|@FILE", .fallback = "", .parse = parse_order, .shown_by = "table plot report",
         .help = "show these configs and targets first, in this order; for a trend, the versions from the oldest",
         .more = "The baseline stays first unless it is named."},
    [SETTING_DECIMALS] = {"decimals", "N", .fallback = "", .parse = parse_decimals, .shown_by = "prose report",
                          .help = "the decimals of values and percentages in tables"},
    [SETTING_PAPER] = {"paper", CHOICE(paper, "article ieee ieee-compsoc acm acm-small usenix llncs"),
                       .fallback = "article", .shown_by = "latex report page",
                       .help = "the class that tables and figures must fit"},
    [SETTING_WIDTH] =
        {"width", "column|page|N", .fallback = "auto", .parse = parse_width, .shown_by = "latex report page",
         .help = "the width of a table or figure; N is in points, or ends in cm, mm or in",
         .more = "With auto, a table takes one column if that loses nothing, and so does a figure of one panel."},
    [SETTING_CAPTION] = {"caption", "TEXT", .fallback = "", .shown_by = "latex html pgf float",
                         .help = "the caption of a table or figure"},
    [SETTING_LABEL] = {"label", "NAME", .fallback = "", .parse = parse_label, .shown_by = "latex pgf float",
                       .help = "its LaTeX label"},
    [SETTING_TABULAR] = {"tabular", CHOICE(tabular, "no yes"), .fallback = "no", .is_switch = true, .shown_by = "latex",
                         .help = "write a bare tabular, for a float of your own"},
    [SETTING_MACRO] = {"macro", "NAME=\\MACRO", .fallback = "", .keyed = true, .parse = parse_macro,
                       .shown_by = "latex pgf float report",
                       .help = "in LaTeX, write that macro for a config or target"},
    [SETTING_PANELS] = {"panels", "N", .fallback = "", .parse = parse_panels, .shown_by = "report page",
                        .help = "the panels in each row of a grid"},
    [SETTING_AXIS_LABELS] = {"axis-labels", CHOICE(axis_labels, "shared each"), .fallback = "shared",
                             .shown_by = "report page",
                             .help = "label a grid's axes once where they agree, or on each panel"},
    [SETTING_LEGEND] = {"legend", CHOICE(legend, "top bottom none"), .fallback = "top", .shown_by = "report legend",
                        .help = "where a figure's one legend goes"},
    [SETTING_HIGHLIGHT] = {"highlight", "CONFIG", .fallback = "", .shown_by = "report page",
                           .help = "draw that config in front, and the others faint"},
    [SETTING_SEED_LINE] = {"seed-line", CHOICE(seed_line, "no yes"), .fallback = "no", .is_switch = true,
                           .shown_by = "plot:curve report", .help = "draw a line at the seeds' coverage"},
};
