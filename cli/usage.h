/* An option on the command line is honoured or refused. A study's settings serve many outputs, and are not checked. */
#pragma once

#include "cli/options.h"
#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "exporters/figure/figure_format.h"
#include "exporters/table/table_format.h"

/* Each is false if something was given that the output would ignore. */
bool usage_suits_table(const Options *options, const TableSpec *spec, Error *error);
bool usage_suits_figure(const Options *options, const FigureSpec *spec, Error *error);
/* The same for the settings that concern looks alone. */
bool usage_suits_table_looks(const Options *options, const char *name, const TableFormat *format, Error *error);
bool usage_suits_figure_looks(const Options *options, const FigureSpec *spec, const FigureFormat *format,
                              bool with_float, Error *error);
bool usage_suits_report(const Options *options, Error *error);
/* Reads --zoom, if `text` is not NULL. Executions are bare numbers, and so are seconds. */
bool usage_read_zoom(const char *text, const FigureSpec *spec, Interval *stretch, Error *error);
/* For a command that analyses nothing. */
bool usage_suits_copy(const Options *options, const char *command, Error *error);
/* False if one setting leaves another without effect. */
bool usage_is_consistent(const Options *options, Error *error);
/* For an option without which the result is right too. It only warns, as scripts give one set to many commands. */
bool usage_pass_over(const Options *options, const char *option, const char *where, Error *error);
