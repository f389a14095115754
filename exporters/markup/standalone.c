#include "config.h"

#include "exporters/markup/standalone.h"

#include "exporters/markup/paper.h"

#define PREAMBLE_END "\\setlength{\\emergencystretch}{8em}\n"

void latex_add_preamble(Buffer *out, const Print *print, const char *packages)
{
	buffer_printf(out, "%s\\usepackage{%s}\n", paper_of(print)->preamble, packages);
	if (strstr(packages, "pgfplots"))
		buffer_add(out, "\\pgfplotsset{compat=1.14}\n");
	buffer_add(out, PREAMBLE_END);
}

void latex_begin(Buffer *out, const Print *print, const char *packages, bool standalone)
{
	if (!standalone) {
		buffer_printf(out, "%% Written by fuzzstat. It needs \\usepackage{%s}%s.\n", packages,
		              strstr(packages, "pgfplots") ? " and \\pgfplotsset{compat=1.14} or later" : "");
		return;
	}
	latex_add_preamble(out, print, packages);
	buffer_add(out, "\\begin{document}\n");
	/* A bare tabular cannot span two columns. */
	if (print->bare)
		buffer_add(out, "\\onecolumn\\noindent\n");
}

void latex_end(Buffer *out, bool standalone)
{
	if (standalone)
		buffer_add(out, "\\end{document}\n");
}

bool latex_is_ours(Span text)
{
	if (span_find(text, "\\documentclass"))
		return span_starts(text, "\\documentclass") && span_find(text, PREAMBLE_END "\\begin{document}\n");
	return span_starts(text, "% Written by fuzzstat.");
}
