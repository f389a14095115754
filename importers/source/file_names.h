/* What a name alone says of a file. */
#pragma once

#include "core/base/text.h"

/* The length of a name without .gz, .xz and the like. */
size_t length_without_compression(const char *name);
/* The length of a name without .tar.gz, .zip and the like. */
size_t length_without_archive(const char *name);
/* Such files quote logs and headers without being any. */
bool is_source_or_document(const char *name);
bool is_hidden_name(const char *name);
/* A folder of a fuzzer's inputs, such as queue or hangs. */
bool is_input_folder(const char *name);
/* A fuzzer's input, or a hidden file: it is neither opened nor listed. */
bool is_never_opened(const char *folder, const char *name);
