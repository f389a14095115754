/* A methods text that is true of the settings used, in prose that an author can keep. */
#pragma once

#include "core/analysis/analysis.h"
#include "exporters/document/works.h"
#include "exporters/report/folder.h"

typedef struct Phrase {
	const char *text; /* NULL ends a paragraph */
	WorkId cites;
} Phrase;

typedef VEC(Phrase) Methods;

/* Of the metrics, of the times to bugs, or of both. */
Methods methods_of(Arena *arena, Analysis *analysis, bool of_metrics, bool of_bugs);
/* With citations by author and year. */
NameList methods_paragraphs(Arena *arena, Methods methods);
NameList methods_references(Arena *arena, Methods methods);
/* STEM.md, and STEM.tex, whose citations are in the bibliography of works.h. */
void methods_add_files(Arena *arena, ReportFiles *files, const char *stem, Methods methods, const Settings *settings);
