#include "tui/widgets/list.h"

enum { GUTTER = 2 };

static bool starts_section(const Table *table, size_t index)
{
	const Row *row = &table->rows.at[index];
	return row->section && (!index || !text_equal(row->section, row[-1].section));
}

/* Where the current view wraps that row's last column; else NULL. */
static const char *wrapped_text(const Workbench *bench, const Table *table, const Row *row)
{
	return bench->listing->wraps && row->needs_a_look ? row->entries[table->columns.count - 1].shown : NULL;
}

static Slot last_slot(const Place *place)
{
	return place->columns.slots[place->rows->columns.count - 1];
}

static int row_height(Workbench *bench, size_t index)
{
	const Place *place = current_place(bench);
	const char *text = wrapped_text(bench, place->rows, &place->rows->rows.at[index]);
	return text ? MAX(scene_lines(&bench->scene, text, last_slot(place).width), 1) : 1;
}

static int lines_of(Workbench *bench, size_t from, size_t to)
{
	int lines = 0;
	for (size_t i = from; i < to; i++)
		lines += row_height(bench, i) + starts_section(current_place(bench)->rows, i);
	return lines;
}

int list_height(const Table *table)
{
	bool headed = false;
	VEC_EACH (column, table->columns)
		headed |= column->heading && column->priority != DATA_ONLY;
	int lines = 0;
	for (size_t i = 0; i < table->rows.count; i++)
		lines += 1 + starts_section(table, i);
	return 1 + headed + MAX(lines, 1);
}

static void scroll_to_cursor(Workbench *bench, int lines)
{
	Place *place = current_place(bench);
	const Table *table = place->rows;
	place->top = CLAMP(place->top, place->cursor - MIN(place->cursor, (size_t)lines), place->cursor);
	while (place->top < place->cursor && lines_of(bench, place->top, place->cursor + 1) > lines)
		place->top++;
	while (place->top && table->rows.count - place->top < (size_t)lines &&
	       lines_of(bench, place->top - 1, table->rows.count) <= lines)
		place->top--;
}

static void lay_section(Scene *scene, Rect line, const Table *table, size_t first)
{
	const Row *row = &table->rows.at[first];
	size_t end = first + 1;
	while (end < table->rows.count && !starts_section(table, end))
		end++;
	rect_take_left(&line, GUTTER - 1);
	scene_text(scene, &line,
	           row->trial ? SCENE_TEXT(scene, "%s: %zu trial%s", row->section, end - first, plural(end - first))
	                      : row->section,
	           row->needs_a_look ? INK_WARNING : INK_HEADING);

	scene_fill(scene, inset(line), L'┄', INK_FRAME);
}

/* Measuring every row is the slow part, and only the width changes it. */
static const CellLayout *columns_of(Place *place, Glyphs glyphs, int room)
{
	if (place->columns_room != room)
		place->columns = cell_layout(&(Canvas){.arena = &place->arena, .glyphs = glyphs}, place->all_rows, room);
	place->columns_room = room;
	return &place->columns;
}

static void paint_header(Canvas *canvas, const Piece *piece)
{
	draw_table_header(canvas, piece->content, piece->area.x, piece->area.y);
}

static void lay_header(Scene *scene, Rect area, const CellLayout *columns)
{
	scene_add(scene, (Piece){paint_header, area, columns});
	for (size_t i = 0; i < columns->table->columns.count; i++) {
		const Column *column = &columns->table->columns.at[i];
		if (column->type != COLUMN_SPARK)
			scene_spot(scene, (Rect){area.x + columns->slots[i].x, area.y, columns->slots[i].width, area.height},
			           (Request){REQUEST_SORT_BY, .text = column->key});
	}
}

typedef struct ListRow {
	const CellLayout *columns;
	const Row *row, *previous;
} ListRow;

static void paint_row(Canvas *canvas, const Piece *piece)
{
	const ListRow *line = piece->content;
	draw_table_row(canvas, line->columns, line->row, line->previous, piece->style, piece->area.x, piece->area.y);
}

/* After the gutter comes a config's sign, or a blank behind a trial's mark. */
static int indent_of(const Table *table, bool signs)
{
	return GUTTER + (signs ? 2 : table->rows.count && table->rows.at->trial);
}

