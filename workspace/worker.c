#include "workspace/worker.h"

#include "importers/source/threads.h"
#include "workspace/store.h"

#include <errno.h>
#include <time.h>

/* A wish or an errand. They keep their order. */
typedef struct Task {
	Wish wish;
	Job *errand;
} Task;

struct Worker {
	WorkerSetup setup;
	pthread_t thread;
	atomic_bool cancelled, is_reading;
	Progress progress;

	pthread_mutex_t lock; /* of what follows */
	pthread_cond_t changed;
	VEC(Task) tasks;
	JobList jobs;
	VEC(News) news;
	const Job *running; /* the job at hand, unless it is an errand */
	bool busy, on_errand, hurried, finishing;

	/* The thread's own. */
	RankCache cache;
	Store store;
	Data *data;
	Snapshot *snapshot;
	bool was_refused, was_cut_short;
};

#define VEC_TAKE_FIRST(vec) memmove((vec).at, (vec).at + 1, --(vec).count * sizeof *(vec).at)

static void signal_and_unlock(Worker *worker)
{
	pthread_cond_broadcast(&worker->changed);
	pthread_mutex_unlock(&worker->lock);
}

static void publish(Worker *worker, News news)
{
	pthread_mutex_lock(&worker->lock);
	VEC_PUSH(NULL, worker->news, news);
	signal_and_unlock(worker);
	worker->setup.wake();
}

static const Study *analysed(Wish wish)
{
	return wish.shown ? wish.shown : wish.study;
}

static void wish_free(Wish wish)
{
	study_free(wish.study);
	study_free(wish.shown);
}

static Data *read_for(Worker *worker, Wish wish, Error *error)
{
	worker->progress.bytes = worker->progress.files = 0;
	worker->is_reading = !worker->data || wish.rereading == REREAD_ALL ||
	                     settings_differ(worker->data->settings, wish.study->settings, REACH_READING);
	if (worker->is_reading)
		worker->setup.wake();
	ReadOptions reading = {.progress = &worker->progress, .jobs = worker->setup.jobs, .watch = worker->setup.watching};
	Data *data = data_for(analysed(wish), worker->data, wish.rereading, reading, error);
	worker->is_reading = false;
	return data;
}

/* The store is opened only now, since standard input is known by what came through it. */
static void accept_wish(Worker *worker, Wish wish, Data *data)
{
	News news = {NEWS_ACCEPTED, wish};
	Store *store = &worker->store;
	if (!worker->data &&
	    store_open(store, worker->setup.study_path, wish.study->sources, data->campaign, &news.error)) {
		news.wish.saves |= store->is_named && !store->last;
		news.stored = !store->is_named && store->last ? study_copy(store->last) : NULL;
	}
	data_release(worker->data);
	worker->data = data_hold(data);
	store->set_aside |= wish.sets_aside;
	if (news.wish.saves)
		store_save(store, wish.study, &news.merged, &news.error);
	publish(worker, news);
}

static void meet_wish(Worker *worker, Wish wish)
{
	News refusal = {NEWS_REFUSED, wish};
	Data *data = read_for(worker, wish, &refusal.error);
	if (wish.rereading == REREAD_CHANGES && !wish.saves && worker->snapshot && !worker->was_cut_short &&
	    data == worker->snapshot->data && studies_agree(analysed(wish), worker->snapshot->study)) {
		data_release(data);
		wish_free(wish);
		return;
	}
	Snapshot *snapshot = data ? snapshot_new(analysed(wish), data, &worker->cache, &refusal.error) : NULL;
	data_release(data);
	worker->was_refused = !snapshot;
	if (!snapshot) {
		publish(worker, refusal);
		return;
	}
	accept_wish(worker, wish, snapshot->data);
	if (!worker->cancelled)
		snapshot_settle(snapshot);
	worker->was_cut_short = worker->cancelled;
	if (worker->was_cut_short) {
		snapshot_release(snapshot);
		return;
	}
	snapshot_release(worker->snapshot);
	worker->snapshot = snapshot;
	publish(worker, (News){NEWS_SNAPSHOT, {.serial = wish.serial}, .snapshot = snapshot_hold(snapshot)});
}

