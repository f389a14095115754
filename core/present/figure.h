/* A figure in data coordinates. The screen and every export draw this, and compute nothing. */
#pragma once

#include "core/base/text.h"
#include "core/present/print.h"
#include "core/stats/series.h"

typedef enum Scale {
	SCALE_NUMBER,
	SCALE_WHOLE,    /* ticks at whole numbers only */
	SCALE_TIME,     /* in hours, minutes or seconds */
	SCALE_LOG_TIME, /* log10 of seconds */
	SCALE_NAMES,    /* name i stands at i */
} Scale;

typedef struct Axis {
	const char *label;
	Scale scale;
	double low, high;
	NameList names;
	double unit;             /* of a linear axis of time or executions: the seconds or executions in one of its own */
	const char *uncut_label; /* where its label tells of a cut; else NULL */
} Axis;

typedef enum MarkKind {
	MARK_BAND, /* between `points` and `upper` */
	MARK_BOX,  /* five points at one y: minimum, quartiles and maximum */
	MARK_LINE,
	MARK_DOTS,
	MARK_RULE, /* a reference line */
} MarkKind;

typedef struct Mark {
	MarkKind kind;
	int style;    /* a config's index, or -1 for neutral */
	bool hollow;  /* a trial that is left out */
	bool pointed; /* the selected trial */
	PointList points, upper;
	const struct Mark *uncut; /* its true values, where some are moved to the edge of the panel; else NULL */
} Mark;

typedef struct LegendEntry {
	const char *name;
	int style;
	MarkKind kind;
	const char *reading; /* its value at the cursor, or NULL */
} LegendEntry;

/* A panel's values at one place on its x axis, in words. */
typedef struct Readout {
	double x;
	const char *place;
	NameList values;
} Readout;

typedef struct Panel {
	const char *title;
	Axis x, y;
	VEC(Mark) marks;
	VEC(Readout) readouts;
	VEC(LegendEntry) read_out; /* whose values those are */
} Panel;

typedef struct Figure {
	Arena *arena;
	const char *kind, *caption;
	const char *short_caption; /* with the number of trials left out in place of their names */
	NameList left_out;
	VEC(Panel) panels;
	VEC(LegendEntry) legend;
	const char *cursor;     /* where it stands, in words; NULL without one */
	NameList without_curve; /* like the next */
	NameList off_scale;     /* what is not drawn, as "laf on lua" */
	Print print;
	const char *name; /* tells it from the other figures of its kind */
	bool has_highlight;
	int highlight; /* the style that stands out */
} Figure;

typedef struct Tick {
	double value;
	const char *label;
} Tick;

typedef VEC(Tick) TickList;

/* The new mark stays in place until the next is added. */
Mark *panel_add_mark(Arena *arena, Panel *panel, MarkKind kind, int style);
/* Ends the caption, and makes the short one. */
void figure_disclose_left_out(Figure *figure, NameList ids);
/* An axis from 0 to that time, and the seconds in one of its units. */
Axis time_axis(double horizon_s, double *unit_s);
/* The same on a log scale, from about the first time at which there is something to see. */
Axis log_time_axis(double first_s, double horizon_s);
/* Sets an axis to hold all marks, with a margin. */
void panel_fit_x(Panel *panel);
void panel_fit_y(Panel *panel);
/* The same for a rate. A spike far above the rest is cut off, and the axis's label says how high it went. */
void panel_fit_y_under_spikes(Arena *arena, Panel *panel);
/* At most `most` round values within the axis; every name of an axis of names. */
TickList axis_ticks(Arena *arena, const Axis *axis, int most);

/* From a value on an axis of time or executions to seconds or executions, and back. */
static inline double axis_quantity(const Axis *axis, double value)
{
	return axis->scale == SCALE_LOG_TIME ? pow(10, value) : value * axis->unit;
}

static inline double axis_value(const Axis *axis, double quantity)
{
	return axis->scale == SCALE_LOG_TIME ? log10(quantity) : quantity / axis->unit;
}

/* From 0 at the low end to 1 at the high end. */
static inline double axis_share(const Axis *axis, double value)
{
	return (value - axis->low) / (axis->high - axis->low);
}
