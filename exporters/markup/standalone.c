#include "config.h"

#include "exporters/markup/standalone.h"

#include "exporters/markup/paper.h"

void latex_add_preamble(Buffer *out, const Print *print, const char *packages)
{
	buffer_printf(out, "%s\\usepackage{%s}\n", paper_of(print)->preamble, packages);
	if (strstr(packages, "pgfplots"))
		buffer_add(out, "\\pgfplotsset{compat=1.14}\n");
	buffer_add(out, "\\setlength{\\emergencystretch}{8em}\n");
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
