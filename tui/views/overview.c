/* The answer over all targets, then each target's part in it. */
#include "core/analysis/flags.h"
#include "core/base/unicode.h"
#include "tui/widgets/grid.h"
#include "tui/widgets/list.h"
#include "tui/widgets/panes.h"
#include "tui/widgets/plots.h"

enum { SIGN_WIDTH = 2, FEWEST_TARGETS = 9, LEAST_PLOT_HEIGHT = 8 };

/* A sentence of the answer, in full and for one line. */
typedef struct Answer {
	const char *full, *brief;
	const Entry *verdict; /* may be NULL */
	double change_pct;
} Answer;

typedef VEC(Answer) AnswerList;

static int by_change(const void *a, const void *b)
{
	const Answer *first = a, *second = b;
	int order = ORDER(known_or(second->change_pct, -INFINITY), known_or(first->change_pct, -INFINITY));
	return order ? order : text_order(first->full, second->full);
}

static AnswerList answers_of(Scene *scene, const Table *table, int width)
{
	AnswerList answers = {0};
	VEC_EACH (row, table->rows) {
		if (!*row_entry(table, row, "in_brief")->text)
			continue;
		const char *brief = row_entry(table, row, "in_brief")->text,
		           *tally = row_entry(table, row, "tally_in_words")->text,
		           *both = SCENE_TEXT(scene, "%s, %s", brief, tally);
		VEC_PUSH(&scene->arena, answers,
		         (Answer){row->is_total ? row->detail : brief,
		                  *tally && scene_measure(scene, both) <= width - SIGN_WIDTH ? both : brief,
		                  row_entry(table, row, "verdict"), row->claim->change_pct});
	}
	VEC_SORT(answers, by_change);
	VEC_EACH (finding, table->findings)
		VEC_PUSH(&scene->arena, answers, (Answer){*finding, *finding});
	return answers;
}

static int answers_height(Scene *scene, AnswerList answers, int width, bool brief)
{
	int height = 0;
	VEC_EACH (answer, answers)
		height += scene_lines(scene, brief ? answer->brief : answer->full, width - SIGN_WIDTH);
	return height;
}

/* In full where that fits, else in brief, else as many as fit. */
static void lay_answers(Scene *scene, Rect *area, AnswerList answers, int room)
{
	Rect lines = inset(*area);
	bool brief = answers_height(scene, answers, lines.width, false) > room,
	     one_line = answers_height(scene, answers, lines.width, true) > room;
	size_t shown = answers.count > (size_t)room ? (size_t)room - 1 : answers.count;
	if (room <= 0)
		return;
	lines.height = room;
	EACH (answer, answers.at, shown) {
		Rect words = lines, sign = rect_take_left(&words, SIGN_WIDTH);
		const char *label = answer->verdict ? answer->verdict->shown : "";
		Ink ink = answer->verdict ? tone_ink(answer->verdict->tone) : INK_QUIET;
		scene_fill(scene, (Rect){sign.x, sign.y, 1, 1}, *label && !is_letter(*label) ? utf8_next(&label) : L'•', ink);
		words.height =
		    one_line ? MAX(lines.height / (int)(answers.count - (size_t)(answer - answers.at)), 1) : words.height;
		rect_take_top(&lines, scene_paragraph(scene, words, brief ? answer->brief : answer->full, INK_TEXT));
	}
	if (shown < answers.count) {
		Rect line = rect_take_top(&lines, 1);
		scene_text(scene, &line,
		           SCENE_TEXT(scene, "  and %zu more: select them in the grid's first row", answers.count - shown),
		           INK_QUIET);
	}
	rect_take_top(area, room - lines.height);
}

static void lay_pointer(Scene *scene, Rect *rule, const char *words, ViewId view)
{
	if (scene_measure(scene, words) + 12 > rule->width)
		return;
	scene_spot(scene, scene_text_right(scene, rule, SCENE_TEXT(scene, " %s: press %d ", words, view + 1), INK_WARNING),
	           (Request){REQUEST_VIEW, view});
	rect_take_right(rule, 1);
}

