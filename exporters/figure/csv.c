/* The points of any figure, one in each row. */
#include "exporters/table/csv.h"

#include "exporters/figure/figure_format.h"

typedef struct PointWriter {
	Buffer *out;
	const Panel *panel;
	const char *series;
} PointWriter;

static bool is_of_time(const Axis *axis)
{
	return axis->scale == SCALE_TIME || axis->scale == SCALE_LOG_TIME;
}

static void add_text(Buffer *out, const char *text, char after)
{
	csv_add_text(out, text ? text : "");
	buffer_add_char(out, after);
}

/* Times are seconds on every scale. Twelve digits hide the way there and back. */
static void add_value(Buffer *out, const Axis *axis, double value)
{
	if (axis->scale == SCALE_NAMES) {
		long index = lround(value);
		add_text(out, index >= 0 && (size_t)index < axis->names.count ? axis->names.at[index] : "", ',');
		return;
	}
	if (known(value))
		buffer_printf(out, "%.12g", is_of_time(axis) ? axis_quantity(axis, value) : value);
	buffer_add_char(out, ',');
}

static const char *label_of(const Axis *axis)
{
	if (is_of_time(axis))
		return "time (seconds)";
	return axis->uncut_label ? axis->uncut_label : axis->label;
}

static void add_point(const PointWriter *writer, const char *part, Point point)
{
	Buffer *out = writer->out;
	const Panel *panel = writer->panel;
	add_text(out, panel->title, ',');
	add_text(out, writer->series, ',');
	add_text(out, part, ',');
	add_value(out, &panel->x, point.x);
	add_value(out, &panel->y, point.y);
	add_text(out, label_of(&panel->x), ',');
	add_text(out, label_of(&panel->y), '\n');
}

/* What that point of the mark is. */
static const char *part_of(const Panel *panel, const Mark *mark, size_t index)
{
	static const char *const five[] = {"min", "q1", "median", "q3", "max"};
	switch (mark->kind) {
	case MARK_BAND:
		return "low";
	case MARK_BOX:
		return five[index % COUNT_OF(five)];
	case MARK_DOTS:
		return mark->hollow ? "left-out" : "dot";
	case MARK_RULE:
		return "rule";
	case MARK_LINE:
		break;
	}
	bool is_interval =
	    panel->y.scale == SCALE_NAMES && mark->points.count == 2 && mark->points.at[0].y == mark->points.at[1].y;
	if (is_interval)
		return index ? "high" : "low";
	return "line";
}

/* Whether it is the next piece of a line, and so begins with a point that is written already. */
static bool continues_line(const Panel *panel, const Mark *mark)
{
	if (mark == panel->marks.at || mark->kind != MARK_LINE || mark[-1].kind != MARK_LINE ||
	    mark[-1].style != mark->style)
		return false;
	Point end = VEC_LAST(mark[-1].points);
	return end.x == mark->points.at->x && end.y == mark->points.at->y;
}

static void add_mark(const PointWriter *writer, const Mark *mark, size_t first)
{
	/* A rule across all names belongs to none. */
	if (mark->kind == MARK_RULE && writer->panel->y.scale == SCALE_NAMES &&
	    mark->points.at->x == VEC_LAST(mark->points).x) {
		add_point(writer, "rule", (Point){mark->points.at->x, -1});
		return;
	}
	for (size_t i = first; i < mark->points.count; i++)
		add_point(writer, part_of(writer->panel, mark, i), mark->points.at[i]);
	VEC_EACH (point, mark->upper)
		add_point(writer, "high", *point);
}

bool write_csv_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)error;
	buffer_add(out, "panel,series,mark,x,y,x_label,y_label\n");
	VEC_EACH (panel, figure->panels)
		VEC_EACH (mark, panel->marks) {
			PointWriter writer = {out, panel, ""};
			VEC_EACH (entry, figure->legend)
				if (entry->style == mark->style)
					writer.series = entry->name;
			add_mark(&writer, mark->uncut ? mark->uncut : mark, continues_line(panel, mark));
		}
	/* The file has no place for the caption, which tells what is missing. */
	if (figure->left_out.count || figure->off_scale.count || figure->without_curve.count)
		error_set(style.warning, "%s", figure->caption);
	return true;
}
