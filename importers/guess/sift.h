/* Which of the files that were read take part. */
#pragma once

#include "core/model/campaign.h"
#include "importers/format/input_file.h"

/* The others are listed in the campaign as skipped. */
FileList sift_files(Campaign *campaign, FileList files);
void list_as_skipped(Campaign *campaign, const char *path, const char *reason);
/* Whether a known fuzzer or benchmark wrote it, and it has values. */
bool is_fuzzer_output(const InputFile *file);
