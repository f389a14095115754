#pragma once

#include "exporters/document/document.h"

/* With its number, name and caption, and for a curve with readouts, a table of them that the page's script reads. */
void html_add_figure(Buffer *out, const Figure *figure, Picture picture, size_t number);