static bool errand_waits(const Worker *worker)
{
	VEC_EACH (task, worker->tasks)
		if (task->errand)
			return true;
	return false;
}

/* Both are entered and left with the lock held. */
static void do_task(Worker *worker)
{
	Task task = worker->tasks.at[0];
	VEC_TAKE_FIRST(worker->tasks);
	worker->on_errand = task.errand;
	worker->cancelled = worker->hurried && !task.errand && !errand_waits(worker);
	worker->progress.cancelled = worker->cancelled && !task.wish.saves;
	pthread_mutex_unlock(&worker->lock);
	if (task.errand) {
		task.errand->run(task.errand, worker->was_refused || worker->was_cut_short ? NULL : worker->snapshot);
		publish(worker, (News){NEWS_ERRAND, .job = task.errand});
	} else {
		meet_wish(worker, task.wish);
	}
	pthread_mutex_lock(&worker->lock);
	worker->on_errand = false;
}

static void do_job(Worker *worker)
{
	Job *job = worker->jobs.at[0];
	VEC_TAKE_FIRST(worker->jobs);
	worker->running = job;
	worker->cancelled = false;
	pthread_mutex_unlock(&worker->lock);
	job->run(job, worker->snapshot);
	pthread_mutex_lock(&worker->lock);
	worker->running = NULL;
	if (worker->cancelled)
		job->release(job);
	else
		VEC_PUSH(NULL, worker->news, (News){NEWS_JOB, .job = job});
	pthread_cond_broadcast(&worker->changed);
	worker->setup.wake();
}

static bool has_work(const Worker *worker)
{
	return worker->tasks.count || (worker->jobs.count && !worker->hurried);
}

static void *work(void *argument)
{
	Worker *worker = argument;
	pthread_mutex_lock(&worker->lock);
	while (has_work(worker) || !worker->finishing) {
		worker->busy = has_work(worker);
		if (worker->tasks.count) {
			do_task(worker);
		} else if (worker->busy) {
			do_job(worker);
		} else {
			pthread_cond_broadcast(&worker->changed);
			pthread_cond_wait(&worker->changed, &worker->lock);
		}
	}
	pthread_mutex_unlock(&worker->lock);
	return NULL;
}

Worker *worker_start(WorkerSetup setup, Error *error)
{
	Worker *worker = NEW(Worker, 1);
	worker->setup = setup;
	worker->cache.cancelled = &worker->cancelled;
	/* One CPU is left to the screen. */
	worker->cache.workers = (Workers){run_on_threads, MAX(setup.jobs - 1, 1)};
	pthread_mutex_init(&worker->lock, NULL);
	pthread_cond_init(&worker->changed, NULL);
	if (thread_start(&worker->thread, work, worker))
		return worker;
	error_set(error, "cannot start a thread; `fuzzstat table summary` needs none");
	free(worker);
	return NULL;
}

void worker_wish(Worker *worker, Wish wish)
{
	pthread_mutex_lock(&worker->lock);
	if (worker->tasks.count && !VEC_LAST(worker->tasks).errand) {
		Wish older = worker->tasks.at[--worker->tasks.count].wish;
		wish.rereading = MAX(wish.rereading, older.rereading);
		wish.saves |= older.saves;
		wish.sets_aside |= older.sets_aside;
		wish_free(older);
	}
	if (!worker->on_errand && !errand_waits(worker))
		worker->cancelled = true;
	VEC_PUSH(NULL, worker->tasks, (Task){wish});
	signal_and_unlock(worker);
}

static void drop_jobs(Worker *worker)
{
	VEC_EACH (job, worker->jobs)
		(*job)->release(*job);
	worker->jobs.count = 0;
}

