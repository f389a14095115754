/* What a series' records say of its program, its setup and its result. */
#pragma once

#include "importers/guess/entry.h"

Evidence evidence_unknown(void);
/* `file_content` is the fingerprint of the record's file, or 0. */
void evidence_add(Arena *arena, Evidence *evidence, const Record *as_read, const char *producer, uint64_t file_content);
/* NULL where there is none, or its name is one that any harness may have. */
const char *evidence_program(const Evidence *evidence);
/* The first word of that, which the builds of one program share. */
const char *evidence_family(Arena *arena, const Evidence *evidence);
