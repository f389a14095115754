/* The file formats. A new one is a file in this folder and a row in format.c. A reader knows no layout and no other
 * file. */
#pragma once

#include "core/assemble/timeline.h"
#include "core/base/workers.h"
#include "core/model/account.h"
#include "core/model/settings.h"
#include "importers/grid/parse.h"
#include "importers/grid/where.h"

enum { HEAD_BYTES = 1 << 16 };

typedef enum FileKind {
	KIND_PART,    /* one of the files in a trial's folder, unless it was renamed */
	KIND_TRIAL,   /* the file is the trial */
	KIND_REPORT,  /* coverage that some tool measured; a part of a trial, or the trial */
	KIND_RESULTS, /* a benchmark's digest of many trials */
	KIND_TABLE,
	KIND_SIDECAR, /* tells how the results beside and below it were run */
	KIND_FOLDER,  /* a numbered folder, which is an empty trial if nothing is found in it */
} FileKind;

/* The name that --column gives the role, or NULL. */
const char *chosen_column(const Settings *settings, Role role);
/* The same as single names: A+B are two, unless the header has that, and the ignored ones are a list. */
NameList stated_columns(Arena *arena, const Settings *settings, Role role, NameList header);

/* What a reader is shown to bid on. */
typedef struct Preview {
	const char *name; /* without its folder */
	Span head;        /* the first HEAD_BYTES, as UTF-8 */
	const Settings *settings;
	bool named_by_user;
} Preview;

typedef struct Output {
	Arena *arena;
	VEC(Record) records;
	NoticeList notices;   /* without the file's name */
	const char *producer; /* where only the content tells it */
	ReadingItems items;   /* its sheets, columns and rows, where no producer fixes them */
	WhereTallies where;
	RemedyList remedies; /* for its refusal */
	FileKind kind;
	bool is_derived; /* it is refused as made from the trials, so nothing is lost */
	bool guessed;    /* only its shape suggests results, so it gives way to files that surely hold some */
} Output;

typedef enum Feed { FEED_LINES, FEED_TEXT, FEED_BYTES } Feed;
typedef enum Bid { BID_NONE, BID_POSSIBLE, BID_PLAUSIBLE, BID_LIKELY, BID_CERTAIN } Bid;

typedef struct Format {
	const char *name;     /* of the producer, as the trials table shows it */
	const char *own_name; /* the file's usual name, if it has one */
	FileKind kind;
	Feed feeds;
	bool grows;             /* finish() leaves the state as it is, so --watch can go on from there */
	bool may_have_preamble; /* any amount of other output may come first */
	size_t state_size;      /* the state starts zeroed */
	Bid (*bid)(const Preview *preview);
	void (*start)(void *state, Parse *parse, Span head); /* may be NULL, like release */
	void (*feed)(void *state, Parse *parse, Span bytes);
	/* Under FEED_LINES, `tail` is what follows the last newline. */
	void (*finish)(void *state, Parse *parse, Span tail, Output *output);
	void (*release)(void *state);
	const struct LineScanner *scanner; /* lets all CPUs share one large file; may be NULL */
} Format;

extern const Format *const formats[];
extern const size_t format_count;
extern const Format afl_plot_format, afl_stats_format, afl_bitmap_format, afl_setup_format, honggfuzz_format,
    angora_format, libfuzzer_format, fuzzbench_format, magma_json_format, magma_settings_format,
    profuzzbench_run_format, profuzzbench_results_format, one_number_format, showmap_format, lcov_format,
    llvm_cov_format, gcovr_table_format, gcovr_summary_format, source_coverage_format, crash_table_format,
    manifest_format;

/* Whether the name is some format's usual one. */
bool is_usual_name(const char *name);

/* A record's timeline, with a warning if rows were skipped as absurd. */
const Timeline *output_timeline(Output *output, const TimelineBuilder *builder);
void output_note_cut_row(Output *output, const Parse *parse, Span tail);
#define OUTPUT_KEEP(output, value) ((const __typeof__(value) *)ARENA_COPY((output)->arena, &(value), 1))
