/* A document is a list of blocks, built once. A new format is a file in this folder and a row in document.c. */
#pragma once

#include "core/present/table.h"
#include "exporters/figure/figure_format.h"

typedef enum BlockKind {
	BLOCK_HEADING,
	BLOCK_TARGET,
	BLOCK_PARAGRAPH,
	BLOCK_LIST,
	BLOCK_CODE,
	BLOCK_TABLE,
	BLOCK_FIGURE
} BlockKind;

/* A figure as a page holds it. */
typedef struct Picture {
	const char *name, *svg;
	SvgLayout layout;
} Picture;

typedef struct Block {
	BlockKind kind;   /* a target's is the heading of its own part, to which its rows in all tables lead */
	const char *text; /* for a figure, its SVG file */
	NameList items;
	VEC(NameList) asides; /* in small type under each item; may be empty */
	const Table *table;
	const Figure *figure;
	Picture picture;
	const char *latex_file; /* of a table or figure, without .tex */
	const char *fold;       /* what stands for it until it is opened; NULL to show it at once */
	bool is_extra;          /* it is printed only where its fold is open */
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
	bool holds_all;       /* it can fold what is long, and so needs no other file */
	bool has_short_notes; /* under its tables */
} DocumentFormat;

extern const DocumentFormat document_formats[];
extern const size_t document_format_count;

DocumentWriter write_markdown_document, write_latex_document, write_html_document;

void document_add(Document *document, Block block);
/* A heading, a paragraph or code. */
void document_add_text(Document *document, BlockKind kind, const char *text);
/* Nothing for an empty list. */
void document_add_list(Document *document, NameList items);
