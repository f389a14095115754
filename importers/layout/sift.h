/* Which of the files that were read take part. */
#pragma once

#include "core/model/campaign.h"
#include "importers/source/inventory.h"

/* The others are listed in the campaign as skipped. */
FileList sift_files(Campaign *campaign, Arena *scratch, FileList files);
