#include "config.h"

#include "exporters/document/document.h"
#include "exporters/markup/markdown_text.h"
#include "exporters/table/table_format.h"

static void add_item(Buffer *out, const char *bullet, const char *text)
{
	buffer_add(out, bullet);
	markdown_add(out, text);
	buffer_add_char(out, '\n');
}

static void add_list(Buffer *out, const Block *block)
{
	for (size_t i = 0; i < block->items.count; i++) {
		add_item(out, "- ", block->items.at[i]);
		if (block->asides.count)
			VEC_EACH (aside, block->asides.at[i])
				add_item(out, "  - ", *aside);
	}
	buffer_add_char(out, '\n');
}

static void add_block(Buffer *out, const Block *block)
{
	switch (block->kind) {
	case BLOCK_HEADING:
	case BLOCK_TARGET:
		buffer_add(out, "## ");
		markdown_add_paragraph(out, block->text);
		break;
	case BLOCK_PARAGRAPH:
		markdown_add_paragraph(out, block->text);
		break;
	case BLOCK_LIST:
		add_list(out, block);
		break;
	case BLOCK_CODE:
		buffer_printf(out, "    %s\n\n", block->text);
		break;
	case BLOCK_TABLE:
		write_markdown_table(out, block->table, (TableStyle){0});
		buffer_add_char(out, '\n');
		break;
	case BLOCK_FIGURE:
		buffer_printf(out, "![%s](%s)\n\n", block->figure->kind, block->text);
		markdown_add_paragraph(out, block->figure->short_caption);
		break;
	}
}

void write_markdown_document(Buffer *out, const Document *document)
{
	buffer_add(out, "# ");
	markdown_add_paragraph(out, document->title);
	VEC_EACH (block, document->blocks)
		add_block(out, block);
	buffer_cut(out, out->length - 1);
}
