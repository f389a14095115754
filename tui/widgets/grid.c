#include "tui/widgets/grid.h"

#include "core/base/unicode.h"
#include "core/present/arrange.h"
#include "tui/widgets/list.h"

enum {
	BASELINE_PAIR = -1,
	GUTTER = 2,
	GAP = 2,
	VERDICT_WIDTH = 11,
	LEAST_SPARK = 5,
	GOOD_SPARK = 8,
	LEAST_TALLY = 8,
	MOST_SPARK = 20
};

typedef struct GridColumn {
	long pair;
	const Row *example;
} GridColumn;

typedef struct OverviewGrid {
	Arena arena;
	const Table *table;
	VEC(GridColumn) columns;
	const char *spark;   /* the key of the curves or the distances; NULL where there are none */
	NameList targets;    /* the totals' is empty, and first */
	const Row **cells;   /* by line, then column; NULL for none */
	size_t line, column; /* of the selection */
} OverviewGrid;

static long pair_of(const Row *row)
{
	return row->claim ? (long)row->claim->outcome.pair : BASELINE_PAIR;
}

static int by_rank(const void *a, const void *b)
{
	return ORDER(((const GridColumn *)a)->example->rank, ((const GridColumn *)b)->example->rank);
}

static const Row **overview_cell(const OverviewGrid *grid, size_t line, size_t column)
{
	return &grid->cells[line * grid->columns.count + column];
}

static long column_of(const OverviewGrid *grid, const Row *row)
{
	VEC_EACH (column, grid->columns)
		if (column->pair == pair_of(row))
			return column - grid->columns.at;
	return -1;
}

static size_t line_of(OverviewGrid *grid, Map *lines, const Row *row)
{
	const char *target = row->target ? row->target : "";
	MapEntry *entry = map_entry(lines, span_of(target));
	if (!entry->value) {
		entry->value = ARENA_COPY(&grid->arena, &grid->targets.count, 1);
		VEC_PUSH(&grid->arena, grid->targets, target);
	}
	return *(const size_t *)entry->value;
}

/* Sorted rows give the lines the order of one column. Chosen pairs have no column for a baseline. */
static OverviewGrid grid_of(Workbench *bench)
{
	OverviewGrid grid = {.table = current_rows(bench)};
	const Place *place = current_place(bench);
	Map lines = {0};
	for (int round = 0; round < 3; round++)
		VEC_EACH (row, grid.table->rows)
			if (round == 2 || (round ? place->sort.length && pair_of(row) == place->sorted_pair : row->is_total))
				line_of(&grid, &lines, row);
	VEC_EACH (row, grid.table->rows)
		if (column_of(&grid, row) < 0 && (row->claim || grid.table->baseline))
			VEC_PUSH(&grid.arena, grid.columns, (GridColumn){pair_of(row), row});
	VEC_SORT(grid.columns, by_rank);
	const Column *spark = table_column(grid.table, bench->shows_gaps ? "gap" : "spark");
	grid.spark = column_is_empty(grid.table, (size_t)(spark - grid.table->columns.at)) ? NULL : spark->key;
	grid.cells = ARENA_NEW(&grid.arena, const Row *, grid.targets.count *grid.columns.count);
	VEC_EACH (row, grid.table->rows) {
		long column = column_of(&grid, row);
		size_t line = line_of(&grid, &lines, row);
		if (column >= 0)
			*overview_cell(&grid, line, (size_t)column) = row;
		if ((size_t)(row - grid.table->rows.at) == place->cursor) {
			grid.line = line;
			grid.column = (size_t)MAX(column, 0);
		}
	}
	map_free(&lines);
	return grid;
}

/* The cell of that line which is nearest to the column. */
static void select_cell(Workbench *bench, const OverviewGrid *grid, size_t line, size_t column)
{
	for (size_t distance = 0; distance < grid->columns.count; distance++) {
		const size_t candidates[] = {column + distance, column - distance};
		EACH (candidate, candidates, COUNT_OF(candidates))
			if (*candidate < grid->columns.count && *overview_cell(grid, line, *candidate)) {
				select_row(bench, (size_t)(*overview_cell(grid, line, *candidate) - grid->table->rows.at));
				return;
			}
	}
}

static void move_sideways(Workbench *bench, const OverviewGrid *grid, size_t step)
{
	size_t column = grid->column + step;
	while (column < grid->columns.count && !*overview_cell(grid, grid->line, column))
		column += step;
	if (column < grid->columns.count)
		select_cell(bench, grid, grid->line, column);
}

