/* UTF-8, widths in terminal cells, and making imported text safe to show. */
#pragma once

#include "core/base/text.h"

/* Reads one character and moves past it. A byte that is not UTF-8 is read as U+FFFD. */
uint32_t utf8_next(const char **text);
void utf8_add(Buffer *buffer, uint32_t character);
int unicode_width(uint32_t character);
int text_width(const char *text);
/* Valid UTF-8 in which control characters and stray bytes are spelt out, as \x1b. */
char *text_printable(Arena *arena, Span text);
/* With one form of each dash, blank and wide character. */
char *text_normalised(Arena *arena, const char *text);
/* For comparing names: normalised, and without letter case and accents. */
char *text_folded(Arena *arena, const char *text);
/* The ASCII spelling of one of the symbols in fuzzstat's own wording, or NULL. */
const char *unicode_ascii_spelling(uint32_t character);
/* Respells those symbols; other characters stay. */
char *text_respelled(Arena *arena, const char *text);
/* Lines of at most `width` cells, broken at spaces where there are any. */
NameList text_wrap(Arena *arena, const char *text, int width);
