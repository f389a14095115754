#include "config.h"

#include "exporters/figure/grid.h"

#include "core/base/number.h"
#include "core/base/unicode.h"
#include "exporters/figure/figure_format.h"
#include "exporters/markup/paper.h"

enum { LONGEST_TITLE = 90, MOST_COLUMNS = 8 };

static const double least_data_width = 38, least_data_height = 26, least_type_size = 6, gap = 3;
/* How far the label of a tick may reach past each end of the x axis, and how far it may be moved for that. */
static const double left_overhang = 2.5, right_overhang = 4.5, most_shift = 4.5;
/* From one label on the y axis to the next, in ems. */
static const double least_leading = 1.2;

/* One way to arrange the panels. */
typedef struct Arrangement {
	Arena *arena;
	const Figure *figure;
	double width, type_size;
	size_t columns, names;         /* the most on any y axis */
	bool shares_names;             /* only the first column has them */
	const char *x_label, *y_label; /* that all panels share, or "" */
	double margin, left, right;    /* of the page, and of the data in a cell */
	Point data;
} Arrangement;

double label_width(const char *text, double size)
{
	double ems = 0;
	while (*text) {
		uint32_t character = utf8_next(&text);
		char byte = (char)(character < 0x7f ? character : 0);
		ems += !byte                         ? 0.7 * unicode_width(character)
		       : strchr("iljI.,:;'| ", byte) ? 0.32
		       : strchr("ftr()[]-/", byte)   ? 0.41
		       : strchr("_scz", byte)        ? 0.54
		       : strchr("mwMW%@+=<>#", byte) ? 0.95
		       : byte >= 'A' && byte <= 'Z'  ? 0.72
		                                     : 0.635;
	}
	return ems * size;
}

Point frame_place(const PanelFrame *frame, Point point)
{
	return (Point){frame->origin.x + frame->size.x * axis_share(&frame->panel->x, point.x),
	               frame->origin.y + frame->size.y * (1 - axis_share(&frame->panel->y, point.y))};
}

Point title_place(const PanelGrid *grid, const PanelFrame *frame, size_t line)
{
	double overhang = (label_width(frame->title.at[line], grid->type_size) - frame->size.x) / 2 - 4;
	return (Point){frame->origin.x + frame->size.x / 2 - fmax(overhang, 0),
	               frame->origin.y - 3 - (double)(frame->title.count - 1 - line) * (grid->type_size + 0.5)};
}

static double label_middle(const Axis *axis, const Tick *tick, double length, double type_size)
{
	double half = label_width(tick->label, type_size) / 2;
	return fmax(half - left_overhang, fmin(axis_share(axis, tick->value) * length, length + right_overhang - half));
}

double tick_label_x(const PanelFrame *frame, const Tick *tick, double type_size)
{
	return frame->origin.x + label_middle(&frame->panel->x, tick, frame->size.x, type_size);
}

static const char *fitted(const Arrangement *plan, const char *text, double width)
{
	const char *shown = text;
	for (int cells = LONGEST_TITLE; cells > 2 && label_width(shown, plan->type_size) > width; cells--)
		shown = shortened_name(plan->arena, text, cells);
	return shown;
}

/* Broken after a separator where there is one, and never cut. */
static NameList title_lines(const Arrangement *plan, const char *title)
{
	NameList lines = {0};
	double room = plan->data.x + (plan->shares_names ? plan->right : plan->left + plan->right) - 5;
	for (const char *rest = shortened_name(plan->arena, title, LONGEST_TITLE); *rest;) {
		const char *end = rest, *separator = NULL;
		for (double used = 0; *end;) {
			const char *next = end;
			utf8_next(&next);
			used += label_width(arena_span(plan->arena, end, (size_t)(next - end)), plan->type_size);
			if (used > room && end > rest)
				break;
			separator = strchr(" _-:/.", *end) ? next : separator;
			end = next;
		}
		end = *end && separator ? separator : end;
		VEC_PUSH(plan->arena, lines, arena_span(plan->arena, rest, (size_t)(end - rest)));
		rest = end;
	}
	return lines;
}

static bool ticks_are_apart(const Arrangement *plan, const Axis *axis, TickList ticks, bool vertical)
{
	double free_from = -INFINITY;
	VEC_EACH (tick, ticks) {
		if (!*tick->label)
			continue;
		double middle = vertical ? axis_share(axis, tick->value) * plan->data.y
		                         : label_middle(axis, tick, plan->data.x, plan->type_size);
		double reach =
		    vertical ? least_leading * plan->type_size / 2 : (label_width(tick->label, plan->type_size) + gap) / 2;
		if (middle - reach < free_from - 1e-9)
			return false;
		free_from = middle + reach;
	}
	return true;
}

