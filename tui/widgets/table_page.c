#include "tui/widgets/table_page.h"

#include "core/present/method.h"
#include "tui/widgets/list_and_plot.h"
#include "tui/widgets/panes.h"

void lay_table_page(Workbench *bench, Scene *scene, Rect area, Preface *lay_preface)
{
	const Table *table = rows_or_excuse(bench, scene, &area);
	if (!table)
		return;
	const Row *row = selected_row(bench);
	const char *findings = names_join(&scene->arena, table->findings, " ");
	lay_table_title(bench, scene, &area, words_capital(&scene->arena, table->name), table->brief);
	lay_detail(bench, scene, &area, row, row && row->detail ? row->detail : findings);
	if (lay_preface)
		lay_preface(bench, scene, &area);
	/* Whole or not at all. */
	int spare = area.height - list_height(table) - (current_page(bench)->figure ? 11 : 1);
	if (row && row->detail && *findings && !strstr(findings, row->detail) &&
	    scene_lines(scene, findings, area.width - 2) <= MAX(spare, area.height >= 28 ? area.height / 4 : 0)) {
		Rect words = inset(area);
		rect_take_top(&area, scene_paragraph(scene, words, findings, INK_TEXT) + 1);
	}
	lay_list_and_plot(bench, scene, area, true);
}
