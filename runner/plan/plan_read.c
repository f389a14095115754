#include "runner/plan/plan_read.h"

#include "core/base/unicode.h"
#include "core/model/manifest.h"
#include "core/run/command.h"
#include "runner/plan/plan_lines.h"

enum { MOST_LOOKS = 50, MOST_CPUS = 1024, LONGEST_NAME = 100, MOST_SECTIONS = 1000, MOST_KEYS = 1000 };

typedef enum SectionKind { SECTION_NONE, SECTION_CAMPAIGN, SECTION_CONFIG, SECTION_TARGET } SectionKind;

typedef struct PlanReader {
	Arena *arena;
	const char *path;
	Plan *plan;
	Error *error;
	int line;
	SectionKind kind;
	NameList keys; /* of the section at hand */
	int campaign_line, baseline_line, batch_line;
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

static bool read_campaign_key(PlanReader *reader, const char *key, const char *value)
{
	Plan *plan = reader->plan;
	char *end;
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
	if (text_equal(key, "seed")) {
		plan->seed = (double)strtoul(value, &end, 10);
		return (is_digit(*value) && !*end && plan->seed <= UINT32_MAX) ||
		       refuse(reader, "the seed cannot be '%s'; write a whole number under 2^32", value);
	}
	if (!text_equal(key, "baseline"))
		return refuse(
		    reader,
		    "[campaign] has no key '%s'; it takes output, duration, trials, batch, baseline, cpus, seed and min_free",
		    key);
	plan->baseline = value;
	reader->baseline_line = reader->line;
	return true;
}

static bool read_config_key(PlanReader *reader, const char *key, const char *value)
{
	PlanSection *config = &VEC_LAST(reader->plan->configs);
	NameList words = {0};
	Error cause;
	if (text_starts(key, "env.") && is_assignment(arena_printf(reader->arena, "%s=", key + 4))) {
		VEC_PUSH(reader->arena, config->environment,
		         arena_printf(reader->arena, "%s=%s", key + 4, unquoted(reader->arena, value)));
		return true;
	}
	if (!text_among(key, "command env environment"))
		return refuse(reader, "a config has no key '%s'; it takes command, and env = NAME=value for its environment",
		              key);
	if (!command_split(reader->arena, value, &words, &cause))
		return refuse(reader, "%s", cause.message);
	if (text_equal(key, "command")) {
		config->command = value;
		config->command_line = reader->line;
		VEC_EACH (word, words)
			if (!is_assignment(*word))
				return true;
		return refuse(reader, "the command names no program");
	}
	VEC_EACH (word, words) {
		if (!is_assignment(*word))
			return refuse(reader, "'%s' sets no variable; write env = NAME=value, with quotes around blanks", *word);
		VEC_PUSH(reader->arena, config->environment, *word);
	}
	return true;
}

static bool read_entry(PlanReader *reader, const char *key, const char *value)
{
	if (reader->kind == SECTION_NONE)
		return refuse(reader, "'%s' stands before any section; write [campaign] above it", key);
	if (names_find(reader->keys, key) >= 0 && !(reader->kind == SECTION_CONFIG && text_among(key, "env environment")))
		return refuse(reader, "%s is given twice in this section; keep one", key);
	VEC_PUSH(reader->arena, reader->keys, key);
	if (reader->keys.count > MOST_KEYS)
		return refuse(reader, "that is over the limit of %d keys in a section", MOST_KEYS);
	if (reader->kind == SECTION_CONFIG)
		return read_config_key(reader, key, value);
	value = unquoted(reader->arena, value);
	if (reader->kind == SECTION_CAMPAIGN)
		return read_campaign_key(reader, key, value);
	if (text_among(key, OWN_PLACEHOLDERS))
		return refuse(reader, "fuzzstat fills in {%s} by itself; give this key another name%s", key,
		              text_among(key, "corpus seed") ? ", such as seeds" : "");
	VEC_PUSH(reader->arena, VEC_LAST(reader->plan->targets).values, (Fact){key, value});
	return true;
}

static bool check_placeholders(PlanReader *reader, const PlanSection *config)
{
	NameList names =
	    word_placeholders(reader->arena, arena_printf(reader->arena, "%s %s", config->command,
	                                                  names_join(reader->arena, config->environment, " ")));
	names_sort(&names);
	reader->line = config->command_line;
	VEC_EACH (name, names)
		VEC_EACH (target, reader->plan->targets)
			if (!text_among(*name, OWN_PLACEHOLDERS) && !fact_named(target->values, *name))
				return refuse(reader,
				              "nothing fills in {%s} for the target %s; add `%s = …` under line %d, or use one of "
				              "{out}, {corpus}, {seed}, {config}, {target}, {trial} and {duration}",
				              *name, target->name, *name, target->line);
	return true;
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
	if (plan_trial_count(plan) > MOST_PLANNED_TRIALS)
		return refuse(reader, "that is %zu trials in all, over the limit of 100,000", plan_trial_count(plan));
	reader->line = reader->batch_line;
	if (plan->batch && (plan->trials % plan->batch || plan->trials / plan->batch > MOST_LOOKS))
		return refuse(reader, "the %d trials must be 1 to %d whole batches of %d; change either", plan->trials,
		              MOST_LOOKS, plan->batch);
	if (plan->batch && plan->configs.count < 2)
		return refuse(reader, "a batch is for deciding between configs, and there is only one; remove it");
	reader->line = reader->baseline_line;
	NameList names = {0};
	VEC_EACH (config, plan->configs)
		VEC_PUSH(reader->arena, names, config->name);
	plan->baseline = plan->baseline || !names.count ? plan->baseline : names.at[0];
	return section_named(plan->configs, plan->baseline) ||
	       refuse(reader, "the baseline '%s' is no config; choose from %s", plan->baseline,
	              names_in_words(reader->arena, names, 20));
}

bool plan_parse(Arena *arena, const char *path, const char *text, Plan *plan, Error *error)
{
	*plan = (Plan){text, .duration_s = NAN, .seed = NAN, .least_free_bytes = NAN};
	PlanReader reader = {arena, path, plan, error};
	PlanLines lines;
	if (!plan_lines_parse(arena, path, text, &lines, error))
		return false;
	VEC_EACH (line, lines) {
		reader.line = line->number;
		if (!(line->key ? read_entry(&reader, line->key, line->value) : read_heading(&reader, line->value)))
			return false;
	}
	if (!check_campaign(&reader))
		return false;
	VEC_EACH (config, plan->configs) {
		reader.line = config->line;
		if (!config->command)
			return refuse(&reader,
			              "[config %s] lacks a line such as `command = afl-fuzz -i {seeds} -o {out} -- {binary} @@`",
			              config->name);
		if (!check_placeholders(&reader, config))
			return false;
	}
	return true;
}
