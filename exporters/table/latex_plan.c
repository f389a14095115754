#include "config.h"

#include "exporters/table/latex_plan.h"

#include "core/present/arrange.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/paper.h"
#include "exporters/table/latex_notes.h"

/* In points. */
static const double caption_size = 10, caption_gap = 34, rules_height = 24, fold_gap = 14, tight_gap = 4;

typedef struct TableFit {
	LatexPlan plan;
	LatexSheets sheets;
	double room, notes_height; /* the room is a float's, less its caption */
} TableFit;

static double row_height(const Table *table, const LatexPlan *plan, LatexColumns sheet, const Row *row)
{
	double lines = 1;
	VEC_EACH (slot, sheet) {
		double width = slot->wraps ? latex_width(row->entries[slot->index].shown) : 0;
		if (width > slot->width && !label_repeats(table, row, row > table->rows.at ? row - 1 : NULL, slot->index))
			lines = fmax(lines, ceil(1.25 * width / slot->width));
	}
	bool opens_group = row > table->rows.at + 1 && !label_repeats(table, row, row - 1, sheet.at[0].index) &&
	                   label_repeats(table, row - 1, row - 2, sheet.at[0].index);
	return lines * (plan->type_size + 1.2) + (opens_group ? 2 : 0);
}

static double head_height(const Table *table, const LatexPlan *plan, LatexColumns sheet)
{
	double lines = 1;
	bool headed = false;
	VEC_EACH (slot, sheet) {
		lines = fmax(lines, ceil(latex_width(table->columns.at[slot->index].title) / slot->width));
		headed |= table->columns.at[slot->index].heading != NULL;
	}
	return (lines + (headed ? 2 : 0)) * (plan->type_size + 1) + rules_height;
}

static double piece_height(const Table *table, const LatexPlan *plan, LatexPiece piece)
{
	double height = head_height(table, plan, piece.sheet);
	for (size_t i = 0; i < piece.row_count; i++)
		height += row_height(table, plan, piece.sheet, &table->rows.at[piece.first_row + i]);
	return height;
}

static TableFit attempt_at(const Table *table, double width, double size, double gap, const char *caption)
{
	const Paper *paper = paper_of(&table->print);
	/* Computer Modern grows wider as it gets smaller. */
	double scale = paper->text_ratio * size / 8 * (size < 8 && paper->text_ratio == 1 ? 1.075 : 1);
	/* The estimates are generous, and under --paper a float is scaled if it is a little too wide after all. */
	bool may_press = gap < LATEX_COLUMN_GAP && table->print.paper != PAPER_ARTICLE && !table->print.bare;
	double room = (may_press ? 1.06 : 1) * width / scale + LATEX_COLUMN_GAP - 1;
	VEC_EACH (column, table->columns)
		if (column > table->columns.at && column->priority == ESSENTIAL &&
		    !column_is_empty(table, (size_t)(column - table->columns.at)))
			room += LATEX_COLUMN_GAP - gap;
	return (TableFit){{width, size, scale, scale * gap, width},
	                  latex_sheets(table, room),
	                  paper->text_height - caption_gap - paper_text_height(paper, caption, width, 1.15 * caption_size),
	                  MOST_NOTE_LINES * 1.2 * (paper->type_size - 1) + 6};
}

/* The rows of a sheet in so many pieces of about one height. The totals stay with a row that they sum up. */
static LatexFloat cut_rows(const Table *table, const LatexPlan *plan, LatexColumns sheet, size_t parts)
{
	LatexFloat pieces = {0};
	double total =
	           piece_height(table, plan, (LatexPiece){sheet, 0, table->rows.count}) - head_height(table, plan, sheet),
	       used = 0;
	VEC_PUSH(table->arena, pieces, (LatexPiece){sheet});
	for (size_t i = 0; i < table->rows.count; i++) {
		if (used >= total * (double)pieces.count / (double)parts - 0.01 && !table->rows.at[i].is_total)
			VEC_PUSH(table->arena, pieces, (LatexPiece){sheet, i});
		VEC_LAST(pieces).row_count++;
		used += row_height(table, plan, sheet, &table->rows.at[i]);
	}
	return pieces;
}

