/* The page of each class that papers are set in. A new one is a row in paper.c and a choice of --paper. */
#pragma once

#include "core/present/print.h"

/* Lengths are in TeX's points. */
typedef struct Paper {
	const char *preamble; /* from \documentclass on */
	double column_width, page_width, text_height;
	double type_size;  /* of tables; figures, and a table that would not fit, are one point smaller */
	double text_ratio; /* the width of its text over that of Computer Modern */
	bool two_columns;
} Paper;

const Paper *paper_of(const Print *print);
/* What --width asks for; where it leaves the choice, the page if `wide`, else a column. */
double print_width(const Print *print, bool wide);
/* Whether a float of that width must span both columns. */
bool paper_spans_columns(const Paper *paper, double width);
/* The height of that text as a caption or notes, in type of that size. */
double paper_text_height(const Paper *paper, const char *text, double width, double size);
