#include "config.h"

#include "exporters/markup/paper.h"

#include "exporters/markup/latex_text.h"

#include <math.h>

/* acmart falls back on Computer Modern where Libertine, which is narrower, is missing. */
static const Paper papers[PAPER_COUNT] = {
    [PAPER_ARTICLE] = {.preamble = "\\documentclass[10pt,twocolumn]{article}\n\\setlength{\\textheight}{650pt}"
                                   "\n\\setlength{\\topmargin}{-36pt}\n",
                       .column_width = 229,
                       .page_width = 469,
                       .text_height = 650,
                       .type_size = 8,
                       .text_ratio = 1,
                       .two_columns = true},
    [PAPER_IEEE] = {.preamble = "\\documentclass[conference]{IEEEtran}\n",
                    .column_width = 252,
                    .page_width = 516,
                    .text_height = 672,
                    .type_size = 8,
                    .text_ratio = 0.94,
                    .two_columns = true},
    [PAPER_IEEE_COMPSOC] = {.preamble = "\\documentclass[conference,compsoc]{IEEEtran}\n",
                            .column_width = 243.9,
                            .page_width = 505.8,
                            .text_height = 652,
                            .type_size = 8,
                            .text_ratio = 0.94,
                            .two_columns = true},
    [PAPER_ACM] = {.preamble = "\\documentclass[sigconf,nonacm,balance=false]{acmart}\n\\title{}\n",
                   .column_width = 241.1,
                   .page_width = 506.2,
                   .text_height = 626,
                   .type_size = 8,
                   .text_ratio = 1,
                   .two_columns = true},
    [PAPER_ACM_SMALL] = {.preamble = "\\documentclass[acmsmall,nonacm]{acmart}\n\\title{}\n",
                         .column_width = 395.8,
                         .page_width = 395.8,
                         .text_height = 574,
                         .type_size = 8,
                         .text_ratio = 1},
    /* TeX Live has no style for USENIX, so this sets its page by hand. */
    [PAPER_USENIX] = {.preamble = "\\documentclass[letterpaper,twocolumn,10pt]{article}\n\\usepackage{mathptmx}\n"
                                  "\\usepackage[textwidth=7in,textheight=9in,columnsep=0.33in]{geometry}\n",
                      .column_width = 241,
                      .page_width = 505.8,
                      .text_height = 650,
                      .type_size = 8,
                      .text_ratio = 0.94,
                      .two_columns = true},
    [PAPER_LLNCS] = {.preamble = "\\documentclass{llncs}\n",
                     .column_width = 347.1,
                     .page_width = 347.1,
                     .text_height = 549,
                     .type_size = 8,
                     .text_ratio = 1},
};

const Paper *paper_of(const Print *print)
{
	return &papers[print->paper];
}

double print_width(const Print *print, bool wide)
{
	if (print->width == WIDTH_GIVEN)
		return print->width_pt;
	wide = print->width == WIDTH_AUTO ? wide : print->width == WIDTH_PAGE;
	return wide ? paper_of(print)->page_width : paper_of(print)->column_width;
}

bool paper_spans_columns(const Paper *paper, double width)
{
	return paper->two_columns && width > paper->column_width + 0.01;
}

double paper_text_height(const Paper *paper, const char *text, double width, double size)
{
	return ceil(1.04 * paper->text_ratio * latex_width(text) * size / 8 / width) * 1.2 * size;
}
