#include "core/model/crash.h"

#include "core/base/unicode.h"

#define RECURSION "stack-overflow"

/* One fault is reported in several ways, by where its index lands and by which sanitizer sees it first. */
static const struct {
	const char *name, *kinds;
} classes[] = {
    {"bad-access",
     "segv bus sigsegv sigbus unknown unknown-crash segv-on-unknown-address bus-error heap-buffer-overflow "
     "stack-buffer-overflow stack-buffer-underflow global-buffer-overflow dynamic-stack-buffer-overflow "
     "container-overflow heap-use-after-free stack-use-after-return stack-use-after-scope use-after-poison "
     "null-dereference null-pointer-use out-of-bounds-index index-out-of-bounds insufficient-object-size "
     "object-size wild-addr wild-addr-read wild-addr-write"},
    {"division", "fpe integer-divide-by-zero divide-by-zero floating-point-exception"},
    {"abort", "abrt assert"},
    {"trap", "ill trap"},
    {"bad-free", "double-free heap-double-free invalid-free"},
    {"leak", "direct-leak indirect-leak"},
};

static const char *class_of(Arena *arena, const char *kind)
{
	char *word = arena_string(arena, kind);
	for (char *at = word; *at; at++)
		*at = (char)(is_letter(*at) || is_digit(*at) ? to_lower(*at) : '-');
	EACH (row, classes, COUNT_OF(classes))
		if (text_among(word, row->kinds))
			return row->name;
	return word;
}

/* A recursion can overflow in any function of its cycle, or in one that they call. */
static NameList cycle_of(Arena *arena, Stack stack)
{
	enum { FEWEST_TURNS = 3 };
	NameList cycle = {0};
	VEC_EACH (frame, stack) {
		size_t turns = 0;
		VEC_EACH (other, stack)
			turns += text_equal(frame->function, other->function);
		if (turns >= FEWEST_TURNS)
			VEC_PUSH(arena, cycle, frame->function);
	}
	names_sort(&cycle);
	return cycle;
}

/* FNV-1a, folded. People keep the names, so this must never change. */
static unsigned short_hash(const char *text)
{
	uint32_t hash = 2166136261U;
	for (; *text; text++)
		hash = (hash ^ (unsigned char)*text) * 16777619U;
	return (hash >> 24) ^ (hash & 0xffffff);
}

const char *crash_bug_name(Arena *arena, const Crash *crash, int depth)
{
	Arena scratch = {0};
	const char *name = class_of(&scratch, crash->kind);
	NameList key = text_equal(name, RECURSION) ? cycle_of(&scratch, crash->stack) : (NameList){0};
	if (!key.count)
		EACH (frame, crash->stack.at, MIN(crash->stack.count, (size_t)depth))
			VEC_PUSH(&scratch, key, frame->function);
	if (key.count)
		name = arena_printf(&scratch, "%s:%s", name, key.at[0]);
	if (key.count > 1)
		name = arena_printf(&scratch, "%s:%06x", name, short_hash(names_join(&scratch, key, "\n")));
	name = arena_string(arena, name);
	arena_free(&scratch);
	return name;
}

const Crash *crash_copy(Arena *arena, const Crash *crash)
{
	if (!crash)
		return NULL;
	Crash copy = {.kind = arena_string(arena, crash->kind),
	              .input = arena_string(arena, crash->input),
	              .input_size = crash->input_size};
	if (crash->input_bytes.length)
		copy.input_bytes =
		    (Span){arena_span(arena, crash->input_bytes.at, crash->input_bytes.length), crash->input_bytes.length};
	VEC_EACH (frame, crash->stack)
		VEC_PUSH(arena, copy.stack, (Frame){arena_string(arena, frame->function), arena_string(arena, frame->place)});
	return ARENA_COPY(arena, &copy, 1);
}

/* Of operator(), operator<<, operator new and the like at the start of the text; 0 for anything else. */
static size_t operator_length(Span text)
{
	size_t length = strlen("operator");
	if (!span_starts(text, "operator") || text.length == length || is_letter(text.at[length]) ||
	    is_digit(text.at[length]) || text.at[length] == '_')
		return 0;
	if (span_starts(span_after(text, length), "()"))
		return length + 2;
	bool is_word = text.at[length] == ' ';
	while (length < text.length &&
	       (is_word ? !strchr("(<", text.at[length]) : !!strchr("+-*/%^&|~!=<>,[]", text.at[length])))
		length++;
	return length;
}

const char *function_plain_name(Arena *arena, Span signature)
{
	static const char anonymous[] = "(anonymous namespace)::";
	Buffer name = {0};
	int nesting = 0;
	bool past_parameters = false;
	for (Span rest = span_trim(signature); rest.length;) {
		char byte = *rest.at;
		bool starts_word = !name.length || name.bytes[name.length - 1] == ':';
		size_t taken = !nesting && starts_word ? operator_length(rest) : 0;
		if (taken) {
			buffer_append(&name, rest.at, taken);
			past_parameters = true;
		} else if (span_starts(rest, anonymous)) {
			taken = strlen(anonymous);
		} else if (byte == '(' || byte == '<' || byte == '[') {
			past_parameters |= !nesting++ && byte == '(' && !span_is(span_of_buffer(&name), "decltype");
		} else if (nesting) {
			nesting -= byte == ')' || byte == '>' || byte == ']';
		} else if (byte == ' ' && past_parameters) { /* const, or & */
			for (taken = 1; taken < rest.length && (is_letter(rest.at[taken]) || rest.at[taken] == '&');)
				taken++;
		} else if (byte == ' ') { /* that was the return type */
			buffer_cut(&name, 0);
		} else if (span_starts(rest, ".part.") || span_starts(rest, ".isra.") || span_starts(rest, ".constprop.") ||
		           span_starts(rest, ".cold") || span_starts(rest, ".llvm.")) {
			break;
		} else {
			buffer_add_char(&name, byte);
		}
		rest = span_after(rest, MAX(taken, 1));
	}
	const char *plain = text_printable(arena, name.length ? span_of_buffer(&name) : signature);
	buffer_free(&name);
	return plain;
}
