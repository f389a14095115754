#include "importers/format/sanitizer_report.h"

#include "core/base/unicode.h"
#include <stdio.h>

#define UNDEFINED "undefined-behavior"
#define DEADLY_SIGNAL "deadly-signal"

enum { MOST_FRAMES = 256 };

/* For messages whose first word is not their kind. UBSan names its kinds only under report_error_type=1. */
static const struct {
	const char *words, *kind;
} phrases[] = {
    {"detected memory leaks", "leak"},
    {"deadly signal", DEADLY_SIGNAL},
    {"fuzz target exited", "exit"},
    {"fuzz target overwrites", "overwrites-input"},
    {"data race", "data-race"},
    {"attempting double-free", "double-free"},
    {"attempting free", "bad-free"},
    {"division by zero", "integer-divide-by-zero"},
    {"signed integer overflow", "signed-integer-overflow"},
    {"shift exponent", "invalid-shift-exponent"},
    {"left shift of", "invalid-shift-base"},
    {"out of bounds for type", "out-of-bounds-index"},
    {"null pointer of type", "null-pointer-use"},
    {"misaligned address", "misaligned-pointer-use"},
};

void sanitizer_report_clear(SanitizerReport *report)
{
	arena_free(&report->arena);
	*report = (SanitizerReport){0};
}

/* Empty if the text lacks the label. */
static Span text_after(Span text, const char *label)
{
	const char *at = span_find(text, label);
	return at ? span_after(text, (size_t)(at - text.at) + strlen(label)) : (Span){"", 0};
}

/* `otherwise` is NULL for the message's first word. */
static const char *kind_of(Arena *arena, Span message, const char *otherwise)
{
	EACH (phrase, phrases, COUNT_OF(phrases))
		if (span_find(message, phrase->words))
			return phrase->kind;
	size_t length = 0;
	while (length < message.length && (is_letter(message.at[length]) || message.at[length] == '-'))
		length++;
	return otherwise || !length ? otherwise : arena_span(arena, message.at, length);
}

static void begin_report(SanitizerReport *report)
{
	SanitizerReport fresh = {0};
	memcpy(fresh.assertion, report->assertion, sizeof fresh.assertion);
	sanitizer_report_clear(report);
	*report = fresh;
}

/* A compiler may merge the calls of several assertions, and their messages still tell them apart. */
static bool read_assertion(SanitizerReport *report, Span line)
{
	Span place = text_after(line, " panicked at "), program;
	if (!place.length && span_find(line, ": Assertion ") && span_next(&line, ' ', &program))
		place = line;
	if (!span_next(&place, ' ', &program) || !memchr(program.at, ':', program.length))
		return false;
	program.length -= program.at[program.length - 1] == ':';
	snprintf(report->assertion, sizeof report->assertion, "%.*s", (int)program.length, program.at);
	return true;
}

static bool read_headline(SanitizerReport *report, Span line)
{
	Span undefined = text_after(line, ": runtime error: "), message = text_after(line, "ERROR: libFuzzer: ");
	if (!message.length)
		message = text_after(text_after(line, "ERROR: "), "Sanitizer: ");
	if (!message.length)
		message = text_after(line, "WARNING: MemorySanitizer: ");
	if (!message.length)
		message = text_after(line, "WARNING: ThreadSanitizer: ");
	if (*report->assertion && span_is(line, "stack backtrace:")) {
		begin_report(report);
		report->crash.kind = "ABRT";
		return report->is_backtrace = true;
	}
	if (!message.length && !undefined.length)
		return false;
	begin_report(report);
	report->is_undefined = undefined.length > 0;
	report->crash.kind =
	    undefined.length ? kind_of(&report->arena, undefined, UNDEFINED) : kind_of(&report->arena, message, NULL);
	return true;
}

static void read_summary(SanitizerReport *report, Span summary)
{
	const char *kind = kind_of(&report->arena, summary, NULL);
	if (kind && !text_equal(kind, UNDEFINED))
		report->crash.kind = kind;
	report->past_stack = true;
}

/* What follows "#3 0x55bb in ", or false. */
static bool find_frame(Span line, Span *frame)
{
	const char *mark = span_find(line, "  #");
	Span rest = span_after(line, mark ? (size_t)(mark - line.at) + 3 : line.length), word;
	if (!span_next(&rest, ' ', &word) || !word.length || !is_digit(word.at[word.length - 1]))
		return false;
	if (span_starts(rest, "0x"))
		span_next(&rest, ' ', &word);
	*frame = span_trim(span_after(rest, span_starts(rest, "in ") ? 3 : 0));
	return true;
}

