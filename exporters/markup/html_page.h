/* A page that needs no other file. */
#pragma once

#include "core/base/text.h"

void html_begin(Buffer *out, const char *title);
void html_end(Buffer *out);
/* <TAG>text</TAG>; the text stays text. */
void html_add_element(Buffer *out, const char *tag, const char *text);
/* Nothing for an empty list. */
void html_add_list(Buffer *out, NameList items);
