#include "core/analysis/curves.h"
#include "core/figures/figures.h"

enum { TRIAL_STEPS = 100 };

/* A quantity at a time, of any trial but the one that the figure is about. */
typedef struct Probe {
	double (*value)(const Member *member, double time_s, double window_s);
	const Member *subject;
	double time_s, window_s;
} Probe;

static double coverage_at(const Member *member, double time_s, double window_s)
{
	(void)window_s;
	return member_coverage_at(member, &time_s);
}

static double probe_any(const Member *member, const Probe *probe)
{
	return probe->time_s > member->end_s + probe->window_s / 2 ? NAN
	                                                           : probe->value(member, probe->time_s, probe->window_s);
}

static double probe_fellow(const Member *member, const void *context)
{
	const Probe *probe = context;
	return member == probe->subject ? NAN : probe_any(member, probe);
}

static void add_panel(Figure *figure, Probe probe, const char *label, Scale scale, int style)
{
	const Member *member = probe.subject;
	double unit_s, length_s = fmax(member->end_s, member->cell->scope->horizon_s);
	if (!(length_s > 0))
		return;
	Panel panel = {.title = "", .x = time_axis(length_s, &unit_s), .y = {label, scale}};
	Mark line = {.kind = MARK_LINE, .style = style}, band = {.kind = MARK_BAND, .style = -1};
	probe.window_s = length_s / TRIAL_STEPS;
	for (int step = 0; step <= TRIAL_STEPS; step++) {
		probe.time_s = step * probe.window_s;
		double x = probe.time_s / unit_s, own = probe_any(member, &probe);
		Description fellows = cell_describe(member->cell, (Selection){0}, probe_fellow, &probe);
		if (known(own))
			VEC_PUSH(figure->arena, line.points, (Point){x, own});
		if (!fellows.count)
			continue;
		VEC_PUSH(figure->arena, band.points, (Point){x, fellows.q1});
		VEC_PUSH(figure->arena, band.upper, (Point){x, fellows.q3});
	}
	VEC_PUSH(figure->arena, panel.marks, band);
	VEC_PUSH(figure->arena, panel.marks, line);
	if (probe.value == member_rate_at)
		panel_fit_y_under_spikes(figure->arena, &panel);
	else
		panel_fit_y(&panel);
	if (line.points.count)
		figure_add_panel(figure, panel);
}

bool build_trial_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	const Member *member = NULL;
	VEC_EACH (each, analysis->members)
		member = each->trial == subject.trial ? each : member;
	if (!member)
		return error_set(error, "that trial is no longer there");
	int style = analysis_config_index(analysis, member->cell->config);
	add_panel(figure, (Probe){coverage_at, member}, member->cell->unit ? member->cell->unit : UNIT_EDGES,
	          metric_scale(METRIC_FINAL, member->cell->unit), style);
	add_panel(figure, (Probe){member_rate_at, member}, "execs/s", SCALE_NUMBER, style);
	figure->caption = arena_printf(arena, "%s over the interquartile range of its config's trials.", member->trial->id);
	VEC_PUSH(arena, figure->legend,
	         (LegendEntry){arena_string(arena, member->trial->label[ROLE_TRIAL]), style, MARK_LINE});
	VEC_PUSH(arena, figure->legend, (LegendEntry){"its config's IQR", -1, MARK_BAND});
	return figure->panels.count || error_set(error, "the trial has no values over time");
}
