/* The characters that plots are made of, for terminals that can show more or fewer. */
#pragma once

#include "core/base/memory.h"

typedef enum Glyphs { GLYPHS_BRAILLE, GLYPHS_BLOCKS, GLYPHS_ASCII, GLYPHS_COUNT } Glyphs;

extern const char *const glyph_tier_names[GLYPHS_COUNT];

/* A cell as 2 by 4 dots; the dot in column x and row y is bit 2y + x. ASCII has none, and gives 0. */
uint32_t glyph_of_dots(Glyphs glyphs, unsigned dots);
/* A bar for a height from 0 to 1. */
uint32_t glyph_of_height(Glyphs glyphs, double height);
/* A sign for a distance from the usual, from 0 for far below over 0.5 to 1 for far above. */
uint32_t glyph_of_gap(Glyphs glyphs, double height);
/* The sign that tells a config's curve from the others without colour. */
uint32_t glyph_of_config(Glyphs glyphs, int style);
/* The text in the characters that the tier has. */
const char *glyphs_text(Arena *arena, Glyphs glyphs, const char *text);
