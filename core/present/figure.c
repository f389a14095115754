#include "core/present/figure.h"

#include "core/stats/describe.h"

Mark *panel_add_mark(Arena *arena, Panel *panel, MarkKind kind, int style)
{
	VEC_PUSH(arena, panel->marks, (Mark){.kind = kind, .style = style});
	return &VEC_LAST(panel->marks);
}

void figure_disclose_left_out(Figure *figure, NameList ids)
{
	Arena *arena = figure->arena;
	figure->short_caption = figure->caption;
	if (!ids.count)
		return;
	VEC_EACH (id, ids)
		VEC_PUSH(arena, figure->left_out, arena_string(arena, *id));
	figure->short_caption = arena_printf(arena, "%s %zu %s left out.", figure->caption, ids.count,
	                                     ids.count == 1 ? "trial is" : "trials are");
	figure->caption = arena_printf(arena, "%s Left out: %s.", figure->caption, names_in_words(arena, ids, 6));
}

Axis time_axis(double horizon_s, double *unit_s)
{
	bool hours = horizon_s >= 3 * 3600, minutes = horizon_s >= 180;
	*unit_s = hours ? 3600 : minutes ? 60 : 1;
	return (Axis){hours     ? "time (hours)"
	              : minutes ? "time (minutes)"
	                        : "time (seconds)",
	              SCALE_TIME, 0, fmax(horizon_s, 1e-3) / *unit_s, .unit = *unit_s};
}

Axis log_time_axis(double first_s, double horizon_s)
{
	horizon_s = fmax(horizon_s, 1e-3);
	return (Axis){"time (log scale)", SCALE_LOG_TIME, log10(fmin(fmax(first_s, 1), horizon_s / 10)), log10(horizon_s)};
}

static void fit(Axis *axis, const Panel *panel, bool vertical)
{
	double low = INFINITY, high = -INFINITY;
	VEC_EACH (mark, panel->marks)
		for (size_t i = 0; i < mark->points.count + mark->upper.count; i++) {
			Point point = i < mark->points.count ? mark->points.at[i] : mark->upper.at[i - mark->points.count];
			low = fmin(low, vertical ? point.y : point.x);
			high = fmax(high, vertical ? point.y : point.x);
		}
	if (low > high)
		low = high = 0;
	/* Medians of counts may lie between two whole numbers, and an axis needs two ticks. */
	if (axis->scale == SCALE_WHOLE && high > low && floor(high) - ceil(low) < 1) {
		low = floor(low);
		high = ceil(high);
	}
	/* Around a lone value; a share such as 0.1% must not get an axis from -0.5 to 1. */
	double least = axis->scale == SCALE_WHOLE || high == 0 ? 1 : fmin(1, fabs(high) / 2);
	double margin = high - low > 1e-9 * fabs(high) ? 0.04 * (high - low) : fmax(least, 0.01 * fabs(high));
	axis->low = low >= 0 && low < margin ? -margin / 2 : low - margin;
	axis->high = high + margin;
}

void panel_fit_x(Panel *panel)
{
	fit(&panel->x, panel, false);
}

void panel_fit_y(Panel *panel)
{
	fit(&panel->y, panel, true);
}

static PointList capped(Arena *arena, PointList points, double cap)
{
	PointList result = {0};
	VEC_EACH (point, points)
		VEC_PUSH(arena, result, (Point){point->x, fmin(point->y, cap)});
	return result;
}

void panel_fit_y_under_spikes(Arena *arena, Panel *panel)
{
	double peak = 0, usual = 0;
	VEC_EACH (mark, panel->marks) {
		PointList points = mark->kind == MARK_BAND ? mark->upper : mark->points;
		double *heights = NEW(double, points.count);
		for (size_t i = 0; i < points.count; i++)
			peak = fmax(peak, heights[i] = points.at[i].y);
		if (points.count)
			usual = fmax(usual, sorted_quantile(sort_values(heights, points.count), 0.9));
		free(heights);
	}
	if (usual > 0 && peak > 2 * usual) {
		VEC_EACH (mark, panel->marks) {
			mark->uncut = ARENA_COPY(arena, mark, 1);
			mark->points = capped(arena, mark->points, 1.4 * usual);
			mark->upper = capped(arena, mark->upper, 1.4 * usual);
		}
		panel->y.uncut_label = panel->y.label;
		panel->y.label = arena_printf(arena, "%s (peak of %s cut off)", panel->y.label, number_round(arena, peak));
	}
	panel_fit_y(panel);
}

static double ticks_within(const Axis *axis, double step)
{
	return floor(axis->high / step + 1e-9) - ceil(axis->low / step - 1e-9) + 1;
}

static double tick_step(const Axis *axis, int most)
{
	static const double day_steps[] = {1, 2, 3, 4, 6, 12, 24, 48}, clock_steps[] = {1, 2, 5, 10, 15, 30, 60, 120};
	if (axis->scale == SCALE_TIME && axis->high - axis->low >= 3)
		EACH (step, axis->unit == 3600 ? day_steps : clock_steps, COUNT_OF(day_steps))
			if (ticks_within(axis, *step) <= most)
				return *step;
	static const double factors[] = {1, 2, 5, 10, 20};
	double power = pow(10, floor(log10((axis->high - axis->low) / most))), step = power;
	EACH (factor, factors, COUNT_OF(factors)) {
		/* One tick alone gives no scale. */
		if (factor > factors && ticks_within(axis, power * *factor) < 2)
			break;
		step = power * *factor;
		if (ticks_within(axis, step) <= most)
			break;
	}
	return axis->scale == SCALE_WHOLE ? fmax(step, 1) : step;
}

static TickList log_time_ticks(Arena *arena, const Axis *axis, int most)
{
	static const double times[] = {0.1, 1, 10, 60, 600, 3600, 6 * 3600, 24 * 3600, 168 * 3600, 1000 * 3600};
	TickList ticks = {0};
	EACH (time, times, COUNT_OF(times)) {
		double value = log10(*time);
		bool clear = !ticks.count || value - VEC_LAST(ticks).value >= (axis->high - axis->low) / (most + 1);
		if (clear && value >= axis->low - 1e-9 && value <= axis->high + 1e-9)
			VEC_PUSH(arena, ticks, (Tick){value, number_duration(arena, *time)});
	}
	return ticks;
}

TickList axis_ticks(Arena *arena, const Axis *axis, int most)
{
	TickList ticks = {0};
	most = MAX(most, 2);
	if (axis->scale == SCALE_LOG_TIME)
		return log_time_ticks(arena, axis, most);
	for (size_t i = 0; i < axis->names.count; i++)
		VEC_PUSH(arena, ticks, (Tick){(double)i, axis->names.at[i]});
	if (axis->scale == SCALE_NAMES || !(axis->high > axis->low) || !isfinite(axis->high - axis->low))
		return ticks;
	double step = tick_step(axis, most), first = ceil(axis->low / step - 1e-9);
	int decimals = (int)CLAMP(ceil(-log10(step) - 1e-9), 0, 9);
	for (int i = 0; i < ticks_within(axis, step) && i <= 3 * most; i++) {
		double value = (first + i) * step;
		VEC_PUSH(arena, ticks,
		         (Tick){value, step >= 1000 && axis->high >= 1e5 ? number_compact(arena, value)
		                                                         : number_fixed(arena, value, decimals)});
	}
	return ticks;
}
