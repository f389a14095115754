/* One frame of a stack. */
#pragma once

#include "core/base/text.h"

typedef struct Frame {
	const char *function; /* without parameters and template arguments; module+offset where the name is unknown */
	const char *place;    /* file:line, or empty */
} Frame;

typedef VEC(Frame) Stack;

/* "int n::f<int>(char) const" is n::f, and Rust's "<m::T as Trait>::f::h0123456789abcdef" is m::T::f. */
const char *function_plain_name(Arena *arena, Span signature);
/* Whether it is of a sanitizer, a fuzzer or the language. `module` may be empty. */
bool frame_is_runtime(Frame frame, Span module);
/* 0 where its place has none. */
long frame_line(Frame frame);
