/* A history: its changes, and under them each target's results over the versions. */
#include "core/tables/trend_list.h"
#include "tui/widgets/list_and_plot.h"
#include "tui/widgets/panes.h"

enum { MOST_CELLS_A_VERSION = 4 };

static bool list_trend(Table *table, Analysis *analysis, const char *target, const char *file, Error *error)
{
	(void)target;
	(void)file;
	return build_trend_list(table, analysis, error);
}

static const Listing trend_listing = {"trend", false, list_trend};

typedef struct Strip {
	Course course;
	bool has_heights;
	size_t from, cut, to; /* the sides of the selected change; all 0 without one */
	uint32_t sign;        /* of the row's own change */
} Strip;

/* The mean height, or the weightiest sign, of the versions that share a cell. */
static double value_in(const Strip *strip, size_t from, size_t to)
{
	double sum = 0, count = 0, most = NAN;
	EACH (value, strip->course.values + from, to - from) {
		sum += known_or(*value, 0);
		count += known(*value);
		most = fmax(most, *value);
	}
	return strip->has_heights && count > 0 ? sum / count : most;
}

static Ink ink_at(const Strip *strip, size_t version)
{
	if (strip->to && (version < strip->from || version >= strip->to))
		return INK_QUIET;
	return config_ink(strip->to && version >= strip->cut);
}

static void paint_strip(Canvas *canvas, const Piece *piece)
{
	const Strip *strip = piece->content;
	size_t width = (size_t)piece->area.width, count = strip->course.count;
	for (size_t i = 0; i < width; i++) {
		size_t from = i * count / width, to = MAX((i + 1) * count / width, from + 1);
		double value = value_in(strip, from, to);
		bool repeats = i && (i - 1) * count / width == from;
		int x = piece->area.x + (int)i, y = piece->area.y;
		if (!known(value))
			continue;
		if (strip->has_heights)
			canvas_put(canvas, x, y, glyph_of_height(canvas->glyphs, value), ink_at(strip, to - 1));
		else if (value == SIGN_MACHINE)
			canvas_text(canvas, x, y, 1, repeats ? "" : "│", INK_WARNING);
		else
			canvas_put(canvas, x, y, value == SIGN_CHANGE && !repeats ? strip->sign : '-', (Ink)piece->style);
	}
}

static void lay_ends(Scene *scene, Rect area, const Table *table)
{
	scene_text(scene, &area, row_entry(table, table->rows.at, "oldest")->shown, INK_HEADING);
	const char *newest = SCENE_TEXT(scene, " %s", row_entry(table, table->rows.at, "newest")->shown);
	if (scene_measure(scene, newest) <= area.width)
		scene_text_right(scene, &area, newest, INK_HEADING);
}

static void lay_margin(Workbench *bench, Scene *scene, Rect area, const Row *row)
{
	const Table *table = current_rows(bench);
	const Row *selected = selected_row(bench);
	if (!selected)
		return;
	size_t versions = row_course(table, selected).count;
	if (versions <= (size_t)area.width)
		area.width = (int)(versions * MIN((size_t)area.width / versions, MOST_CELLS_A_VERSION));
	if (!row) {
		lay_ends(scene, area, table);
		return;
	}
	Strip strip = {row_course(table, row), row->target != NULL};
	Ink ink = INK_TEXT;
	if (selected->claim) {
		const Entry *after = row_entry(table, selected, "after");
		strip.from = (size_t)row_entry(table, selected, "before")->number;
		strip.cut = (size_t)after->number;
		strip.to = strip.cut + names_parse(&scene->arena, after->text).count;
	}
	if (row->claim) {
		bool fell = row->claim->verdict == VERDICT_WORSE || row->claim->verdict == VERDICT_LOWER;
		strip.sign = scene->ruler.glyphs == GLYPHS_ASCII ? (uint32_t) "^v"[fell] : (uint32_t)L"▲▼"[fell];
		ink = tone_ink(verdict_tone(row->claim->verdict));
	}
	scene_add(scene, (Piece){paint_strip, area, ARENA_COPY(&scene->arena, &strip, 1), (int)ink});
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	const Table *table = rows_or_excuse(bench, scene, &area);
	if (!table)
		return;
	lay_detail(bench, scene, &area, selected_row(bench), NULL);
	Rect words = inset(area);
	words.height /= 3;
	rect_take_top(&area, scene_paragraph(scene, words, names_join(&scene->arena, table->findings, " "), INK_TEXT));
	lay_table_title(bench, scene, &area, "Trend", table->brief);
	lay_list_and_plot(bench, scene, area, false);
}

static Request handle(Workbench *bench, Request request)
{
	const Row *row = selected_row(bench);
	if (request.id != REQUEST_OPEN || !row)
		return request;
	return (Request){row->claim ? REQUEST_COMPARE_SIDES : REQUEST_TOGGLE_PLOT};
}

static bool is_history(const Workbench *bench)
{
	return bench_settings(bench)->history;
}

const View trend_view = {
    .id = VIEW_TREND,
    .tab = VIEW_TREND,
    .title = "Trend",
    .pages = {{"trend", "trend", &trend_listing, .shows_one_panel = true}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_TOGGLE_PLOT, REQUEST_PICK_METRIC, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_SORT},
    .lay_out = lay_out,
    .lay_margin = lay_margin,
    .has_tab = is_history,
    .handle = handle,
};
