/* pgfplots floats, with curves thinned to what TeX can hold. */
#include "exporters/figure/figure_format.h"
#include "exporters/latex_text.h"
#include "themes/palette.h"

static const double tolerance = 0.003; /* of an axis's length */
static const double page_height = 500, widest_name = 85, name_height = 11;

typedef struct Sheet {
	Buffer *out;
	Arena *arena;
	size_t columns;
	double left, width, height; /* in points: of the labels, and of the data */
} Sheet;

/* Douglas and Peucker: keeps the point furthest from the chord, if it is far enough, and goes on to both sides. */
static void keep_corners(const Panel *panel, const Point *points, size_t first, size_t last, bool *kept)
{
	double furthest = tolerance, x_span = panel->x.high - panel->x.low, y_span = panel->y.high - panel->y.low;
	double dx = (points[last].x - points[first].x) / x_span, dy = (points[last].y - points[first].y) / y_span;
	size_t corner = first;
	for (size_t i = first + 1; i < last; i++) {
		double distance =
		    fabs(dy * (points[i].x - points[first].x) / x_span - dx * (points[i].y - points[first].y) / y_span) /
		    fmax(hypot(dx, dy), 1e-12);
		if (distance > furthest) {
			furthest = distance;
			corner = i;
		}
	}
	kept[first] = kept[last] = true;
	if (corner == first)
		return;
	keep_corners(panel, points, first, corner, kept);
	keep_corners(panel, points, corner, last, kept);
}

static void add_points(Buffer *out, const Panel *panel, PointList points, bool thinned, bool backwards)
{
	bool *kept = NEW(bool, points.count);
	if (thinned && points.count)
		keep_corners(panel, points.at, 0, points.count - 1, kept);
	for (size_t step = 0; step < points.count; step++) {
		size_t i = backwards ? points.count - 1 - step : step;
		if (kept[i] || !thinned)
			buffer_printf(out, "(%.7g,%.7g) ", points.at[i].x, points.at[i].y);
	}
	free(kept);
}

