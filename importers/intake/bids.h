/* Each format bids for a file by its head. Known producers come before the shapes that anyone may write. */
#pragma once

#include "importers/format/format.h"
#include "importers/source/regex.h"

extern const Format workbook_format, json_format, labelled_log_format, pattern_log_format, delimited_format;

/* NULL for a bad value of --line. */
Regex *line_pattern_new(const char *pattern, Error *error);

/* The highest bidder, or NULL. */
const Format *format_for(const Preview *preview);
/* The same among those that may have a preamble, for a later stretch of a file. */
const Format *format_after_preamble(const Preview *preview);

/* False for what is clearly no text, by its bytes as they are. */
bool is_worth_decoding(const Preview *raw);
