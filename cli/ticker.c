#include "cli/ticker.h"

#include "importers/source/threads.h"

#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Ticker {
	const Progress *progress;
	const char *verb;
	size_t total;
	int stop;
	pthread_t thread;
};

void show_progress(const char *text)
{
	if (isatty(STDERR_FILENO))
		fprintf(stderr, "\r%-60.60s\r", text ? text : "");
}

static void *tick(void *argument)
{
	const Ticker *ticker = argument;
	bool shown = false;
	for (; !poll(&(struct pollfd){ticker->stop, POLLIN, 0}, 1, shown ? 200 : 600); shown = true) {
		char text[80];
		size_t files = ticker->progress->files;
		if (ticker->total)
			snprintf(text, sizeof text, "%s: %zu of %zu inputs", ticker->verb, files, ticker->total);
		else
			snprintf(text, sizeof text, "%s: %zu files, %zu MB", ticker->verb, files,
			         ticker->progress->bytes / 1000000);
		show_progress(text);
	}
	if (shown)
		show_progress(NULL);
	return NULL;
}

Ticker *ticker_start(const Progress *progress, const char *verb, size_t total)
{
	int stop = isatty(STDERR_FILENO) ? eventfd(0, EFD_CLOEXEC) : -1;
	if (stop < 0)
		return NULL;
	Ticker *ticker = NEW(Ticker, 1);
	*ticker = (Ticker){progress, verb, total, stop};
	if (thread_start(&ticker->thread, tick, ticker))
		return ticker;
	close(stop);
	free(ticker);
	return NULL;
}

void ticker_stop(Ticker *ticker)
{
	if (!ticker)
		return;
	eventfd_write(ticker->stop, 1);
	pthread_join(ticker->thread, NULL);
	close(ticker->stop);
	free(ticker);
}
