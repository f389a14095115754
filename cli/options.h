/* The command line. Settings come from their own table; the options here are those that no study stores. */
#pragma once

#include "core/model/study.h"
#include "themes/glyphs.h"
#include "workspace/say.h"

typedef enum OptionId {
	OPTION_OUTPUT,
	OPTION_FORMAT,
	OPTION_STANDALONE,
	OPTION_FLOAT,
	OPTION_FILTER,
	OPTION_SORT,
	OPTION_TARGET,
	OPTION_BUG,
	OPTION_ZOOM,
	OPTION_NAME,
	OPTION_TIMEOUT,
	OPTION_TRUST_COMMAND,
	OPTION_EXAMPLE,
	OPTION_DRY_RUN,
	OPTION_PILOT,
	OPTION_ONLY,
	OPTION_CANCEL,
	OPTION_STUDY,
	OPTION_FAIL_ON,
	OPTION_STRICT,
	OPTION_KEEP_GOING,
	OPTION_WATCH,
	OPTION_JOBS,
	OPTION_THEME,
	OPTION_GLYPHS,
	OPTION_NO_MOUSE,
	OPTION_HELP,
	OPTION_VERSION,
	OPTION_COUNT,
} OptionId;

typedef struct OptionSpec {
	const char *name;
	const char *argument; /* NULL for a switch */
	const char *help;
	const char *more;    /* sentences after the help, or NULL */
	const char *choices; /* separated by spaces, or NULL */
} OptionSpec;

extern const OptionSpec option_specs[OPTION_COUNT];
/* Both are of the settings too. */
NameList option_names(Arena *arena);
NameList option_choices(Arena *arena, const char *name);

typedef struct Options {
	Arena arena;
	const char *value[OPTION_COUNT]; /* NULL unless given; empty for a switch */
	NameList outputs;                /* every -o; the first is also among the values */
	NameList operands;               /* a command takes its own off the front */
	size_t operands_before_dashes;
	Settings *settings; /* as given on the command line */
	int jobs;
	Glyphs glyphs;
	Tolerance tolerance;
	bool is_stored;   /* they are those of an output in a study */
	unsigned failing; /* a bit for each Verdict that --fail-on names */
} Options;

bool options_parse(Options *options, int count, char **words, Error *error);
void options_free(Options *options);
/* Shallow copies with one output each. Among several, --format serves those whose extension names no format. */
typedef VEC(Options) OptionsList;
bool options_for_outputs(Options *options, bool (*is_format)(const char *name), OptionsList *each, Error *error);
/* NULL when none is left. */
const char *options_take_operand(Options *options);
/* The study that --study names, if any, with the command line's sources and settings on top. */
Study *options_study(const Options *options, bool may_be_new, Error *error);

/* 0 unless --jobs is given. */
int options_given_jobs(const Options *options);