/* 12k for 12,000, where that is exact for every tick. */
static TickList in_thousands(Arena *arena, const Axis *axis, TickList ticks)
{
	bool round = axis->scale <= SCALE_WHOLE && axis->high >= 1e4 && axis->high < 1e5;
	VEC_EACH (tick, ticks)
		round &= fmod(tick->value, 1000) == 0;
	if (round)
		VEC_EACH (tick, ticks)
			tick->label = tick->value == 0 ? "0" : arena_printf(arena, "%.0fk", tick->value / 1000);
	return ticks;
}

/* A label that would have to move far from its tick goes, unless the scale needs it. */
static void clear_ends(const Arrangement *plan, const Axis *axis, TickList ticks)
{
	size_t labels = ticks.count;
	VEC_EACH (tick, ticks) {
		double shift =
		    label_middle(axis, tick, plan->data.x, plan->type_size) - axis_share(axis, tick->value) * plan->data.x;
		bool is_too_wide = label_width(tick->label, plan->type_size) > plan->data.x + left_overhang + right_overhang;
		if (is_too_wide || (labels > 2 && fabs(shift) > most_shift && axis->scale != SCALE_NAMES)) {
			tick->label = "";
			labels--;
		}
	}
}

static TickList labelled_ticks(const Arrangement *plan, const Axis *axis, int most, bool vertical)
{
	TickList ticks = in_thousands(plan->arena, axis, axis_ticks(plan->arena, axis, most));
	if (!vertical)
		clear_ends(plan, axis, ticks);
	return ticks;
}

/* Each name on an x axis is cut to the room of its own place. */
static TickList name_ticks(const Arrangement *plan, const Axis *axis, bool vertical)
{
	TickList ticks = axis_ticks(plan->arena, axis, 2);
	double room = vertical ? fmin(0.45 * plan->width, 170) : plan->data.x / (axis->high - axis->low) - gap;
	VEC_EACH (tick, ticks)
		tick->label = fitted(plan, tick->label, fmax(room, 4 * plan->type_size));
	if (!vertical)
		clear_ends(plan, axis, ticks);
	return ticks;
}

static TickList ticks_of(const Arrangement *plan, const Axis *axis, bool vertical)
{
	bool of_names = axis->scale == SCALE_NAMES;
	int most =
	    (int)CLAMP(vertical ? plan->data.y / (1.5 * plan->type_size) : plan->data.x / (2 * plan->type_size), 3, 7);
	TickList ticks = of_names ? name_ticks(plan, axis, vertical) : labelled_ticks(plan, axis, most, vertical);
	/* A panel is as high as its names need. */
	if (of_names && vertical)
		return ticks;
	while (!of_names && most > 2 && !ticks_are_apart(plan, axis, ticks, vertical))
		ticks = labelled_ticks(plan, axis, --most, vertical);
	while (!ticks_are_apart(plan, axis, ticks, vertical)) {
		ticks.count = (ticks.count + 1) / 2;
		for (size_t i = 0; i < ticks.count; i++)
			ticks.at[i] = ticks.at[2 * i];
	}
	return ticks;
}

static const char *shared_label(const Figure *figure, bool vertical)
{
	const char *label = vertical ? figure->panels.at->y.label : figure->panels.at->x.label;
	VEC_EACH (panel, figure->panels)
		if (!text_equal(vertical ? panel->y.label : panel->x.label, label))
			return "";
	return figure->print.axis_labels == AXIS_LABELS_SHARED ? label : "";
}

static bool has_same_names(const Figure *figure)
{
	NameList names = figure->panels.at->y.names;
	bool same = names.count && figure->print.axis_labels == AXIS_LABELS_SHARED;
	VEC_EACH (panel, figure->panels) {
		same &= panel->y.names.count == names.count;
		for (size_t i = 0; same && i < names.count; i++)
			same = text_equal(panel->y.names.at[i], names.at[i]);
	}
	return same;
}

static double line_height(const Arrangement *plan)
{
	return plan->type_size + 1.5;
}