static const char *color_of(Arena *arena, int style)
{
	uint32_t rgb = print_style(style).rgb;
	return arena_printf(arena, "color={rgb,255:red,%u;green,%u;blue,%u}", rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
}

static const char *dashes_of(Arena *arena, int style)
{
	PrintStyle look = print_style(style);
	Buffer text = {0};
	buffer_add(&text, look.dash_count ? "dash pattern=" : "solid");
	for (int i = 0; i < look.dash_count; i++)
		buffer_printf(&text, "%s %gpt ", i % 2 ? "off" : "on", look.dashes[i]);
	return buffer_finish(&text, arena);
}

static const char *marker_of(const Mark *mark)
{
	static const char *const names[MARKER_COUNT] = {"*", "diamond*", "square*", "triangle*", "pentagon*"};
	return mark->hollow ? "x" : names[print_style(mark->style).marker];
}

static void add_box(const Sheet *sheet, const Mark *mark)
{
	const Point *at = mark->points.at;
	const char *color = color_of(sheet->arena, mark->style);
	double y = at->y, low = y - 0.32, high = y + 0.32;
	buffer_printf(sheet->out, "\\filldraw[%s,fill opacity=0.18] (%.7g,%g) rectangle (%.7g,%g);\n", color, at[1].x, low,
	              at[3].x, high);
	buffer_printf(sheet->out, "\\draw[%s] (%.7g,%g) -- (%.7g,%g) (%.7g,%g) -- (%.7g,%g);\n", color, at[0].x, y, at[1].x,
	              y, at[3].x, y, at[4].x, y);
	buffer_printf(sheet->out, "\\draw[%s,line width=1.2pt] (%.7g,%g) -- (%.7g,%g);\n", color, at[2].x, low, at[2].x,
	              high);
}

static void add_mark(const Sheet *sheet, const Panel *panel, const Mark *mark)
{
	Buffer *out = sheet->out;
	if (mark->kind == MARK_BOX) {
		add_box(sheet, mark);
		return;
	}
	buffer_printf(out, "\\addplot[%s,", color_of(sheet->arena, mark->style));
	if (mark->kind == MARK_BAND)
		buffer_add(out, "fill,draw=none,fill opacity=0.16");
	else if (mark->kind == MARK_DOTS)
		buffer_printf(out, "only marks,mark=%s,mark size=%gpt,opacity=0.75", marker_of(mark),
		              panel->marks.at[0].kind == MARK_BOX ? 0.8 : 1.6);
	else
		buffer_printf(out, "line width=%gpt,%s", mark->kind == MARK_RULE ? 0.5 : 0.9,
		              panel->y.scale == SCALE_NAMES && mark->kind == MARK_LINE ? "solid"
		                                                                       : dashes_of(sheet->arena, mark->style));
	buffer_add(out, "] coordinates {");
	add_points(out, panel, mark->points, mark->kind != MARK_DOTS, false);
	add_points(out, panel, mark->upper, true, true);
	buffer_add(out, mark->kind == MARK_BAND ? "} -- cycle;\n" : "};\n");
}

static const char *fitted(Arena *arena, const char *text, double width)
{
	const char *shown = text;
	for (int cells = 60; cells > 2 && latex_width(shown) > width; cells--)
		shown = shortened_name(arena, text, cells);
	return shown;
}

static void add_axis(const Sheet *sheet, char name, const Axis *axis, int most_ticks)
{
	Buffer *out = sheet->out;
	TickList ticks = axis_ticks(sheet->arena, axis, most_ticks);
	buffer_printf(out, "%cmin=%.9g,%cmax=%.9g,%clabel={", name, axis->low, name, axis->high, name);
	latex_add(out, axis->label);
	buffer_printf(out, "},%ctick=%s", name, ticks.count ? "{" : "{\\empty");
	VEC_EACH (tick, ticks)
		buffer_printf(out, "%s%.9g", tick == ticks.at ? "" : ",", tick->value);
	buffer_printf(out, "},%cticklabels={", name);
	VEC_EACH (tick, ticks) {
		buffer_add(out, tick == ticks.at ? "{" : ",{");
		latex_add(out, fitted(sheet->arena, tick->label, widest_name));
		buffer_add_char(out, '}');
	}
	buffer_add(out, "},\n");
}

/* Every panel has the same box, so that the grid lines up whatever its labels are. */
static void add_panel(const Sheet *sheet, const Panel *panel)
{
	Buffer *out = sheet->out;
	buffer_printf(
	    out,
	    "\\begin{tikzpicture}\n\\begin{axis}[scale only axis,width=%.0fpt,height=%.0fpt,font=\\scriptsize,axis x "
	    "line*=bottom,axis y line*=left,"
	    "tick align=outside,major tick length=2pt,scaled ticks=false,xmajorgrids,%sgrid style={black!10},clip=false,\n"
	    "xlabel style={align=center,text width=%.0fpt,yshift=2pt},ylabel style={yshift=-2pt},title "
	    "style={yshift=-5pt},title={\\bfseries ",
	    sheet->width, sheet->height, panel->y.scale == SCALE_NAMES ? "" : "ymajorgrids,", sheet->width + 20);
	latex_add(out, fitted(sheet->arena, panel->title, sheet->width + 10));
	buffer_add(out, "},\n");
	add_axis(sheet, 'x', &panel->x, (int)(sheet->width / (panel->x.scale <= SCALE_WHOLE ? 30 : 20)));
	add_axis(sheet, 'y', &panel->y, 6);
	buffer_add(out, "]\n");
	VEC_EACH (mark, panel->marks)
		add_mark(sheet, panel, mark);
	buffer_printf(
	    out,
	    "\\end{axis}\n\\pgfresetboundingbox\n\\path (%.0fpt,-34pt) rectangle (%.0fpt,%.0fpt);\n\\end{tikzpicture}%%\n",
	    -sheet->left, sheet->width + 10, sheet->height + 16);
}

static void add_legend(const Sheet *sheet, const Figure *figure)
{
	Buffer *out = sheet->out;
	VEC_EACH (entry, figure->legend) {
		buffer_printf(out, "\\mbox{\\scriptsize\\tikz[baseline=-0.5ex]{\\draw[%s,",
		              color_of(sheet->arena, entry->style));
		if (entry->kind == MARK_DOTS)
			buffer_printf(out, "mark=%s,mark size=1.6pt] plot coordinates {(0,0)};}~",
			              marker_of(&(Mark){.style = entry->style}));
		else
			buffer_printf(out, "line width=0.9pt,%s] (0,0) -- (18pt,0);}~", dashes_of(sheet->arena, entry->style));
		latex_add(out, fitted(sheet->arena, entry->name, 170));
		buffer_add(out, "}\\quad\n");
	}
	if (figure->legend.count)
		buffer_add(out, "\\par\\smallskip\n");
}

static Sheet plan_sheet(Buffer *out, const Figure *figure)
{
	size_t count = figure->panels.count, names = figure_most_names(figure);
	Sheet sheet = {out, figure->arena};
	VEC_EACH (panel, figure->panels) {
		TickList ticks = axis_ticks(figure->arena, &panel->y, 6);
		VEC_EACH (tick, ticks)
			sheet.left = fmax(sheet.left, ceil(fmin(latex_width(tick->label), widest_name)) + (names ? 7 : 19));
	}
	sheet.columns = count == 1 ? 1 : count == 2 || count == 4 || sheet.left > 62 ? 2 : 3;
	sheet.width = floor((count == 1 ? 222 : 456 / (double)sheet.columns) - sheet.left - 10);
	sheet.height = names ? fmin((double)names * name_height + 4, page_height - 60) : sheet.columns == 3 ? 68 : 100;
	return sheet;
}

bool write_pgf_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)error;
	Sheet sheet = plan_sheet(out, figure);
	size_t count = figure->panels.count, per_float = sheet.columns * (size_t)(page_height / (sheet.height + 52));
	const char *environment = count == 1 ? "figure" : "figure*";
	if (style.standalone)
		latex_add_preamble(out, true, true);
	buffer_add(
	    out, style.standalone
	             ? "\\begin{document}\n"
	             : "% Written by fuzzstat. It needs \\usepackage{pgfplots} and \\pgfplotsset{compat=1.14} or later.\n");
	for (size_t first = 0; first < count; first += per_float) {
		buffer_printf(out, "\\begin{%s}[%s]\n\\centering\n", environment, count == 1 ? "htbp" : "tp");
		add_legend(&sheet, figure);
		for (size_t i = first; i < MIN(first + per_float, count); i++) {
			add_panel(&sheet, &figure->panels.at[i]);
			if ((i + 1) % sheet.columns == 0)
				buffer_add(out, "\\par\n");
		}
		buffer_printf(out, "\\caption[%s]{\\sloppy %s", figure->kind, first ? "(Continued.) " : "");
		latex_add_breakable(out, figure->caption);
		/* TeX holds all floats that wait for a place in its memory. */
		buffer_printf(out, "}\n\\end{%s}\n%s", environment, count > per_float ? "\\clearpage\n" : "");
	}
	if (style.standalone)
		buffer_add(out, "\\end{document}\n");
	return true;
}
