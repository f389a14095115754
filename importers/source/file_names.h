/* What a name alone says of a file. */
#pragma once

#include "core/base/text.h"

/* The length of a name without .gz, .xz and the like. */
size_t length_without_compression(const char *name);
/* The length of a name without .tar.gz, .zip and the like. */
size_t length_without_archive(const char *name);
bool is_hidden_name(const char *name);
/* In any letter case; `extensions` are separated by spaces. */
bool has_extension(const char *name, const char *extensions);
/* As AFL numbers its inputs, or as other fuzzers name them by a hash. */
bool is_afl_input_name(const char *name);
bool is_named_like_input(const char *name);
#define HOLDS_INPUTS "it holds the inputs of the fuzzer whose files lie beside it"
#define IS_HIDDEN "it is hidden"