/* With the room that the labels of the ticks need at the height that it has so far. */
static void settle_widths(Arrangement *plan)
{
	double labels = 0;
	bool own_label = false;
	VEC_EACH (panel, plan->figure->panels) {
		TickList ticks = ticks_of(plan, &panel->y, true);
		VEC_EACH (tick, ticks)
			labels = fmax(labels, label_width(tick->label, plan->type_size));
		own_label |= *panel->y.label && !*plan->y_label;
	}
	labels += gap + 1 + (own_label ? line_height(plan) : 0);
	plan->margin = (*plan->y_label ? line_height(plan) + gap : 0) + (plan->shares_names ? labels : 0);
	plan->left = plan->shares_names ? gap : labels;
	plan->right = plan->names ? 9 : 5;
	plan->data.x = (plan->width - plan->margin) / (double)plan->columns - plan->left - plan->right;
}

static Arrangement plan_of(Arena *arena, const Figure *figure, double width, size_t columns, double type_size)
{
	Arrangement plan = {.arena = arena,
	                    .figure = figure,
	                    .width = width,
	                    .type_size = type_size,
	                    .columns = columns,
	                    .names = figure_most_names(figure),
	                    .shares_names = has_same_names(figure),
	                    .x_label = shared_label(figure, false),
	                    .y_label = shared_label(figure, true)};
	plan.data.y = plan.names ? (double)plan.names * (type_size + 4) : fmin(0.52 * width / (double)columns, 170);
	settle_widths(&plan);
	plan.data.x = fmax(plan.data.x, 10);
	return plan;
}

/* Returns the height that it takes. */
static double place_legend(const Arrangement *plan, FigurePage *page, double top)
{
	const Figure *figure = plan->figure;
	double y = top;
	for (size_t next = 0; figure->print.legend != LEGEND_NONE && next < figure->legend.count;
	     y += line_height(plan) + 1) {
		size_t first = next;
		double x = 0;
		for (; next < figure->legend.count; next++) {
			const char *name = fitted(plan, figure->legend.at[next].name, plan->width - 2 * LEGEND_SAMPLE);
			double width = LEGEND_SAMPLE + gap + label_width(name, plan->type_size);
			if (next > first && x + width > plan->width)
				break;
			VEC_PUSH(plan->arena, page->legend,
			         (PlacedEntry){&figure->legend.at[next], name, {x, y + line_height(plan) / 2 + 1}});
			x += width + 3 * gap;
		}
		EACH (entry, page->legend.at + first, next - first)
			entry->at.x += (plan->width - x + 3 * gap) / 2;
	}
	return y - top;
}

/* Returns the y below it. */
static double place_row(const Arrangement *plan, FigurePage *page, size_t first, double top)
{
	size_t count = MIN(plan->columns, plan->figure->panels.count - first), lines = 0;
	for (size_t column = 0; column < count; column++) {
		const Panel *panel = &plan->figure->panels.at[first + column];
		PanelFrame frame = {.panel = panel,
		                    .size = plan->data,
		                    .title = title_lines(plan, panel->title),
		                    .origin.x =
		                        plan->margin + plan->left + (double)column * (plan->left + plan->data.x + plan->right),
		                    .x_ticks = ticks_of(plan, &panel->x, false),
		                    .y_ticks = ticks_of(plan, &panel->y, true),
		                    .x_label = *plan->x_label ? "" : panel->x.label,
		                    .y_label = *plan->y_label ? "" : panel->y.label,
		                    .y_label_offset = plan->left - plan->type_size};
		if (plan->shares_names && column)
			VEC_EACH (tick, frame.y_ticks)
				tick->label = "";
		lines = MAX(lines, frame.title.count);
		VEC_PUSH(plan->arena, page->frames, frame);
	}
	top += (double)lines * (plan->type_size + 0.5) + gap + (lines ? 2 : 0);
	EACH (frame, page->frames.at + page->frames.count - count, count)
		frame->origin.y = top;
	return top + plan->data.y + gap + line_height(plan) * (*plan->x_label ? 1 : 2);
}

static FigurePage page_of(const Arrangement *plan, size_t first, size_t rows)
{
	FigurePage page = {.x_label = plan->x_label, .y_label = plan->y_label};
	bool on_top = plan->figure->print.legend == LEGEND_TOP;
	double top = on_top ? place_legend(plan, &page, 0) + 1 : 1, y = top;
	for (size_t row = 0; row < rows && first < plan->figure->panels.count; row++, first += plan->columns)
		y = place_row(plan, &page, first, y);
	page.y_label_at = (Point){plan->type_size, (top + y) / 2};
	page.x_label_at = (Point){(plan->margin + plan->left + plan->width - plan->right) / 2, y + plan->type_size - 1};
	y += *plan->x_label ? line_height(plan) : 0;
	y += on_top ? 0 : place_legend(plan, &page, y);
	page.size = (Point){plan->width, ceil(y + 1)};
	return page;
}

