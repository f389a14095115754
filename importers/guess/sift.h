/* Which of the files that were read take part. */
#pragma once

#include "importers/format/input_file.h"
#include "importers/reading/reading.h"

/* The others are listed in the reading as skipped. */
FileList sift_files(Reading *reading, FileList files);
/* Whether a known fuzzer or benchmark wrote it, and it has values. */
bool is_fuzzer_output(const InputFile *file);
