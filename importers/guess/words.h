/* Every word that guessing knows. A word only suggests: it weighs less than the user, a label or a file's content. */
#pragma once

#include "core/model/record.h"

typedef enum WordList {
	/* In the names of folders, files, configs and targets */
	WORDS_BASELINE, /* the likeliest first */
	WORDS_EARLIER,  /* the baseline, where the word at its place in the next list stands beside it */
	WORDS_LATER,
	WORDS_CONFIG,
	WORDS_FUZZER,
	WORDS_TARGET,
	WORDS_MEASUREMENT,
	WORDS_COUNTER,      /* stands before a trial's number */
	WORDS_LONE_COUNTER, /* likewise, but only as a whole name */
	WORDS_GENERIC,      /* a folder or file that could hold anything */
	WORDS_NAMELESS,     /* too generic even to name a lone config or target */
	WORDS_GENERIC_BINARY,
	WORDS_WRAPPER,
	WORDS_OUTPUT,
	WORDS_MAIN_INSTANCE,
	WORDS_INSTANCE,
	WORDS_INPUTS,
	WORDS_BACKUP,
	WORDS_EXTENSION, /* that says nothing of a trial */
	WORDS_DOCUMENT,
	WORDS_DOCUMENT_EXTENSION, /* or of source code */
	WORDS_MAGMA_WRAPPER,
	WORDS_MAGMA_SCRATCH,
	WORDS_TARGET_OPTION, /* of a fuzzer, whose value goes with the target */
	WORDS_USED_OPTION,   /* likewise, though whether it is used goes with the config */
	/* For statistics */
	WORDS_SUMMARY,
	WORDS_MAYBE_SUMMARY,  /* or the name of a program or a config */
	WORDS_BESIDE_SUMMARY, /* likewise, but only where a name has no other words */
	/* In the names of columns */
	WORDS_VALUE,
	WORDS_NOT_COVERAGE,
	WORDS_TOTAL,
	WORDS_SHARE,
	WORDS_COUNTED, /* a total, where the missed ones stand beside it */
	WORDS_MISSED,
	WORDS_TIME,
	WORDS_BESIDE_TIME,
	WORDS_LENGTH,
	WORDS_DATE,
	WORDS_TIME_TO_BUG,
	WORDS_NUMBER,
	WORDS_CAMPAIGN, /* counts trials, but only before a word for a number */
	WORDS_START,
	WORDS_SINCE,
	WORDS_GAIN,
	WORDS_NAME,
	WORDS_INDEX,
	WORDS_PLACE,
	WORDS_RUN_OR_STEP,
	WORDS_RATE_OR_TOTAL,
	WORDS_SIGNATURE, /* of a crash, as opposed to a known bug */
	WORDS_BUG_DETAIL,
	WORDS_NOT_A_MAP, /* among LibAFL's ratios */
	WORDS_OWN_TABLE, /* fuzzstat's tables have two of these */
	/* In logs and cells */
	WORDS_QUALIFIER, /* belongs to the word after it */
	WORDS_LOGGED,    /* every log that can be read has one beside a number */
	WORDS_PROSE,     /* too common to show by itself that a log counts coverage */
	WORDS_NEVER,
	WORDS_YES,
	WORDS_NO,
	WORD_LISTS
} WordList;

/* In any letter case. */
bool word_among(Span word, WordList list);
/* Whether one of the name's words is. */
bool name_has(const char *name, WordList list);
/* Cuts the next word off the front of a name. False when none is left. */
bool next_word(const char **name, Span *word);
NameList words_of(Arena *arena, WordList list);

/* The names of the columns with one role. The earlier a name, the likelier it is meant. */
typedef struct ColumnWords { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of reading */
	Role role;
	const char *names;
	Force force;
	Unit unit;
} ColumnWords;
extern const ColumnWords column_words[];
extern const size_t column_words_count;

/* The unit that one of a name's words gives coverage, and that word's rank; NULL without one. */
Unit coverage_word_in(const char *name, int *rank);

typedef enum Statistic {
	STATISTIC_SUM,
	STATISTIC_MEAN,
	STATISTIC_GEOMEAN,
	STATISTIC_MEDIAN,
	STATISTIC_MIN,
	STATISTIC_MAX,
	STATISTIC_DEVIATION,
	STATISTIC_DIFFERENCE,
	STATISTIC_RATIO,
	STATISTIC_COUNT
} Statistic;

/* A bit for each that the name may stand for. */
unsigned statistics_named(const char *name);