static const char *center_key(const Table *table)
{
	return table_column(table, "mean_config") ? "mean_config" : "median_config";
}

Request grid_handle(Workbench *bench, Request request)
{
	OverviewGrid grid = grid_of(bench);
	Place *place = current_place(bench);
	size_t line = grid.line;
	if (!grid.columns.count) {
		arena_free(&grid.arena);
		return request;
	}
	if (request.id == REQUEST_SORT)
		request = (Request){REQUEST_SORT_BY, grid.columns.at[grid.column].pair};
	if (request.id == REQUEST_SORT_BY && !request.text) {
		if (request.number != place->sorted_pair)
			buffer_cut(&place->sort, 0);
		place->sorted_pair = request.number;
		request.text = request.number == BASELINE_PAIR ? center_key(grid.table) : "change_pct";
	} else if (request.id == REQUEST_SORT_BY) {
		place->sorted_pair = grid.columns.at[grid.column].pair;
	} else if (request.id == REQUEST_LEFT || request.id == REQUEST_RIGHT) {
		move_sideways(bench, &grid, request.id == REQUEST_LEFT ? (size_t)-1 : 1);
		request.id = REQUEST_NONE;
	} else if (request_moves(request, &line, grid.targets.count, place->visible_rows - 1)) {
		select_cell(bench, &grid, line, grid.column);
		request.id = REQUEST_NONE;
	}
	arena_free(&grid.arena);
	return request;
}

/* The widths of the parts, and the columns in sight. */
typedef struct Measures {
	int name, baseline, cell, spark;
	int baseline_spark; /* with the blank before it, and part of `baseline` */
	size_t first, end;  /* of the configs' columns */
} Measures;

static const char *column_title(Scene *scene, const OverviewGrid *grid, const GridColumn *column)
{
	const Row *row = column->example;
	return grid->table->baseline || !row->claim ? row->config
	                                            : SCENE_TEXT(scene, "%s:%s", row->config, row->claim->baseline);
}

static Measures measure(Scene *scene, const OverviewGrid *grid, Place *place, int width)
{
	Measures fit = {.name = (int)strlen("all 100"), .first = grid->columns.at->pair == BASELINE_PAIR};
	int title_width = 0, count = (int)(grid->columns.count - fit.first);
	VEC_EACH (target, grid->targets)
		fit.name = MAX(fit.name, scene_measure(scene, *target));
	VEC_EACH (column, grid->columns)
		if (column->pair != BASELINE_PAIR)
			title_width = MAX(title_width, scene_measure(scene, column_title(scene, grid, column)));
	int base_curves = fit.first && text_equal(grid->spark, "spark"), least_spark = grid->spark ? LEAST_SPARK + 1 : 0;
	if (fit.first) {
		/* Its name may go on over its curve. */
		fit.baseline = MIN(scene_measure(scene, grid->table->baseline), 12) - base_curves * least_spark;
		for (size_t line = 0; line < grid->targets.count; line++)
			if (*overview_cell(grid, line, 0))
				fit.baseline = MAX(
				    fit.baseline,
				    scene_measure(
				        scene, row_entry(grid->table, *overview_cell(grid, line, 0), center_key(grid->table))->shown));
		fit.baseline += GAP;
	}
	/* The baseline's curve is as wide as the others. Fewer configs are shown before none has a curve. */
	int room = width - GUTTER - fit.baseline, least = MAX(VERDICT_WIDTH + least_spark, MIN(title_width + GAP, 14));
	int wanted = count * least + base_curves * least_spark +
	             (grid->spark ? count + base_curves : 0) * (GOOD_SPARK - LEAST_SPARK);
	fit.name = MIN(fit.name, MAX(room - wanted - 1, width / 5)) + 1;
	room -= fit.name;
	int shown = CLAMP((room - base_curves * least_spark) / least, 1, MAX(count, 1));
	if (grid->spark)
		fit.spark = CLAMP((room - shown * VERDICT_WIDTH) / (shown + base_curves) - 1, 0, MOST_SPARK);
	fit.baseline_spark = base_curves * (fit.spark + 1);
	fit.baseline += fit.baseline_spark;
	fit.cell = MIN((room - fit.baseline_spark) / shown,
	               MAX(VERDICT_WIDTH + (grid->spark ? fit.spark : LEAST_TALLY) + GAP, title_width + GAP));
	size_t selected = MAX(grid->column, fit.first);
	place->left = CLAMP(place->left, selected + 1 - MIN(selected + 1, (size_t)shown), selected);
	fit.first = place->left = MAX(MIN(place->left, grid->columns.count - (size_t)shown), fit.first);
	fit.end = MIN(fit.first + (size_t)shown, grid->columns.count);
	return fit;
}

