/* A table in character cells, for plain text and for the screen. */
#pragma once

#include "core/present/table.h"
#include "exporters/canvas.h"

typedef struct Slot {
	int x, width; /* of width 0 for a column that is not shown */
	int mark_width;
} Slot;

typedef struct CellLayout {
	const Table *table;
	Slot *slots;
	int width, header_height;
} CellLayout;

/* With a `room` of 0 it is for an export: as wide as it needs, and without sparklines. */
CellLayout cell_layout(const Canvas *canvas, const Table *table, int room);
void draw_table_header(Canvas *canvas, const CellLayout *layout, int x, int y);
/* `previous` is the row drawn above it, or NULL. `style` is its config's. */
void draw_table_row(Canvas *canvas, const CellLayout *layout, const Row *row, const Row *previous, int style, int x,
                    int y);
void draw_spark(Canvas *canvas, Rect area, const Entry *entry, int style);
Ink tone_ink(Tone tone);
