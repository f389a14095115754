#include "runner/plan/plan_read.h"

#include "core/base/unicode.h"
#include "core/run/command.h"
#include "core/run/recipe.h"
#include "runner/plan/plan_check.h"
#include "runner/plan/plan_lines.h"
#include "runner/plan/vary.h"
#include "runner/process/container.h"

enum { MOST_LOOKS = 50, LONGEST_NAME = 100, MOST_SECTIONS = 1000, MOST_KEYS = 1000 };

typedef enum SectionKind { SECTION_NONE, SECTION_CAMPAIGN, SECTION_CONFIG, SECTION_TARGET } SectionKind;

typedef struct PlanReader {
	Arena *arena;
	const char *path;
	Plan *plan;
	Error *error;
	int line;
	SectionKind kind;
	NameList keys;         /* of the section at hand */
	NameList placeholders; /* all that the plan uses, in order */
	VariationList variations;
	int campaign_line, baseline_line, batch_line, stop_line;
} PlanReader;

PRINTF_LIKE(2, 3) static bool refuse(const PlanReader *reader, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	const char *cause = arena_vprintf(reader->arena, format, arguments);
	va_end(arguments);
	return error_set(reader->error, "%s:%d: %s", reader->path, reader->line, cause);
}

static const char *unquoted(Arena *arena, const char *value)
{
	size_t length = strlen(value);
	bool quoted = length >= 2 && (*value == '"' || *value == '\'') && strchr(value + 1, *value) == value + length - 1;
	return quoted ? arena_span(arena, value + 1, length - 2) : value;
}

static bool read_heading(PlanReader *reader, const char *text)
{
	Span whole = span_trim(span_of(text)), word = {whole.at, MIN(strcspn(whole.at, " \t:.\""), whole.length)},
	     rest = span_after(whole, word.length);
	rest = span_trim(span_after(rest, rest.length && strchr(":.", *rest.at)));
	const char *name = unquoted(reader->arena, arena_span(reader->arena, rest.at, rest.length));
	reader->keys.count = 0;
	if (span_among(word, "campaign") && !*name) {
		bool is_first = !reader->campaign_line;
		reader->kind = SECTION_CAMPAIGN;
		reader->campaign_line = reader->line;
		return is_first || refuse(reader, "[campaign] comes twice; join the two");
	}
	if (!span_among(word, "config target"))
		return refuse(reader, "[%s] is unknown; a section is [campaign], [config NAME] or [target NAME]", text);
	reader->kind = span_among(word, "config") ? SECTION_CONFIG : SECTION_TARGET;
	SectionList *sections = reader->kind == SECTION_CONFIG ? &reader->plan->configs : &reader->plan->targets;
	if (!*name || *name == '.' || strchr(name, '/') || strlen(name) > LONGEST_NAME || text_equal(name, MANIFEST_NAME) ||
	    !text_equal(name, text_printable(reader->arena, span_of(name))))
		return refuse(
		    reader,
		    "[%s] needs a name that a folder can have: 1 to %d printable characters, with no slash, and no dot first",
		    text, LONGEST_NAME);
	VEC_EACH (earlier, *sections)
		if (!strcasecmp(earlier->name, name))
			return refuse(reader, "[%s] is there already, in line %d; give it another name", text, earlier->line);
	VEC_PUSH(reader->arena, *sections, (PlanSection){name, .line = reader->line});
	return sections->count <= MOST_SECTIONS ||
	       refuse(reader, "that is over the limit of %d such sections", MOST_SECTIONS);
}

static bool read_count(const PlanReader *reader, const char *key, const char *value, int *count)
{
	char *end;
	long number = strtol(value, &end, 10);
	*count = (int)CLAMP(number, 0, MOST_PLANNED_TRIALS);
	return (number >= 1 && number <= MOST_PLANNED_TRIALS && !*end) ||
	       refuse(reader, "%s cannot be '%s'; write a whole number from 1 to 100000", key, value);
}

/* A lone number from 2 up is a count, as people mean it; 4-4 is the CPU of that number. */
static bool read_cpus(PlanReader *reader, const char *value)
{
	Plan *plan = reader->plan;
	plan->cpus_line = reader->line;
	bool valid = *value;
	for (const char *at = value; valid && *at; at += strspn(at, ", ")) {
		char *end = NULL;
		long first = is_digit(*at) ? strtol(at, &end, 10) : -1, last = first;
		if (end && *end == '-')
			last = is_digit(end[1]) ? strtol(end + 1, &end, 10) : -1;
		valid = end && last >= first && last < MOST_CPUS && (!*end || strchr(", ", *end));
		for (long cpu = first; valid && cpu <= last; cpu++)
			VEC_PUSH(reader->arena, plan->cpus, (int)cpu);
		valid = valid && plan->cpus.count <= MOST_CPUS;
		at = valid ? end : at;
	}
	if (valid && !value[strspn(value, "0123456789")] && plan->cpus.at[0] >= 2) {
		plan->cpu_count = plan->cpus.at[0];
		plan->cpus.count = 0;
	}
	return valid || refuse(reader, "cpus cannot be '%s'; list CPUs as in 0-3,8, or give their count", value);
}