/* What deserves a look, and where. */
static void lay_pointers(Workbench *bench, Scene *scene, Rect rule)
{
	const Analysis *analysis = bench_analysis(bench);
	size_t troubled = 0, left_out = 0;
	VEC_EACH (member, analysis->members) {
		troubled += member_trouble(member) != FLAG_COUNT && member->standing != STANDING_EXCLUDED;
		troubled += !member_readable(member) && !member->trial->running;
		left_out += member->standing == STANDING_EXCLUDED;
	}
	size_t warnings = notices_count(analysis->campaign->notices, SEVERITY_WARNING) +
	                  notices_count(analysis->notices, SEVERITY_WARNING);
	size_t notes = warnings ? warnings : analysis->campaign->notices.count + analysis->notices.count;
	NameList counts = {0};
	if (troubled)
		VEC_PUSH(&scene->arena, counts,
		         SCENE_TEXT(scene, "%zu trial%s a look", troubled, troubled == 1 ? " needs" : "s need"));
	if (left_out)
		VEC_PUSH(&scene->arena, counts, SCENE_TEXT(scene, "%zu excluded", left_out));
	if (counts.count)
		lay_pointer(scene, &rule, names_join(&scene->arena, counts, ", "), VIEW_TRIALS);
	if (notes)
		lay_pointer(scene, &rule, SCENE_TEXT(scene, "%zu %s%s", notes, warnings ? "warning" : "note", plural(notes)),
		            VIEW_CHECKS);
}

/* All targets' curves where they fit, else the selected one's. */
static void lay_target_plots(Workbench *bench, Scene *scene, Rect area)
{
	enum { PANEL_WIDTH = 38 };
	const Analysis *analysis = bench_analysis(bench);
	const Row *row = selected_row(bench);
	bool all =
	    analysis->scopes.count <= (size_t)(area.width / PANEL_WIDTH) * (size_t)((area.height - 1) / LEAST_PLOT_HEIGHT);
	const char *kind = !analysis->has_metric[METRIC_AUC] ? "box"
	                   : !all && row && row->is_total    ? "overall-curve"
	                                                     : "curve";
	if (all || row)
		lay_figure(scene, area,
		           shelf_get(&bench->shelf, (Order){.figure = figure_named(kind), .target = all ? NULL : row->target}));
}

/* A row for each target and config where those fit under a brief answer. */
static void choose_shape(Workbench *bench, int room)
{
	const Analysis *analysis = bench_analysis(bench);
	int rows = 0;
	const Table *table = current_rows(bench);
	VEC_EACH (row, table->rows)
		rows += !row->is_total;
	bool grid = analysis->scopes.count > 1 && analysis->pairs.at[0].config && (rows + 1 > room) != bench->grid_toggled;
	if (grid != bench->shows_grid) {
		bench->shows_grid = grid;
		current_place(bench)->product_id = 0;
		current_place(bench)->top = 0;
	}
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	if (!rows_or_excuse(bench, scene, &area))
		return;
	AnswerList answers = answers_of(scene, result_table(current_result(bench)), area.width - 2);
	int room = area.height - detail_height(scene) - 1, brief = answers_height(scene, answers, area.width - 2, true);
	choose_shape(bench, room - brief);
	const Table *table = current_rows(bench);
	lay_pointers(bench, scene, lay_detail(bench, scene, &area, selected_row(bench), NULL));
	int height = bench->shows_grid ? grid_height(bench, scene, area.width) : list_height(table);
	lay_answers(
	    scene, &area, answers,
	    MAX(room - MIN(height, bench->shows_grid ? FEWEST_TARGETS + 3 : room - brief), MIN(brief, MAX(room / 4, 2))));
	lay_table_title(bench, scene, &area, "Targets", table->brief);
	Rect rows = rect_take_top(&area, height);
	if (bench->shows_grid)
		lay_grid(bench, scene, rows);
	else
		lay_list(bench, scene, rows, false);
	rect_take_top(&area, area.height > LEAST_PLOT_HEIGHT + 1);
	if (area.height >= LEAST_PLOT_HEIGHT)
		lay_target_plots(bench, scene, inset(area));
}

static bool shows(const Workbench *bench, const Row *row)
{
	return bench->shows_grid || !row->is_total;
}

static Request handle(Workbench *bench, Request request)
{
	const Row *row = selected_row(bench);
	if (request.id == REQUEST_TOGGLE_PLOT) {
		bench->grid_toggled = !bench->grid_toggled;
		return (Request){REQUEST_NONE};
	}
	if (request.id == REQUEST_OPEN && row && row->is_total)
		return (Request){REQUEST_ENTER_VIEW, VIEW_RANKING, .text = "overall"};
	return bench->shows_grid && row ? grid_handle(bench, request) : request;
}

const View overview_view = {
    .id = VIEW_OVERVIEW,
    .tab = VIEW_OVERVIEW,
    .title = "Overview",
    .short_title = "All",
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_PICK_METRIC, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_PICK_BASELINE,
            REQUEST_NEXT_CORRECTION, REQUEST_EARLIER, REQUEST_SORT, REQUEST_SETTINGS},
    .lay_out = lay_out,
    .shows = shows,
    .handle = handle,
};
