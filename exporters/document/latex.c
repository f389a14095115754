#include "config.h"

#include "exporters/document/document.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/standalone.h"

static void add_text(Buffer *out, const Document *document, const char *before, const char *text, const char *after)
{
	buffer_add(out, before);
	latex_add_named(out, text, document->print.macros);
	buffer_add(out, after);
}

static void add_start(Buffer *out, const Document *document)
{
	static const char *const floats[] = {"table", "figure"};
	latex_add_preamble(out, &document->print,
	                   document->needs_pgfplots ? "booktabs,graphicx,pgfplots" : "booktabs,graphicx");
	/* With no class to follow, the page is as large as it can be, so that the answer fits the first. */
	if (document->print.paper == PAPER_ARTICLE)
		buffer_add(
		    out, "\\setlength{\\textwidth}{520pt}\n\\setlength{\\oddsidemargin}{-28pt}\n"
		         "\\setlength{\\textheight}{736pt}\n\\setlength{\\topmargin}{-80pt}\n\\setlength{\\footskip}{18pt}\n");
	buffer_add(
	    out,
	    "\\input{macros}\n\\begin{document}\n\\onecolumn\\pagestyle{plain}\\raggedbottom\\small\n\\makeatletter\n");
	/* Floats stay where they are written, so the report reads in order. */
	EACH (name, floats, COUNT_OF(floats))
		for (int starred = 0; starred < 2; starred++)
			buffer_printf(
			    out,
			    "\\renewenvironment{%s%s}[1][]{\\par\\smallskip\\noindent\\minipage{\\textwidth}\\def\\@captype{%s}"
			    "\\abovecaptionskip=3pt\\belowcaptionskip=3pt}{\\endminipage\\par\\smallskip}\n",
			    *name, starred ? "*" : "", *name);
	buffer_add(out, "\\makeatother\n\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{3pt}\n");
	latex_provide_macros(out, document->print.macros);
	add_text(out, document, "{\\raggedright\\Large\\bfseries ", document->title, "\\par}\n\n");
}

static void add_list(Buffer *out, const Document *document, const Block *block)
{
	for (size_t i = 0; i < block->items.count; i++) {
		add_text(out, document, "{\\raggedright\\footnotesize\\hangindent=1em\\makebox[1em][l]{$\\bullet$}",
		         block->items.at[i], "");
		if (block->asides.count)
			VEC_EACH (aside, block->asides.at[i])
				add_text(out, document, " {\\scriptsize ", *aside, "}");
		buffer_add(out, "\\par}\n");
	}
	buffer_add_char(out, '\n');
}

static void add_block(Buffer *out, const Document *document, const Block *block)
{
	switch (block->kind) {
	case BLOCK_HEADING:
	case BLOCK_TARGET:
		add_text(out, document, "\\par\\medskip\\goodbreak{\\raggedright\\large\\bfseries ", block->text,
		         "\\par}\\nobreak\n\n");
		break;
	case BLOCK_PARAGRAPH:
		add_text(out, document, "", block->text, "\n\n");
		break;
	case BLOCK_LIST:
		add_list(out, document, block);
		break;
	case BLOCK_CODE:
		buffer_add(out, "{\\raggedright\\footnotesize\\ttfamily ");
		latex_add_breakable(out, block->text);
		buffer_add(out, "\\par}\n\n");
		break;
	case BLOCK_TABLE:
		VEC_EACH (finding, block->table->findings)
			add_text(out, document, "", *finding, "\\par\\nopagebreak\n");
		buffer_printf(out, "\\input{%s}\n\n", block->latex_file);
		break;
	case BLOCK_FIGURE:
		buffer_printf(out, "\\input{%s}\n\n", block->latex_file);
		break;
	}
}

void write_latex_document(Buffer *out, const Document *document)
{
	add_start(out, document);
	VEC_EACH (block, document->blocks)
		add_block(out, document, block);
	latex_end(out, true);
}