/* Takes "(module+0x1f) (BuildId: 5e)" off its end, and returns module+0x1f. */
static Span cut_module(Span *frame)
{
	const char *build = span_find(*frame, " (BuildId: ");
	if (build)
		frame->length = (size_t)(build - frame->at);
	const char *open = memrchr(frame->at, '(', frame->length);
	if (!open || frame->at[frame->length - 1] != ')')
		return (Span){"", 0};
	Span module = {open + 1, frame->length - (size_t)(open - frame->at) - 2};
	if (!span_find(module, "+0x") && !span_is(module, "<unknown module>"))
		return (Span){"", 0};
	*frame = span_trim((Span){frame->at, (size_t)(open - frame->at)});
	return module;
}

/* Takes file:line off its end. Both a signature and a path may have blanks. */
static Span cut_place(Span *frame)
{
	const char *blank = span_find(*frame, " /"), *close = memrchr(frame->at, ')', frame->length);
	if (!blank && span_starts(*frame, "<")) /* Rust's names have blanks, and its paths none */
		blank = frame->length && is_digit(frame->at[frame->length - 1]) ? memrchr(frame->at, ' ', frame->length) : NULL;
	else if (!blank)
		blank = close ? memrchr(close, ' ', frame->length - (size_t)(close - frame->at))
		              : memchr(frame->at, ' ', frame->length);
	Span place = span_after(*frame, blank ? (size_t)(blank - frame->at) + 1 : frame->length);
	if (!blank || span_among(place, "const & &&"))
		return (Span){"", 0};
	frame->length = (size_t)(blank - frame->at);
	return span_is(place, "<null>") ? (Span){"", 0} : place;
}

static bool is_same_file(const char *place, const char *other)
{
	size_t length = strcspn(path_base(place), ":");
	return !strncmp(path_base(place), path_base(other), length + 1);
}

static void add_frame(SanitizerReport *report, Frame frame, Span module, bool is_named)
{
	Crash *crash = &report->crash;
	if (!crash->stack.count && (!*frame.function || frame_is_runtime(frame, module))) {
		if (text_equal(crash->kind, DEADLY_SIGNAL) && text_ends(frame.function, "abort"))
			crash->kind = "ABRT";
		return;
	}
	if (!crash->stack.count) {
		report->lacks_names = !is_named;
		if (*report->assertion && !frame_line(frame) && (!*frame.place || is_same_file(report->assertion, frame.place)))
			frame.place = text_printable(&report->arena, span_of(report->assertion));
	}
	if (*frame.function)
		VEC_PUSH(&report->arena, crash->stack, frame);
	report->past_stack = crash->stack.count == MOST_FRAMES || text_equal(frame.function, "main") ||
	                     text_equal(frame.function, "LLVMFuzzerTestOneInput") ||
	                     (report->is_backtrace && text_ends(frame.function, "::main"));
}

static void read_frame(SanitizerReport *report, Span text)
{
	Arena *arena = &report->arena;
	Span module = cut_module(&text), place = cut_place(&text);
	bool is_named = text.length && !span_is(text, "<null>");
	add_frame(report,
	          (Frame){is_named ? function_plain_name(arena, text) : path_base(text_printable(arena, module)),
	                  text_printable(arena, place)},
	          module, is_named);
}

/* "  3: demo::parse", and under it "at ./demo.rs:4:9" where that is known. */
static void read_backtrace(SanitizerReport *report, Span line)
{
	line = span_trim(line);
	bool is_place = span_starts(line, "at "), is_frame = line.length && is_digit(*line.at);
	if (is_place)
		report->pending.place = text_printable(&report->arena, span_after(line, strlen("at ")));
	if (report->pending.function && !report->past_stack)
		add_frame(report, report->pending, span_of(""), true);
	report->pending = (Frame){is_frame ? function_plain_name(&report->arena, text_after(line, ": ")) : NULL, ""};
	report->past_stack |= !is_place && !is_frame;
}

void sanitizer_report_read(SanitizerReport *report, Span line)
{
	if (read_assertion(report, line) || read_headline(report, line) || !report->crash.kind)
		return;
	if (report->is_backtrace) {
		read_backtrace(report, line);
		return;
	}
	Span summary = text_after(text_after(line, "SUMMARY: "), "Sanitizer: "), frame;
	if (summary.length) {
		read_summary(report, summary);
	} else if (!find_frame(line, &frame)) {
		/* Further stacks show where memory was allocated and freed. */
		report->past_stack |= report->in_stack;
	} else if (!report->past_stack) {
		report->in_stack = true;
		read_frame(report, frame);
	}
}