static bool read_size(const PlanReader *reader, const char *value, double *bytes)
{
	static const char units[] = "kmgt";
	char *end;
	*bytes = strtod(value, &end);
	end += strspn(end, " ");
	const char *unit = *end ? strchr(units, to_lower(*end)) : NULL;
	*bytes *= unit ? pow(1024, (double)(unit - units + 1)) : 1;
	return (is_digit(*value) && isfinite(*bytes) && (unit ? !end[1] || text_among(end + 1, "b ib") : !*end)) ||
	       refuse(reader, "min_free cannot be '%s'; write a size such as 500M or 20G", value);
}

static bool read_duration(const PlanReader *reader, const char *value)
{
	double duration_s = reader->plan->duration_s = duration_from_text(value);
	if (known(duration_s) && !is_letter(value[strlen(value) - 1]))
		return refuse(reader, "the duration needs a unit; write %ss, %sm or %sh", value, value, value);
	return (duration_s >= 0.1 && duration_s <= 366 * 86400) ||
	       refuse(reader, "the duration cannot be '%s'; write one such as 24h, 30m or 2s, of a year at most", value);
}

static bool read_words(const PlanReader *reader, const char *value, NameList *words)
{
	Error cause;
	return command_split(reader->arena, value, words, &cause) || refuse(reader, "%s", cause.message);
}

static bool check_command(const PlanReader *reader, const char *value)
{
	NameList words;
	if (!read_words(reader, value, &words))
		return false;
	VEC_EACH (word, words)
		if (!is_assignment(*word))
			return true;
	return refuse(reader, "the command names no program");
}

static bool check_sbatch(const PlanReader *reader, const char *value)
{
	NameList words;
	if (!read_words(reader, value, &words))
		return false;
	VEC_EACH (word, words)
		if (text_starts(*word, "-a") ||
		    span_among((Span){*word, strcspn(*word, "=")}, "--array --wrap --wait --test-only"))
			return refuse(reader,
			              "sbatch cannot be given %s, since fuzzstat makes the arrays and follows them; --jobs limits "
			              "how many run at once",
			              *word);
	return true;
}

static bool read_option(const PlanReader *reader, FactList *options, const char *key, const char *value)
{
	static const Fact choices[] = {{"restart", "crash no always"},
	                               {"executor", "local slurm"},
	                               {"engine", ENGINE_NAMES},
	                               {"design", "full leave-one-out"}};
	bool is_command = text_among(key, "before beside after coverage sanitizer");
	value = is_command || text_equal(key, "sbatch") ? value : unquoted(reader->arena, value);
	VEC_PUSH(reader->arena, *options, (Fact){key, value});
	EACH (choice, choices, COUNT_OF(choices))
		if (text_equal(key, choice->name) && !text_among(value, choice->value))
			return refuse(reader, "%s cannot be '%s'; write one of %s", key, value,
			              names_join(reader->arena, names_split(reader->arena, choice->value, ' '), ", "));
	if (text_equal(key, "cores"))
		return read_count(reader, key, value, &(int){0});
	if (text_equal(key, "sbatch"))
		return check_sbatch(reader, value);
	return !is_command || check_command(reader, value);
}