static bool all_fit(const Table *table, const TableFit *attempt, LatexFloat pieces, double room)
{
	VEC_EACH (piece, pieces)
		if (piece_height(table, &attempt->plan, *piece) > room)
			return false;
	return true;
}

/* Sheets go under each other, and long ones side by side where the width allows. */
static LatexPlan pack_floats(const Table *table, TableFit attempt)
{
	LatexPlan plan = attempt.plan;
	double room = fmax(attempt.room - attempt.notes_height, 0.3 * attempt.room), used = 0;
	VEC_EACH (sheet, attempt.sheets) {
		LatexFloat pieces = cut_rows(table, &plan, *sheet, 1);
		size_t parts = (size_t)(piece_height(table, &plan, *pieces.at) / room);
		while (!all_fit(table, &attempt, pieces, room) && parts < table->rows.count)
			pieces = cut_rows(table, &plan, *sheet, ++parts);
		bool folds = 2 * plan.scale * (latex_sheet_width(*sheet) - LATEX_COLUMN_GAP) + fold_gap <= plan.width;
		VEC_EACH (piece, pieces) {
			piece->beside = folds && (piece - pieces.at) % 2;
			double height = piece->beside ? 0 : piece_height(table, &plan, *piece);
			if (!plan.floats.count || (!piece->beside && used + height > room)) {
				VEC_PUSH(table->arena, plan.floats, (LatexFloat){0});
				used = 0;
			}
			VEC_PUSH(table->arena, VEC_LAST(plan.floats), *piece);
			used += height;
		}
	}
	if (!plan.floats.count)
		return plan;
	/* Notes look best as wide as their table. */
	const LatexPiece *last = &VEC_LAST(VEC_LAST(plan.floats));
	double narrow =
	    CLAMP(plan.scale * (latex_sheet_width(last->sheet) - LATEX_COLUMN_GAP), 0.6 * plan.width, plan.width);
	if (!last->beside)
		plan.notes_width = narrow;
	return plan;
}

static size_t columns_shown(LatexSheets sheets)
{
	size_t count = 0;
	VEC_EACH (sheet, sheets)
		count += sheet->count;
	return count;
}

static bool wraps_any(LatexSheets sheets)
{
	VEC_EACH (sheet, sheets)
		VEC_EACH (slot, *sheet)
			if (slot->wraps)
				return true;
	return false;
}

/* Lower is better: a float more is worse than a piece more, that than wrapped text, and those than smaller type. */
static double cost_of(const Table *table, const TableFit *attempt, const LatexPlan *plan)
{
	double cost = 1000 * (double)plan->floats.count + (wraps_any(attempt->sheets) ? 10 : 0) +
	              (plan->type_size < paper_of(&table->print)->type_size);
	VEC_EACH (pieces, plan->floats)
		cost += 100 * (double)pieces->count;
	return cost;
}

LatexPlan latex_plan(const Table *table, const char *caption)
{
	const Print *print = &table->print;
	const Paper *paper = paper_of(print);
	LatexPlan best = {0};
	double least_cost = INFINITY;
	size_t wanted = 0;
	for (int wide = 1; wide >= 0; wide--)
		/* In the class's type, then in smaller type, and then with the columns closer too. */
		for (int step = 0; step < 3; step++) {
			TableFit attempt = attempt_at(table, print_width(print, wide), paper->type_size - (step > 0),
			                              step < 2 ? LATEX_COLUMN_GAP : tight_gap, caption);
			if (step == 2 && attempt.sheets.count > 1)
				continue;
			attempt.room = print->bare ? INFINITY : attempt.room;
			wanted = wanted ? wanted : columns_shown(attempt.sheets);
			bool narrowed = attempt.plan.width < print_width(print, true);
			/* One column is taken only if that loses nothing. */
			if (narrowed &&
			    (attempt.sheets.count > 1 || columns_shown(attempt.sheets) < wanted || wraps_any(attempt.sheets)))
				continue;
			LatexPlan plan = pack_floats(table, attempt);
			double cost = cost_of(table, &attempt, &plan) + (narrowed ? 0 : 2) + (step == 2 ? 3 : 0);
			if (cost < least_cost) {
				least_cost = cost;
				best = plan;
			}
		}
	return best;
}
