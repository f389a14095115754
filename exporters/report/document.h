/* report.md and report.tex, written side by side. */
#pragma once

#include "exporters/report/folder.h"
#include "exporters/table/table_format.h"

typedef struct Document {
	Buffer *markdown, *latex;
} Document;

void document_begin(Document *document, const char *title);
void document_section(Document *document, const char *title);
void document_paragraph(Document *document, const char *text);
void document_list(Document *document, NameList items);
void document_code(Document *document, const char *text);
/* Its LaTeX is in the file of its name. */
void document_table(Document *document, const Table *table);
void document_end(Document *document);
