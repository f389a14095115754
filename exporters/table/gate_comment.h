/* The gate as a comment on a pull request: a screenful of Markdown, with the rest folded away. */
#pragma once

#include "core/present/table.h"

/* `folded` are the paragraphs that follow the method. */
void write_gate_comment(Buffer *out, const Table *table, NameList folded);
