/* Puts a file of the source tree into the program, so that one binary is all that a box needs. */
#pragma once

#include "core/base/text.h"

/* The bytes are followed by a NUL. */
#define EMBED_FILE(name, path) \
	__asm__(".pushsection .rodata\n.global " #name "_start, " #name "_end\n.hidden " #name "_start, " #name \
	        "_end\n" #name "_start: .incbin \"" SOURCE_DIR "/" path "\"\n" #name "_end: .byte 0\n.popsection"); \
	extern const char name##_start[], name##_end[]

#define EMBEDDED(name) ((Span){name##_start, (size_t)((uintptr_t)name##_end - (uintptr_t)name##_start)})
