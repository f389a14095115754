/* Text that stays text in Markdown, inside tables too. */
#pragma once

#include "core/base/text.h"

void markdown_add(Buffer *out, const char *text);
/* With a blank line after it. */
void markdown_add_paragraph(Buffer *out, const char *text);
/* Nothing for an empty list. `title` may be NULL. */
void markdown_add_list(Buffer *out, const char *title, NameList items);
