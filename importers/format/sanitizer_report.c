#include "importers/format/sanitizer_report.h"

#include "core/base/unicode.h"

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

static const char *const runtime_prefixes[] = {
    "__asan",       "__msan",      "__lsan",       "__tsan",          "__ubsan",      "__hwasan",
    "__sanitizer",  "__intercept", "___intercept", "__pthread",       "__assert",     "__GI_",
    "__libc_",      "__cxa_",      "__cxxabiv1",   "__gnu_cxx::",     "__gxx_",       "__clang_",
    "__mem",        "__str",       "__run_exit",   "__fortify",       "__chk_fail",   "__stack_chk",
    "__restore_rt", "_IO_",        "_Unwind_",     "fuzzer::",        "std::",        "core::panic",
    "rust_panic",   "__rust_",     "rust_begin_",  "libfuzzer_sys::", "operator new", "operator delete"};
/* Interceptors, and the way out of a program, go by their plain names. */
static const char runtime_names[] =
    "raise gsignal abort exit kill pthread_kill malloc calloc realloc reallocarray free posix_memalign aligned_alloc "
    "memalign memcpy memmove memset memcmp bcmp memchr memrchr memmem strlen strnlen strcpy strncpy strcat strncat "
    "strcmp strncmp strcasecmp strncasecmp strchr strrchr strstr strdup strndup strspn strcspn strpbrk strtok strtol "
    "strtoll atoi atol printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf sscanf puts fputs fgets "
    "fread fwrite printf_common scanf_common MemcmpInterceptorCommon StrstrCheck malloc_printerr";
static const char *const runtime_places[] = {
    "/libc.so", "/libc-2",   "/libm.so",    "/libpthread", "/libstdc++",   "/libc++",       "/libgcc_s",
    "/libasan", "/libubsan", "libclang_rt", "/sysdeps/",   "compiler-rt/", "libsanitizer/", "<unknown module>"};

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

static bool read_headline(SanitizerReport *report, Span line)
{
	Span undefined = text_after(line, ": runtime error: "), message = text_after(line, "ERROR: libFuzzer: ");
	if (!message.length)
		message = text_after(text_after(line, "ERROR: "), "Sanitizer: ");
	if (!message.length)
		message = text_after(line, "WARNING: MemorySanitizer: ");
	if (!message.length)
		message = text_after(line, "WARNING: ThreadSanitizer: ");
	if (!message.length && !undefined.length)
		return false;
	sanitizer_report_clear(report);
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
	if (!blank)
		blank = close ? memrchr(close, ' ', frame->length - (size_t)(close - frame->at))
		              : memchr(frame->at, ' ', frame->length);
	Span place = span_after(*frame, blank ? (size_t)(blank - frame->at) + 1 : frame->length);
	if (!blank || span_among(place, "const & &&"))
		return (Span){"", 0};
	frame->length = (size_t)(blank - frame->at);
	return span_is(place, "<null>") ? (Span){"", 0} : place;
}

static bool is_runtime(const char *function, Span where)
{
	EACH (prefix, runtime_prefixes, COUNT_OF(runtime_prefixes))
		if (text_starts(function, *prefix))
			return true;
	EACH (place, runtime_places, COUNT_OF(runtime_places))
		if (span_find(where, *place))
			return true;
	return text_among(function, runtime_names);
}

static void read_frame(SanitizerReport *report, Span text)
{
	Arena *arena = &report->arena;
	Crash *crash = &report->crash;
	Span module = cut_module(&text), place = cut_place(&text);
	bool is_named = text.length && !span_is(text, "<null>");
	Frame frame = {is_named ? function_plain_name(arena, text) : path_base(text_printable(arena, module)),
	               text_printable(arena, place)};
	if (!crash->stack.count && (!*frame.function || is_runtime(frame.function, place.length ? place : module))) {
		if (text_equal(crash->kind, DEADLY_SIGNAL) && text_ends(frame.function, "abort"))
			crash->kind = "ABRT";
		return;
	}
	if (!crash->stack.count)
		report->lacks_names = !is_named;
	if (*frame.function)
		VEC_PUSH(arena, crash->stack, frame);
	report->past_stack = crash->stack.count == MOST_FRAMES || text_equal(frame.function, "main") ||
	                     text_equal(frame.function, "LLVMFuzzerTestOneInput");
}

void sanitizer_report_read(SanitizerReport *report, Span line)
{
	if (read_headline(report, line) || !report->crash.kind)
		return;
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
