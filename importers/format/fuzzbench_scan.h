/*
 * The fast path for FuzzBench's data.csv. A plain row has no quote and no crash key, as many cells as the header, and
 * numbers of 1 to 15 digits. All other rows are left to the general reader.
 */
#pragma once

#include "core/base/text.h"

typedef enum FuzzbenchColumn {
	FUZZER,
	BENCHMARK,
	TRIAL_ID,
	TIME,
	EDGES,
	REQUIRED_COUNT,
	EXPERIMENT = REQUIRED_COUNT,
	BUGS,
	CRASH_KEY,
	COLUMN_COUNT
} FuzzbenchColumn;

typedef struct SnapshotShape {
	int column[COLUMN_COUNT]; /* -1 for none */
	int width;                /* 0 before the header */
	int delimiter;
} SnapshotShape;

typedef struct SnapshotRow {
	uint32_t start, end;        /* in the lines, with its newline */
	double time_s, edges, bugs; /* unknown for an empty cell */
	bool same_trial;            /* as the plain row before it */
} SnapshotRow;

typedef VEC(SnapshotRow) SnapshotRows;

/* Fills `rows`, on the heap, with a SnapshotRow for each plain row. It may leave out some near the end. */
void scan_snapshots(const SnapshotShape *shape, Span lines, SnapshotRows *rows);