static void lay_margin(Workbench *bench, Scene *scene, Rect line, const Row *row)
{
	if (!bench->listing->lay_margin)
		return;
	rect_take_left(&line, current_place(bench)->columns.width + 1);
	bench->listing->lay_margin(bench, scene, inset(line), row);
}

static void lay_row(Workbench *bench, Scene *scene, Rect line, size_t index, bool signs)
{
	const Place *place = current_place(bench);
	const Row *row = &place->rows->rows.at[index];
	int style = analysis_config_index(bench_analysis(bench), row->config);
	ListRow content = {&place->columns, row, index > place->top ? row - 1 : NULL};
	Rect rest = line, gutter = rect_take_left(&rest, GUTTER),
	     sign = rect_take_left(&rest, indent_of(place->all_rows, signs) - GUTTER);
	scene_spot(scene, line, (Request){REQUEST_SELECT, (long)index});
	if (row->trial)
		scene_spot(scene, gutter, (Request){REQUEST_MARK_ROW, (long)index});
	scene_text(scene, &gutter, index == place->cursor ? ">" : " ", INK_KEY);
	scene_text(scene, &gutter, row_is_marked(bench, row) ? "■" : row->earlier_verdict ? "»" : "", INK_WARNING);
	scene_fill(scene, rect_take_left(&sign, signs), glyph_of_config(scene->ruler.glyphs, style), config_ink(style));
	scene_add(scene, (Piece){paint_row, rest, ARENA_COPY(&scene->arena, &content, 1), style});
	lay_margin(bench, scene, rest, row);
	const char *text = wrapped_text(bench, place->rows, row);
	if (text) {
		Rect words = {rest.x + last_slot(place).x, line.y, last_slot(place).width, line.height};
		scene_fill(scene, words, ' ', INK_TEXT);
		scene_paragraph(scene, words, text, INK_TEXT);
	}
	while (index == place->cursor && line.height)
		scene_select(scene, rect_take_top(&line, 1));
}

void lay_no_rows(const Workbench *bench, Scene *scene, Rect area)
{
	const char *problem = bench->places[bench->listing->id].filter_problem.message;
	scene_paragraph(scene, inset(inset(area)),
	                *problem                 ? arena_printf(&scene->arena, "No rows for %s.", problem)
	                : *current_filter(bench) ? "No row matches the filter; Esc clears it."
	                                         : "None.",
	                INK_QUIET);
}

void lay_scroll_sign(Scene *scene, Rect header, bool more_above, bool more_below)
{
	if (more_above || more_below)
		scene_spot(scene, scene_text(scene, &header, more_below ? "↓" : "↑", INK_QUIET),
		           (Request){more_below ? REQUEST_PAGE_DOWN : REQUEST_FIRST});
}

void lay_list(Workbench *bench, Scene *scene, Rect area, bool signs)
{
	Place *place = current_place(bench);
	const Table *table = place->rows;
	int indent = indent_of(place->all_rows, signs), room = area.width - indent - 1;
	const CellLayout *columns = columns_of(place, scene->ruler.glyphs, bench->listing->lay_margin ? room / 2 : room);
	if (area.height <= columns->header_height)
		return;
	Rect header = rect_take_top(&area, columns->header_height), corner = rect_take_left(&header, indent);
	lay_header(scene, header, columns);
	lay_margin(bench, scene, header, NULL);
	if (!table->rows.count) {
		lay_no_rows(bench, scene, area);
		return;
	}
	place->visible_rows = area.height;
	scroll_to_cursor(bench, area.height);
	size_t index = place->top;
	for (; index < table->rows.count && area.height; index++) {
		if (starts_section(table, index) && place->visible_rows > 1) {
			if (area.height < 2)
				break;
			lay_section(scene, rect_take_top(&area, 1), table, index);
		}
		int height = row_height(bench, index);
		if (height > area.height && index > place->top)
			break;
		lay_row(bench, scene, rect_take_top(&area, height), index, signs);
	}
	lay_scroll_sign(scene, rect_take_bottom(&corner, 1), place->top, index < table->rows.count);
}
