#include "config.h"

#include "exporters/document/document.h"
#include "exporters/document/html_figure.h"
#include "exporters/markup/html_page.h"
#include "exporters/markup/safe_name.h"
#include "exporters/markup/xml_text.h"
#include "exporters/table/html.h"

typedef struct PageWriter {
	Buffer *out;
	Arena *arena;
	Map anchors; /* of the targets */
	size_t figures;
	bool in_target;
} PageWriter;

/* "trials-left-out" */
static char *anchor_of_heading(Arena *arena, const char *heading)
{
	char *anchor = arena_printf(arena, "%s", heading);
	for (char *at = anchor; *at; at++)
		*at = (char)(is_letter(*at) || is_digit(*at) ? to_lower(*at) : '-');
	return anchor;
}

static void add_contents(const PageWriter *writer, const Document *document)
{
	buffer_add(writer->out, "<nav aria-label=\"Contents\"><details open><summary>Contents</summary><ol>\n");
	VEC_EACH (block, document->blocks)
		if (block->kind == BLOCK_HEADING) {
			buffer_printf(writer->out, "<li><a href=\"#%s\">", anchor_of_heading(writer->arena, block->text));
			xml_add(writer->out, block->text);
			buffer_add(writer->out, "</a></li>\n");
		}
	buffer_add(writer->out, "</ol></details></nav>\n");
}

static void add_list(Buffer *out, const Block *block)
{
	buffer_add(out, block->asides.count ? "<ul class=\"answers\">\n" : "<ul>\n");
	for (size_t i = 0; i < block->items.count; i++) {
		buffer_add(out, "<li>");
		xml_add(out, block->items.at[i]);
		buffer_add(out, block->asides.count ? "\n" : "");
		if (block->asides.count)
			VEC_EACH (aside, block->asides.at[i])
				html_add_element(out, "small", *aside);
		buffer_add(out, "</li>\n");
	}
	buffer_add(out, "</ul>\n");
}

static void end_target(PageWriter *writer)
{
	if (writer->in_target)
		buffer_add(writer->out, "</div></details>\n");
	writer->in_target = false;
}

/* The anchor lies inside the fold, so that a browser opens it even without scripts. */
static void begin_target(PageWriter *writer, const Block *block)
{
	end_target(writer);
	buffer_printf(writer->out, "<details class=\"target\"%s><summary>", block->fold ? "" : " open");
	html_add_element(writer->out, "h3", block->text);
	buffer_printf(writer->out, "</summary><div id=\"%s\">\n", (const char *)map_get(&writer->anchors, block->text));
	writer->in_target = true;
}

static void add_block(PageWriter *writer, const Block *block)
{
	Buffer *out = writer->out;
	switch (block->kind) {
	case BLOCK_HEADING:
		end_target(writer);
		buffer_printf(out, "<h2 id=\"%s\">", anchor_of_heading(writer->arena, block->text));
		xml_add(out, block->text);
		buffer_add(out, "</h2>\n");
		break;
	case BLOCK_TARGET:
		begin_target(writer, block);
		break;
	case BLOCK_PARAGRAPH:
		html_add_element(out, "p", block->text);
		break;
	case BLOCK_LIST:
		add_list(out, block);
		break;
	case BLOCK_CODE:
		html_add_element(out, "pre", block->text);
		break;
	case BLOCK_TABLE:
		html_add_table(out, block->table, &writer->anchors);
		break;
	case BLOCK_FIGURE:
		html_add_figure(out, block->figure, block->picture, ++writer->figures);
		break;
	}
}

void write_html_document(Buffer *out, const Document *document)
{
	Arena *arena = document->arena;
	PageWriter writer = {out, arena};
	VEC_EACH (block, document->blocks)
		if (block->kind == BLOCK_TARGET)
			map_put(&writer.anchors, block->text, arena_printf(arena, "target-%s", file_safe_name(arena, block->text)));
	html_begin(out, document->title);
	add_contents(&writer, document);
	VEC_EACH (block, document->blocks) {
		bool folds = block->fold && block->kind != BLOCK_TARGET;
		if (folds) {
			buffer_add(out, block->is_extra ? "<details class=\"extra\">" : "<details>");
			html_add_element(out, "summary", block->fold);
		}
		add_block(&writer, block);
		if (folds)
			buffer_add(out, "</details>\n");
	}
	end_target(&writer);
	html_end(out);
	map_free(&writer.anchors);
}
