#include "config.h"

#include "exporters/markup/html_page.h"

#include "core/base/embed.h"
#include "exporters/markup/xml_text.h"

EMBED_FILE(page_style, "exporters/markup/page.css");
EMBED_FILE(page_script, "exporters/markup/page.js");

void html_begin(Buffer *out, const char *title)
{
	buffer_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n");
	html_add_element(out, "title", title);
	buffer_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", page_style_start);
	html_add_element(out, "h1", title);
}

void html_end(Buffer *out)
{
	buffer_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", page_script_start);
}

void html_add_element(Buffer *out, const char *tag, const char *text)
{
	buffer_printf(out, "<%s>", tag);
	xml_add(out, text);
	buffer_printf(out, "</%s>\n", tag);
}

void html_add_list(Buffer *out, NameList items)
{
	if (!items.count)
		return;
	buffer_add(out, "<ul>\n");
	VEC_EACH (item, items)
		html_add_element(out, "li", *item);
	buffer_add(out, "</ul>\n");
}
