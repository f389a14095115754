#include "exporters/markup/xml_text.h"

void xml_add(Buffer *out, const char *text)
{
	for (; *text; text++)
		if (strchr("<>&\"'", *text))
			buffer_add(out, *text == '<'   ? "&lt;"
			                : *text == '>' ? "&gt;"
			                : *text == '&' ? "&amp;"
			                : *text == '"' ? "&quot;"
			                               : "&apos;");
		else
			buffer_add_char(out, *text);
}
