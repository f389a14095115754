#include "config.h"

#include "exporters/document/document.h"

const DocumentFormat document_formats[] = {
    {.extension = "md", .write = write_markdown_document},
    {.extension = "tex", .write = write_latex_document, .has_short_notes = true},
    {.extension = "html", .write = write_html_document, .holds_all = true},
};
const size_t document_format_count = COUNT_OF(document_formats);

void document_add(Document *document, Block block)
{
	VEC_PUSH(document->arena, document->blocks, block);
}

void document_add_text(Document *document, BlockKind kind, const char *text)
{
	document_add(document, (Block){.kind = kind, .text = text});
}

void document_add_list(Document *document, NameList items)
{
	if (items.count)
		document_add(document, (Block){.kind = BLOCK_LIST, .items = items});
}
