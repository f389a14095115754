/* An option on the command line is honoured or refused. A study's settings serve many outputs, and are not checked. */
#pragma once

#include "cli/commands.h"
#include "exporters/figure/figure_format.h"
#include "exporters/table/table_format.h"

/* Each is false if something was given that the output would ignore. */
bool usage_suits_command(const Options *options, const CommandSpec *command, Error *error);
bool usage_suits_table(const Options *options, const TableSpec *spec, Error *error);
bool usage_suits_figure(const Options *options, const FigureSpec *spec, Error *error);
/* The same for the settings that concern looks alone. */
bool usage_suits_table_looks(const Options *options, const char *name, const TableFormat *format, Error *error);
bool usage_suits_figure_looks(const Options *options, const FigureSpec *spec, const FigureFormat *format,
                              bool with_float, Error *error);
bool usage_suits_report(const Options *options, Error *error);
/* Reads --zoom, if `text` is not NULL. Executions are bare numbers, and so are seconds. */
bool usage_read_zoom(const char *text, const FigureSpec *spec, Interval *stretch, Error *error);
/* False if one setting leaves another without effect. */
bool usage_is_consistent(const Options *options, Error *error);
/* An output that a study has stored is still made, with a warning. */
bool usage_refuse(const Options *options, const char *option, const char *where, Error *error);

/* A command, and its table or figure where one is named. */
typedef struct Use {
	const CommandSpec *command;
	const TableSpec *table;
	const FigureSpec *figure;
} Use;

/* In any format. */
bool use_takes_option(Use use, OptionId id);
bool use_takes_setting(Arena *arena, Use use, SettingId id);
