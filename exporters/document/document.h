/* A document is a list of blocks, built once. A new format is a file in this folder and a row in document.c. */
#pragma once

#include "core/present/figure.h"
#include "core/present/table.h"

typedef enum BlockKind { BLOCK_HEADING, BLOCK_PARAGRAPH, BLOCK_LIST, BLOCK_CODE, BLOCK_TABLE, BLOCK_FIGURE } BlockKind;

typedef struct Block {
	BlockKind kind;
	const char *text; /* for a figure, its SVG file */
	NameList items;
	const Table *table;
	const Figure *figure;
	const char *latex_file; /* of a table or figure, without .tex */
} Block;

typedef struct Document {
	Arena *arena;
	const char *title;
	Print print;
	bool needs_pgfplots;
	VEC(Block) blocks;
} Document;

typedef void DocumentWriter(Buffer *out, const Document *document);

typedef struct DocumentFormat {
	const char *extension;
	DocumentWriter *write;
} DocumentFormat;

extern const DocumentFormat document_formats[];
extern const size_t document_format_count;

DocumentWriter write_markdown_document, write_latex_document, write_html_document;

void document_add(Document *document, Block block);
/* A heading, a paragraph or code. */
void document_add_text(Document *document, BlockKind kind, const char *text);
/* Nothing for an empty list. */
void document_add_list(Document *document, NameList items);
