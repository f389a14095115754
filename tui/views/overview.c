/* The answer over all targets, then each target's part in it. */
#include "core/analysis/flags.h"
#include "core/base/unicode.h"
#include "tui/widgets/grid.h"
#include "tui/widgets/list.h"
#include "tui/widgets/panes.h"
#include "tui/widgets/plots.h"

enum { SIGN_WIDTH = 2, FEWEST_TARGETS = 9, USUAL_ANSWER_LINES = 8, LEAST_TABLE_HEIGHT = 4, LEAST_PLOT_HEIGHT = 8 };

/* A sentence of the answer, in full and for one line. */
typedef struct OverviewLine {
	const char *full, *brief;
	const Entry *verdict; /* may be NULL */
	double rank;
	bool is_news; /* some change of its config is significant */
} OverviewLine;

typedef VEC(OverviewLine) AnswerList;

static int by_rank(const void *a, const void *b)
{
	return ORDER(((const OverviewLine *)a)->rank, ((const OverviewLine *)b)->rank);
}

/* Signs stand in for the words where the tally alone tells of a change. */
static const char *with_tally(Scene *scene, const Table *table, const Row *row, int width)
{
	const char *brief = row_entry(table, row, "in_brief")->text, *words = row_entry(table, row, "tally_in_words")->text;
	if (!row->needs_a_look || !*words)
		return brief;
	const char *both = SCENE_TEXT(scene, "%s, %s", brief, words);
	if (scene_measure(scene, both) <= width)
		return both;
	both = SCENE_TEXT(scene, "%s, %s", brief, row_entry(table, row, "tally")->text);
	return !verdict_has_side(row->claim->verdict) && scene_measure(scene, both) <= width ? both : brief;
}

static AnswerList answers_of(Scene *scene, const Table *table, int width)
{
	AnswerList answers = {0};
	VEC_EACH (row, table->rows) {
		if (!*row_entry(table, row, "in_brief")->text)
			continue;
		const char *brief = row_entry(table, row, "in_brief")->text;
		VEC_PUSH(&scene->arena, answers,
		         (OverviewLine){row->is_total ? row->detail : brief, with_tally(scene, table, row, width - SIGN_WIDTH),
		                        row_entry(table, row, "verdict"), row->rank, row->needs_a_look});
	}
	for (size_t i = 0; i < table->leading_findings; i++)
		VEC_PUSH(&scene->arena, answers,
		         (OverviewLine){table->findings.at[i], table->findings.at[i],
		                        .rank = (double)i - (double)table->findings.count - 1, .is_news = true});
	VEC_SORT(answers, by_rank);
	for (size_t i = table->leading_findings; i < table->findings.count; i++)
		VEC_PUSH(&scene->arena, answers, (OverviewLine){table->findings.at[i], table->findings.at[i]});
	return answers;
}

static int answers_height(Scene *scene, AnswerList answers, int width, bool brief)
{
	int height = 0;
	VEC_EACH (answer, answers)
		height += scene_lines(scene, brief ? answer->brief : answer->full, width - SIGN_WIDTH);
	return height;
}

static const char *words_for_the_rest(Scene *scene, AnswerList answers, size_t shown)
{
	size_t configs = 0, changed = 0;
	EACH (answer, answers.at + shown, answers.count - shown) {
		configs += answer->verdict != NULL;
		changed += answer->verdict && answer->is_news;
	}
	if (!configs)
		return "  and more on the code: press 9";
	if (!changed)
		return SCENE_TEXT(scene, "  and %zu more, with no gain or loss shown", configs);
	return SCENE_TEXT(scene, "  and %zu more, %zu with a gain or a loss", configs, changed);
}

/* In full where that fits, else in brief, else as many of the significant ones as fit. */
static void lay_answers(Scene *scene, Rect *area, AnswerList answers, int room)
{
	Rect lines = inset(*area);
	bool brief = answers_height(scene, answers, lines.width, false) > room,
	     one_line = answers_height(scene, answers, lines.width, true) > room;
	if (room <= 0)
		return;
	size_t shown = answers.count;
	if (shown > (size_t)room) {
		shown = (size_t)room - 1;
		while (shown > 1 && !answers.at[shown - 1].is_news)
			shown--;
	}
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
		scene_text(scene, &line, words_for_the_rest(scene, answers, shown), INK_QUIET);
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
	size_t flagged = 0, unreadable = 0, left_out = 0;
	VEC_EACH (member, analysis->members) {
		flagged += member->flags != 0;
		unreadable += !member_readable(member) && !member->trial->running;
		left_out += member->standing == STANDING_EXCLUDED;
	}
	size_t warnings = notices_count(analysis->campaign->notices, SEVERITY_WARNING) +
	                  notices_count(analysis->notices, SEVERITY_WARNING);
	size_t notes = warnings ? warnings : analysis->campaign->notices.count + analysis->notices.count;
	NameList counts = {0};
	if (flagged)
		VEC_PUSH(&scene->arena, counts, SCENE_TEXT(scene, "%zu trial%s flagged", flagged, plural(flagged)));
	if (unreadable)
		VEC_PUSH(&scene->arena, counts, SCENE_TEXT(scene, "%zu unreadable", unreadable));
	if (left_out)
		VEC_PUSH(&scene->arena, counts, SCENE_TEXT(scene, "%zu excluded", left_out));

	if (notes)
		lay_pointer(scene, &rule, SCENE_TEXT(scene, "%zu %s%s", notes, warnings ? "warning" : "note", plural(notes)),
		            VIEW_CHECKS);
	if (counts.count)
		lay_pointer(scene, &rule, names_join(&scene->arena, counts, ", "), VIEW_TRIALS);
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
	int for_rows = MIN(height, bench->shows_grid ? FEWEST_TARGETS + 3 : MAX(room - brief, room * 2 / 3));
	int for_answers = MAX(MIN(room - for_rows, MAX(room / 4, USUAL_ANSWER_LINES)), MIN(brief, MAX(room / 4, 2)));
	lay_answers(scene, &area, answers, MIN(for_answers, area.height - LEAST_TABLE_HEIGHT));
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
            REQUEST_TOGGLE_PLOT, REQUEST_TOGGLE_GAPS, REQUEST_SORT, REQUEST_EARLIER, REQUEST_NEXT_CORRECTION},
    .lay_out = lay_out,
    .has_content = has_results,
    .shows = shows,
    .handle = handle,
};