static bool read_campaign_key(PlanReader *reader, const char *key, const char *value)
{
	Plan *plan = reader->plan;
	char *end;
	if (text_among(key, TRIAL_KEYS " executor sbatch engine design"))
		return read_option(reader, &plan->options, key, value);
	value = unquoted(reader->arena, value);
	if (text_equal(key, "output"))
		return *(plan->output = value) || refuse(reader, "output needs the name of a folder");
	if (text_equal(key, "duration"))
		return read_duration(reader, value);
	if (text_equal(key, "trials"))
		return read_count(reader, key, value, &plan->trials);
	if (text_equal(key, "cpus"))
		return read_cpus(reader, value);
	if (text_among(key, "min_free min-free"))
		return read_size(reader, value, &plan->least_free_bytes);
	if (text_equal(key, "batch")) {
		reader->batch_line = reader->line;
		return read_count(reader, key, value, &plan->batch);
	}
	if (text_equal(key, "stop")) {
		reader->stop_line = reader->line;
		return (plan->stop = stop_rule_named(value)) < STOP_RULES ||
		       refuse(reader, "stop cannot be '%s'; write one of overall, best, targets", value);
	}
	if (text_equal(key, "seed")) {
		plan->seed = (double)strtoul(value, &end, 10);
		return (is_digit(*value) && !*end && plan->seed <= UINT32_MAX) ||
		       refuse(reader, "the seed cannot be '%s'; write a whole number under 2^32", value);
	}
	if (!text_equal(key, "baseline"))
		return refuse(
		    reader,
		    "[campaign] has no key '%s'; it takes output, duration, trials, batch, stop, baseline, cpus, cores, "
		    "restart, executor and others that `man fuzzstat-plan` lists",
		    key);
	plan->baseline = value;
	reader->baseline_line = reader->line;
	return true;
}

static bool is_environment_key(const char *key)
{
	return text_among(key, "env environment") || text_starts(key, "env.");
}

static bool read_environment(const PlanReader *reader, PlanSection *section, const char *key, const char *value)
{
	NameList words = {0};
	if (text_starts(key, "env."))
		VEC_PUSH(reader->arena, words, arena_printf(reader->arena, "%s=%s", key + 4, unquoted(reader->arena, value)));
	else if (!read_words(reader, value, &words))
		return false;
	VEC_EACH (word, words) {
		if (!is_assignment(*word))
			return refuse(reader, "'%s' sets no variable; write env = NAME=value, with quotes around blanks", *word);
		VEC_PUSH(reader->arena, section->environment, *word);
	}
	return true;
}

static bool read_variation(PlanReader *reader, const char *name, const char *value)
{
	Variation variation = {reader->plan->configs.count - 1, reader->line};
	Error cause;
	if (!variation_parse(reader->arena, name, value, &variation, &cause))
		return refuse(reader, "%s", cause.message);
	VEC_PUSH(reader->arena, reader->variations, variation);
	return true;
}

static bool read_config_key(PlanReader *reader, const char *key, const char *value)
{
	PlanSection *config = &VEC_LAST(reader->plan->configs);
	if (is_environment_key(key))
		return read_environment(reader, config, key, value);
	if (text_starts(key, VARY_PREFIX))
		return read_variation(reader, key + strlen(VARY_PREFIX), value);
	if (text_among(key, TRIAL_KEYS " design"))
		return read_option(reader, &config->options, key, value);
	if (!text_equal(key, "command"))
		return refuse(
		    reader,
		    "a config has no key '%s'; it takes command, vary.NAME, and env = NAME=value for its environment; `man "
		    "fuzzstat-plan` has the rest",
		    key);
	config->command_line = config->commands.count ? config->command_line : reader->line;
	VEC_PUSH(reader->arena, config->commands, value);
	return check_command(reader, value);
}

/* A key that the plan uses as a placeholder is only that, whatever its name. */
static bool read_target_key(PlanReader *reader, const char *key, const char *value)
{
	PlanSection *target = &VEC_LAST(reader->plan->targets);
	bool is_placeholder = names_search(reader->placeholders, key) >= 0;
	if (text_starts(key, VARY_PREFIX))
		return refuse(reader, "%s belongs in a [config]; a target's keys may then use its placeholder", key);
	if (text_among(key, OWN_PLACEHOLDERS))
		return refuse(reader, "fuzzstat fills in {%s} by itself; give this key another name%s", key,
		              text_among(key, "corpus seed") ? ", such as seeds" : "");
	if (is_environment_key(key) && !is_placeholder)
		return read_environment(reader, target, key, value);
	if (text_equal(key, "cores") || (text_among(key, TRIAL_KEYS " " REPLAY_KEYS) && !is_placeholder))
		return read_option(reader, &target->options, key, value);
	bool is_split = text_equal(key, "args");
	VEC_PUSH(reader->arena, target->values, (Fact){key, is_split ? value : unquoted(reader->arena, value)});
	return !is_split || read_words(reader, value, &(NameList){0});
}

static bool read_entry(PlanReader *reader, const char *key, const char *value)
{
	if (reader->kind == SECTION_NONE)
		return refuse(reader, "'%s' stands before any section; write [campaign] above it", key);
	if (names_find(reader->keys, key) >= 0 &&
	    !text_among(key, reader->kind == SECTION_CONFIG ? "env environment command" : "env environment"))
		return refuse(reader, "%s is given twice in this section; keep one", key);
	VEC_PUSH(reader->arena, reader->keys, key);
	if (reader->keys.count > MOST_KEYS)
		return refuse(reader, "that is over the limit of %d keys in a section", MOST_KEYS);
	if (reader->kind == SECTION_CONFIG)
		return read_config_key(reader, key, value);
	return (reader->kind == SECTION_CAMPAIGN ? read_campaign_key : read_target_key)(reader, key, value);
}

