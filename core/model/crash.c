#include "core/model/crash.h"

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

Stack crash_own_stack(Arena *arena, const Crash *crash)
{
	Stack all = crash->stack, own = {0};
	bool keeps_turns = text_equal(class_of(arena, crash->kind), RECURSION);
	/* A stack of bare names, as FuzzBench keeps them, was trimmed by its producer. */
	bool has_places = false;
	VEC_EACH (frame, all)
		has_places |= *frame->place != '\0';
	for (size_t i = 0; i < all.count; i++) {
		if (!own.count && has_places && frame_is_runtime(all.at[i], span_of("")))
			continue;
		VEC_PUSH(arena, own, all.at[i]);
		/* On from the call by which the recursion was entered. */
		for (size_t outer = all.count - 1; !keeps_turns && outer > i; outer--)
			if (text_equal(all.at[outer].function, all.at[i].function))
				i = outer;
	}
	return own;
}

const char *crash_bug_name(Arena *arena, const Crash *crash, int depth)
{
	Arena scratch = {0};
	const char *name = class_of(&scratch, crash->kind);
	Stack stack = crash_own_stack(&scratch, crash);
	NameList key = text_equal(name, RECURSION) ? cycle_of(&scratch, stack) : (NameList){0};
	if (!key.count)
		EACH (frame, stack.at, MIN(stack.count, (size_t)depth))
			VEC_PUSH(&scratch, key, frame->function);
	if (text_among(name, "abort trap") && stack.count && frame_line(stack.at[0]))
		VEC_PUSH(&scratch, key, arena_printf(&scratch, "%ld", frame_line(stack.at[0])));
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
