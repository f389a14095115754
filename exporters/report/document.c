#include "exporters/report/document.h"

#include "exporters/latex_text.h"
#include "exporters/markdown_text.h"

static void add_latex(Document *document, const char *before, const char *text, const char *after)
{
	buffer_add(document->latex, before);
	latex_add_breakable(document->latex, text);
	buffer_add(document->latex, after);
}

void document_begin(Document *document, const char *title)
{
	buffer_add(document->markdown, "# ");
	markdown_add_paragraph(document->markdown, title);
	latex_add_preamble(document->latex, false, true);
	/* Floats stay where they are written, so the report reads in order. */
	static const char *const floats[] = {"table", "figure"};
	buffer_add(document->latex, "\\makeatletter\n");
	EACH (name, floats, COUNT_OF(floats))
		for (int starred = 0; starred < 2; starred++)
			buffer_printf(document->latex,
			              "\\renewenvironment{%s%s}[1][]{\\par\\medskip\\noindent\\minipage{\\textwidth}\\def\\@"
			              "captype{%s}}{\\endminipage\\par\\bigskip}\n",
			              *name, starred ? "*" : "", *name);
	buffer_add(document->latex, "\\makeatother\n\\renewcommand{\\labelitemi}{$\\bullet$}\n\\setlength{\\parindent}{0pt}"
	                            "\n\\setlength{\\parskip}{5pt}\n\\raggedbottom\n"
	                            "\\input{macros}\n\\begin{document}\n");
	add_latex(document, "{\\raggedright\\LARGE\\bfseries ", title, "\\par}\n\n");
}

void document_section(Document *document, const char *title)
{
	buffer_add(document->markdown, "## ");
	markdown_add_paragraph(document->markdown, title);
	add_latex(document, "\\section{", title, "}\n\n");
}

void document_paragraph(Document *document, const char *text)
{
	markdown_add_paragraph(document->markdown, text);
	add_latex(document, "", text, "\n\n");
}

void document_list(Document *document, NameList items)
{
	markdown_add_list(document->markdown, NULL, items);
	if (!items.count)
		return;
	buffer_add(document->latex, "\\begin{itemize}\\raggedright\\setlength{\\itemsep}{0pt}\n");
	VEC_EACH (item, items)
		add_latex(document, "\\item ", *item, "\n");
	buffer_add(document->latex, "\\end{itemize}\n\n");
}

void document_code(Document *document, const char *text)
{
	buffer_printf(document->markdown, "    %s\n\n", text);
	add_latex(document, "{\\raggedright\\small\\ttfamily ", text, "\\par}\n\n");
}

void document_table(Document *document, const Table *table)
{
	write_markdown_table(document->markdown, table, (TableStyle){0});
	buffer_add_char(document->markdown, '\n');
	VEC_EACH (finding, table->findings)
		add_latex(document, "", *finding, "\\par\\nopagebreak\n");
	buffer_printf(document->latex, "\\input{%s}\n\n", table->name);
}

void document_end(Document *document)
{
	buffer_cut(document->markdown, document->markdown->length - 1);
	buffer_add(document->latex, "\\end{document}\n");
}