/* The name of a section that varies stands for its first config. */
static bool choose_baseline(PlanReader *reader)
{
	Plan *plan = reader->plan;
	reader->line = reader->baseline_line;
	VEC_EACH (config, plan->configs)
		if (plan->baseline && text_equal(config->variant.family, plan->baseline) &&
		    !section_named(plan->configs, plan->baseline))
			plan->baseline = config->name;
	NameList names = {0};
	VEC_EACH (config, plan->configs)
		VEC_PUSH(reader->arena, names, config->name);
	plan->baseline = plan->baseline || !names.count ? plan->baseline : names.at[0];
	return section_named(plan->configs, plan->baseline) ||
	       refuse(reader, "the baseline '%s' is no config; choose from %s", plan->baseline,
	              names_in_words(reader->arena, names, 20));
}

static bool check_campaign(PlanReader *reader)
{
	Plan *plan = reader->plan;
	reader->line = MAX(reader->campaign_line, 1);
	if (!reader->campaign_line || !plan->configs.count || !plan->targets.count)
		return refuse(reader, "there is no %s; `fuzzstat run --example afl` prints a whole plan",
		              !reader->campaign_line ? "[campaign]"
		              : !plan->configs.count ? "[config NAME]"
		                                     : "[target NAME]");
	if (!plan->output || !known(plan->duration_s) || !plan->trials)
		return refuse(reader, "[campaign] lacks a line such as `%s`",
		              !plan->output   ? "output = runs"
		              : !plan->trials ? "trials = 30"
		                              : "duration = 24h");
	Error cause;
	if (!variations_expand(reader->arena, plan, reader->variations, &reader->line, &cause))
		return refuse(reader, "%s", cause.message);
	reader->line = reader->campaign_line;
	if (plan_trial_count(plan) > MOST_PLANNED_TRIALS)
		return refuse(reader, "that is %zu trials in all, over the limit of 100,000", plan_trial_count(plan));
	const char *executor = fact_named(plan->options, "executor");
	bool is_slurm = executor && text_among(executor, "slurm");
	if (fact_named(plan->options, "sbatch") && !is_slurm)
		return refuse(reader, "sbatch has no effect without `executor = slurm`; add that, or remove it");
	if (is_slurm && plan->cpus_line)
		return refuse(reader, "Slurm chooses the CPUs; remove cpus, and let `cores` say how many a trial gets");
	reader->line = reader->batch_line;
	if (plan->batch && (plan->trials % plan->batch || plan->trials / plan->batch > MOST_LOOKS))
		return refuse(reader, "the %d trials must be 1 to %d whole batches of %d; change either", plan->trials,
		              MOST_LOOKS, plan->batch);
	if (plan->batch && plan->configs.count < 2)
		return refuse(reader, "a batch is for deciding between configs, and there is only one; remove it");
	reader->line = reader->stop_line;
	if (reader->stop_line && !plan->batch)
		return refuse(reader, "stop needs a line such as `batch = 2`, the trials a side between two looks");
	return choose_baseline(reader);
}

bool plan_parse(Arena *arena, const char *path, const char *text, Plan *plan, Error *error)
{
	*plan = (Plan){text, .duration_s = NAN, .seed = NAN, .least_free_bytes = NAN};
	PlanReader reader = {arena, path, plan, error};
	PlanLines lines;
	if (!plan_lines_parse(arena, path, text, &lines, error))
		return false;
	VEC_EACH (line, lines) {
		NameList names = word_placeholders(arena, line->value);
		VEC_EACH (name, names)
			VEC_PUSH(arena, reader.placeholders, *name);
	}
	names_sort(&reader.placeholders);
	VEC_EACH (line, lines) {
		reader.line = line->number;
		if (!(line->key ? read_entry(&reader, line->key, line->value) : read_heading(&reader, line->value)))
			return false;
	}
	if (!check_campaign(&reader))
		return false;
	VEC_EACH (config, plan->configs) {
		reader.line = config->line;
		if (!config->commands.count)
			return refuse(&reader,
			              "[config %s] lacks a line such as `command = afl-fuzz -i {seeds} -o {out} -- {binary} @@`",
			              config->variant.family ? config->variant.family : config->name);
	}
	return plan_check_recipes(plan, path, error);
}
