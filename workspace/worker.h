/* The one thread that reads, computes and saves. It works on the latest wish, and drops the older ones. */
#pragma once

#include "workspace/snapshot.h"

typedef struct Worker Worker;

/* Something to make from a snapshot; the first member of each kind's own struct. */
typedef struct Job {
	/* An errand gets no snapshot if the wish before it was refused. */
	void (*run)(struct Job *job, Snapshot *snapshot);
	void (*release)(struct Job *job);
	const char *key; /* equal for jobs that make the same */
} Job;

typedef VEC(Job *) JobList;

typedef struct Wish {
	Study *study;
	unsigned serial;
	Rereading rereading;
	bool saves;
	bool sets_aside; /* the stored study was declined */
	Study *shown;    /* is analysed in its place, and never saved; may be NULL */
} Wish;

typedef enum NewsKind {
	NEWS_REFUSED,  /* the wish cannot be met */
	NEWS_ACCEPTED, /* it can, and is saved */
	NEWS_SNAPSHOT,
	NEWS_JOB, /* made from the snapshot that came last */
	NEWS_ERRAND,
} NewsKind;

/* Its receiver frees it with news_free, after setting to NULL what it keeps. */
typedef struct News {
	NewsKind kind;
	Wish wish;
	Error error;   /* why it is refused, or not saved */
	Study *stored; /* at the first acceptance: what an earlier workbench left for these sources, or NULL */
	Study *merged; /* with another workbench's changes, where a save met any */
	Snapshot *snapshot;
	Job *job;
} News;

typedef struct WorkerSetup {
	const char *study_path; /* NULL for a place that follows from the sources */
	int jobs;
	bool watching;
	void (*wake)(void); /* called on the worker's thread when there is news */
} WorkerSetup;

/* NULL if no thread can be had. */
Worker *worker_start(WorkerSetup setup, Error *error);
/* Takes the studies over. */
void worker_wish(Worker *worker, Wish wish);
/* The jobs that are wanted now, the most urgent first, in place of those before. It takes them over. */
void worker_want(Worker *worker, JobList jobs);
/* A job that is never dropped, and that sees the snapshot of the wish before it. */
void worker_send(Worker *worker, Job *errand);
/* False if there is none. */
bool worker_take_news(Worker *worker, News *news);
void news_free(News *news);

/* Waits that long at most, or without end below 0, while it works. Returns whether there is news. */
bool worker_await_news(Worker *worker, int milliseconds);
bool worker_is_idle(Worker *worker);
/* NULL unless it is reading the sources, other than in a round of --watch. */
const Progress *worker_reading(const Worker *worker);
void worker_cancel_reading(Worker *worker);
/* From now on it does only what saves or writes something. */
void worker_hurry(Worker *worker);
/* Ends the thread once that is done. */
void worker_finish(Worker *worker);
/* Where the study is saved; only for a worker that is finished. */
const char *worker_study_path(const Worker *worker);
void worker_free(Worker *worker);
