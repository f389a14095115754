#include "exporters/markup/markdown_text.h"

void markdown_add(Buffer *out, const char *text)
{
	for (const char *at = text; *at; at++) {
		bool inside_word =
		    at > text && (is_letter(at[-1]) || is_digit(at[-1])) && (is_letter(at[1]) || is_digit(at[1]));
		if (*at == '<' || *at == '>' || *at == '&')
			buffer_add(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
		else if (strchr("\\`*[]|~$#", *at) || (*at == '_' && !inside_word))
			buffer_printf(out, "\\%c", *at);
		else
			buffer_add_char(out, *at);
	}
}

void markdown_add_paragraph(Buffer *out, const char *text)
{
	markdown_add(out, text);
	buffer_add(out, "\n\n");
}

void markdown_add_list(Buffer *out, const char *title, NameList items)
{
	if (!items.count)
		return;
	if (title)
		markdown_add_paragraph(out, title);
	VEC_EACH (item, items) {
		buffer_add(out, "- ");
		markdown_add(out, *item);
		buffer_add_char(out, '\n');
	}
	buffer_add_char(out, '\n');
}