/* The totals' tallies get a line of their own where there is no room for them in the cells. */
static bool has_tally_line(const OverviewGrid *grid, Measures fit)
{
	return !*grid->targets.at[0] && fit.cell <= VERDICT_WIDTH + LEAST_TALLY;
}

int grid_height(Workbench *bench, Scene *scene, int width)
{
	OverviewGrid grid = grid_of(bench);
	int height = 1 + MAX((int)grid.targets.count, 1) +
	             (grid.columns.count && has_tally_line(&grid, measure(scene, &grid, current_place(bench), width)));
	arena_free(&grid.arena);
	return height;
}

static void lay_tallies(Scene *scene, Rect line, const OverviewGrid *grid, Measures fit)
{
	rect_take_left(&line, GUTTER + fit.name + fit.baseline);
	for (size_t column = fit.first; column < fit.end; column++) {
		Rect cell = rect_take_left(&line, fit.cell), words = rect_take_left(&cell, VERDICT_WIDTH - 2);
		if (*overview_cell(grid, 0, column))
			scene_text_right(scene, &words, row_entry(grid->table, *overview_cell(grid, 0, column), "tally")->shown,
			                 INK_QUIET);
	}
}

static void lay_header(const Workbench *bench, Scene *scene, Rect line, const OverviewGrid *grid, Measures fit)
{
	Rect last = {rect_right(line) - 1, line.y, 1, 1};
	rect_take_left(&line, GUTTER);
	Rect name = rect_take_left(&line, fit.name), baseline = rect_take_left(&line, fit.baseline);
	scene_spot(scene, name, (Request){REQUEST_SORT_BY, .text = "target"});
	scene_text(scene, &name, "target", INK_HEADING);
	Rect after = rect_take_right(&baseline, GAP);
	if (fit.baseline)
		rect_take_right(&baseline,
		                CLAMP(baseline.width - scene_measure(scene, grid->table->baseline), 0, fit.baseline_spark));
	if (fit.first > (fit.baseline > 0))
		scene_spot(scene, scene_text_right(scene, &after, "‹ ", INK_KEY), (Request){REQUEST_LEFT});
	if (fit.baseline)
		scene_spot(scene, scene_text_right(scene, &baseline, grid->table->baseline, INK_HEADING),
		           (Request){REQUEST_SORT_BY, BASELINE_PAIR});
	EACH (column, grid->columns.at + fit.first, fit.end - fit.first) {
		Rect cell = rect_take_left(&line, fit.cell);
		scene_spot(scene, cell, (Request){REQUEST_SORT_BY, column->pair});
		scene_text(
		    scene, &cell,
		    SCENE_TEXT(scene, " %s", shortened_name(&scene->arena, column_title(scene, grid, column), fit.cell - GAP)),
		    config_ink(analysis_config_index(bench_analysis(bench), column->example->config)));
	}
	if (fit.end < grid->columns.count)
		scene_spot(scene, scene_text(scene, &last, "›", INK_KEY), (Request){REQUEST_RIGHT});
}

static void paint_spark(Canvas *canvas, const Piece *piece)
{
	draw_spark(canvas, piece->area, piece->content, piece->style);
}

static void lay_spark(const Workbench *bench, Scene *scene, Rect area, const OverviewGrid *grid, const Row *row)
{
	if (grid->spark)
		scene_add(scene, (Piece){paint_spark, area, row_entry(grid->table, row, grid->spark),
		                         analysis_config_index(bench_analysis(bench), row->config)});
}

/* "»▲  +9.1%*", and then its curve, or in a total the targets that are won and lost. */
static void lay_cell(const Workbench *bench, Scene *scene, Rect area, const OverviewGrid *grid, Measures fit,
                     const Row *row)
{
	const Table *table = grid->table;
	const Entry *verdict = row_entry(table, row, "verdict"), *change = row_entry(table, row, "change_pct");
	const char *after_sign = verdict->shown;
	Rect words = rect_take_left(&area, VERDICT_WIDTH), mark = rect_take_right(&words, 2);
	scene_text(scene, &words, row->earlier_verdict ? "»" : " ", INK_WARNING);
	if (*after_sign && !is_letter(*after_sign))
		scene_fill(scene, rect_take_left(&words, 1), utf8_next(&after_sign), tone_ink(verdict->tone));
	if (row->claim->verdict == VERDICT_NOT_COMPARABLE || row->claim->verdict == VERDICT_TOO_FEW)
		scene_text_right(scene, &words, row->claim->verdict == VERDICT_TOO_FEW ? "too few" : "unlike",
		                 tone_ink(verdict->tone));
	else
		scene_text_right(scene, &words, *change->shown ? change->shown : "-", tone_ink(change->tone));
	scene_text(scene, &mark, verdict->mark ? verdict->mark : "", INK_WARNING);
	const char *tally = row_entry(table, row, "tally")->shown;
	if (!row->is_total)
		lay_spark(bench, scene, rect_take_left(&area, fit.spark), grid, row);
	else if (!has_tally_line(grid, fit))
		scene_text(scene, &area, tally, INK_QUIET);
}