/* Whether it is among the news already, and from a snapshot that no later one is about to replace. */
static bool is_delivered(const Worker *worker, const Job *job)
{
	for (size_t i = worker->news.count; i-- > 0 && worker->news.at[i].kind == NEWS_JOB;)
		if (text_equal(worker->news.at[i].job->key, job->key))
			return !worker->tasks.count;
	return false;
}

void worker_want(Worker *worker, JobList jobs)
{
	pthread_mutex_lock(&worker->lock);
	drop_jobs(worker);
	bool goes_on = false;
	VEC_EACH (job, jobs) {
		bool is_running = worker->running && !worker->cancelled && !worker->jobs.count &&
		                  text_equal(worker->running->key, (*job)->key);
		goes_on |= is_running;
		if (is_running || is_delivered(worker, *job))
			(*job)->release(*job);
		else
			VEC_PUSH(NULL, worker->jobs, *job);
	}
	if (worker->running && !goes_on)
		worker->cancelled = true;
	signal_and_unlock(worker);
}

void worker_send(Worker *worker, Job *errand)
{
	pthread_mutex_lock(&worker->lock);
	if (worker->running)
		worker->cancelled = true;
	VEC_PUSH(NULL, worker->tasks, (Task){.errand = errand});
	signal_and_unlock(worker);
}

bool worker_take_news(Worker *worker, News *news)
{
	pthread_mutex_lock(&worker->lock);
	bool any = worker->news.count;
	if (any) {
		*news = worker->news.at[0];
		VEC_TAKE_FIRST(worker->news);
	}
	pthread_mutex_unlock(&worker->lock);
	return any;
}

void news_free(News *news)
{
	wish_free(news->wish);
	study_free(news->stored);
	study_free(news->merged);
	snapshot_release(news->snapshot);
	if (news->job)
		news->job->release(news->job);
}

bool worker_await_news(Worker *worker, int milliseconds)
{
	struct timespec deadline;
	clock_gettime(CLOCK_REALTIME, &deadline);
	long nanoseconds = deadline.tv_nsec + MAX(milliseconds, 0) * 1000000L;
	deadline = (struct timespec){deadline.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
	pthread_mutex_lock(&worker->lock);
	for (int status = 0; !worker->news.count && (worker->busy || has_work(worker)) && status != ETIMEDOUT;)
		status = milliseconds < 0 ? pthread_cond_wait(&worker->changed, &worker->lock)
		                          : pthread_cond_timedwait(&worker->changed, &worker->lock, &deadline);
	bool any = worker->news.count;
	pthread_mutex_unlock(&worker->lock);
	return any;
}

bool worker_is_idle(Worker *worker)
{
	pthread_mutex_lock(&worker->lock);
	bool idle = !worker->busy && !has_work(worker);
	pthread_mutex_unlock(&worker->lock);
	return idle;
}

const Progress *worker_reading(const Worker *worker)
{
	return worker->is_reading ? &worker->progress : NULL;
}

void worker_cancel_reading(Worker *worker)
{
	worker->progress.cancelled = true;
}

void worker_hurry(Worker *worker)
{
	pthread_mutex_lock(&worker->lock);
	worker->hurried = true;
	if (!worker->on_errand && !errand_waits(worker))
		worker->cancelled = worker->progress.cancelled = true;
	signal_and_unlock(worker);
}

void worker_finish(Worker *worker)
{
	pthread_mutex_lock(&worker->lock);
	worker->finishing = true;
	signal_and_unlock(worker);
	pthread_join(worker->thread, NULL);
}

const char *worker_study_path(const Worker *worker)
{
	return worker->store.path;
}

void worker_free(Worker *worker)
{
	if (!worker)
		return;
	drop_jobs(worker);
	VEC_EACH (news, worker->news)
		news_free(news);
	free(worker->tasks.at);
	free(worker->jobs.at);
	free(worker->news.at);
	snapshot_release(worker->snapshot);
	data_release(worker->data);
	store_close(&worker->store);
	rank_cache_free(&worker->cache);
	pthread_cond_destroy(&worker->changed);
	pthread_mutex_destroy(&worker->lock);
	free(worker);
}
