/* The titled parts that views are made of. Each takes its room off the area. */
#pragma once

#include "tui/state/rows.h"

/* A rule with a title and quiet words after it. Returns the part of the rule that is still free. */
Rect lay_title(Scene *scene, Rect *area, const char *title, const char *words);
/* The same for the current table, with its filter and order at the right, and its view's pages above. */
void lay_table_title(Workbench *bench, Scene *scene, Rect *area, const char *title, const char *words);
/* With its rule, for a text of the usual length. */
int detail_height(const Scene *scene);
/*
 * At the bottom: the latest message, or else the text about the row, which may be NULL. It grows for a long one,
 * so that no caveat or warning is cut off. Returns the free part of its rule.
 */
Rect lay_detail(Workbench *bench, Scene *scene, Rect *area, const Row *row, const char *text);
/* The same, with room for that many lines even if its text has fewer. */
Rect lay_tall_detail(Workbench *bench, Scene *scene, Rect *area, const Row *row, const char *text, int least_lines);
/* The current rows, which then set whether the scene is dimmed. NULL, having said why, where there are none. */
const Table *rows_or_excuse(Workbench *bench, Scene *scene, Rect *area);