static void lay_line(Workbench *bench, Scene *scene, Rect area, const OverviewGrid *grid, Measures fit, size_t line)
{
	const Table *table = grid->table;
	const char *target = grid->targets.at[line];
	bool selected = line == grid->line;
	Rect rest = area, gutter = rect_take_left(&rest, GUTTER), name = rect_take_left(&rest, fit.name), chosen = {0};
	scene_text(scene, &gutter, selected ? ">" : "", INK_KEY);
	scene_text(scene, &name,
	           *target ? shortened_name(&scene->arena, target, fit.name - 1)
	                   : SCENE_TEXT(scene, "all %zu", bench_analysis(bench)->scopes.count),
	           *target ? INK_TEXT : INK_HEADING);
	if (*overview_cell(grid, line, grid->column))
		scene_spot(scene, area, (Request){REQUEST_SELECT, *overview_cell(grid, line, grid->column) - table->rows.at});
	for (size_t column = fit.baseline ? 0 : fit.first; column < fit.end; column = MAX(column + 1, fit.first)) {
		bool is_baseline = fit.baseline && !column;
		Rect cell = rect_take_left(&rest, is_baseline ? fit.baseline : fit.cell), value = cell;
		const Row *row = *overview_cell(grid, line, column);
		if (!row)
			continue;
		scene_spot(scene, cell, (Request){REQUEST_SELECT, row - table->rows.at});
		rect_take_right(&value, GAP);
		if (is_baseline) {
			Rect curve = rect_take_right(&value, fit.baseline_spark);
			rect_take_left(&curve, 1);
			lay_spark(bench, scene, curve, grid, row);
			scene_text_right(scene, &value, row_entry(table, row, center_key(table))->shown, INK_TEXT);
		} else {
			lay_cell(bench, scene, cell, grid, fit, row);
		}
		if (selected && column == grid->column)
			chosen = is_baseline ? (Rect){cell.x - 1, cell.y, cell.width, 1} : cell;
	}
	if (!selected)
		return;
	/* The bar runs across the line, and brackets tell the cell. */
	Rect opening = {chosen.x, chosen.y, !selected_row(bench)->earlier_verdict && chosen.width, 1};
	scene_fill(scene, opening, '[', INK_KEY);
	scene_fill(scene, rect_take_right(&chosen, 1), ']', INK_KEY);
	scene_select(scene, area);
}

void lay_grid(Workbench *bench, Scene *scene, Rect area)
{
	OverviewGrid grid = grid_of(bench);
	Place *place = current_place(bench);
	if (!grid.columns.count || area.height < 2) {
		lay_no_rows(bench, scene, area);
		arena_free(&grid.arena);
		return;
	}
	if (!selected_row(bench)->claim && !grid.table->baseline)
		select_cell(bench, &grid, grid.line, grid.column);
	Measures fit = measure(scene, &grid, place, area.width);
	Rect header = rect_take_top(&area, 1);
	lay_header(bench, scene, header, &grid, fit);
	/* The totals stay in sight. */
	size_t pinned = !*grid.targets.at[0] && area.height > 2;
	if (pinned)
		lay_line(bench, scene, rect_take_top(&area, 1), &grid, fit, 0);
	if (pinned && has_tally_line(&grid, fit) && area.height > 4)
		lay_tallies(scene, rect_take_top(&area, 1), &grid, fit);
	size_t lines = (size_t)area.height, selected = MAX(grid.line, pinned);
	place->visible_rows = area.height;
	place->top = CLAMP(place->top, selected + 1 - MIN(selected + 1, lines), selected);
	place->top = MAX(MIN(place->top, grid.targets.count - MIN(grid.targets.count, lines)), pinned);
	for (size_t line = place->top; line < grid.targets.count && area.height; line++)
		lay_line(bench, scene, rect_take_top(&area, 1), &grid, fit, line);
	lay_scroll_sign(scene, header, place->top > pinned, place->top + lines < grid.targets.count);
	arena_free(&grid.arena);
}