static size_t rows_of(const Arrangement *plan)
{
	return (plan->figure->panels.count + plan->columns - 1) / MAX(plan->columns, 1);
}

/* Makes the panels lower until all fit the height. False, and no change, if they would be too small to read. */
static bool squeeze(Arrangement *plan, double height)
{
	Arrangement squeezed = *plan;
	for (int round = 0; round < 3; round++) {
		double excess = page_of(&squeezed, 0, rows_of(plan)).size.y - height;
		if (excess <= 0) {
			*plan = squeezed;
			return true;
		}
		squeezed.data.y -= excess / (double)rows_of(plan) + 0.2;
		if (squeezed.data.y < (plan->names ? (double)plan->names * plan->type_size * least_leading : least_data_height))
			return false;
		settle_widths(&squeezed);
	}
	return false;
}

/* Panels of about 100 points, or wider for a few, in rows that come out even. */
static size_t usual_columns(const Figure *figure, double width)
{
	size_t count = figure->panels.count, columns = (size_t)fmax(1, width / (count <= 9 ? 115 : 100));
	size_t rows = MAX(1, (count + columns - 1) / MAX(columns, 1));
	return MAX(1, (count + rows - 1) / rows);
}

static Arrangement best_plan(Arena *arena, const Figure *figure, double height, bool *fits)
{
	const Print *print = &figure->print;
	size_t count = figure->panels.count;
	double width = print_width(print, count > 1), size = paper_of(print)->type_size - 1;
	if (count == 1 && print->width == WIDTH_AUTO)
		width = fmin(width, 260);
	size_t columns = print->panels ? MIN((size_t)print->panels, count) : usual_columns(figure, width);
	Arrangement usual = plan_of(arena, figure, width, columns, size);
	while (!print->panels && usual.columns > 1 && usual.data.x < 1.4 * least_data_width)
		usual = plan_of(arena, figure, width, usual.columns - 1, size);
	/* Of the ways that fit one page, the one with the largest panels. Smaller type must earn its place. */
	Arrangement best = usual;
	double most = 0;
	for (columns = usual.columns; columns <= (print->panels ? usual.columns : MIN(count, MOST_COLUMNS)); columns++)
		for (int smaller = 0; smaller <= size - least_type_size; smaller++) {
			Arrangement plan = plan_of(arena, figure, width, columns, size - smaller);
			if ((columns > usual.columns && plan.data.x < least_data_width) || !squeeze(&plan, height))
				continue;
			double merit =
			    plan.data.x * fmin(plan.data.y, plan.names ? INFINITY : 0.8 * plan.data.x) * (smaller ? 0.75 : 1);
			if (merit > most) {
				most = merit;
				best = plan;
			}
		}
	*fits = most > 0;
	return best;
}

PanelGrid figure_grid(Arena *arena, const Figure *figure, bool paged)
{
	const Paper *paper = paper_of(&figure->print);
	/* Whatever the caption, the figure keeps its size unless that is very long. */
	const char *caption = figure->print.caption ? figure->print.caption : figure->short_caption;
	double height =
	    paper->text_height - 28 -
	    fmax(36, paper_text_height(paper, caption, print_width(&figure->print, figure->panels.count > 1), 10.5));
	Arena trials = {0};
	bool fits;
	Arrangement plan = best_plan(&trials, figure, height, &fits);
	arena_free(&trials);
	plan.arena = arena;
	size_t rows = rows_of(&plan);
	if (paged && !fits) {
		/* The names of one row cannot go on to another page, so they move closer. */
		plan.data.y = fmin(plan.data.y, height - 70);
		if (plan.names)
			plan.type_size = fmin(plan.type_size, plan.data.y / (double)plan.names / least_leading);
		FigurePage whole = page_of(&plan, 0, rows);
		double tallest = 0;
		for (size_t i = plan.columns; i < whole.frames.count; i += plan.columns)
			tallest = fmax(tallest, whole.frames.at[i].origin.y - whole.frames.at[i - plan.columns].origin.y);
		rows = 1 + (size_t)fmax(0, (height - page_of(&plan, 0, 1).size.y - 3 * plan.type_size) / fmax(tallest, 1));
	}
	PanelGrid grid = {.type_size = plan.type_size, .stroke = CLAMP(plan.data.x / 130, 0.6, 1)};
	for (size_t first = 0; first < figure->panels.count; first += rows * plan.columns)
		VEC_PUSH(arena, grid.pages, page_of(&plan, first, rows));
	return grid;
}
