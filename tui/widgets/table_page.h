/* A whole view that is a table: its title, its result in words, its rows, and a figure of the selected one. */
#pragma once

#include "tui/state/rows.h"

/* Takes its room off the area. */
typedef void Preface(Workbench *bench, Scene *scene, Rect *area);

/* The preface may be NULL. */
void lay_table_page(Workbench *bench, Scene *scene, Rect area, Preface *lay_preface);
