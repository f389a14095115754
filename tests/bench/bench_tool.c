/*
 * The benchmark's instruments.
 *   bench-tool time COMMAND...         the least seconds of several runs, and the peak memory in MB
 *   bench-tool csv FILE                a bare pass of libcsv
 *   bench-tool keys KEYS COMMAND...    on a terminal: the slowest answer in ms, the most bytes, and the bytes when idle
 */
#include <csv.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_s(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int time_command(char **command)
{
	double least_s = 1e9, start_s = now_s();
	struct rusage usage = {0};
	for (int run = 0; run < 3 || (run < 15 && now_s() - start_s < 2.5); run++) {
		double before_s = now_s();
		int status;
		pid_t child = fork();
		if (!child) {
			int nothing = open("/dev/null", O_WRONLY);
			dup2(nothing, STDOUT_FILENO);
			dup2(nothing, STDERR_FILENO);
			execvp(command[0], command);
			_exit(127);
		}
		if (wait4(child, &status, 0, &usage) < 0 || status)
			return fprintf(stderr, "%s failed\n", command[0]) > 0;
		double taken_s = now_s() - before_s;
		least_s = taken_s < least_s ? taken_s : least_s;
	}
	printf("%.4f %.1f\n", least_s, (double)usage.ru_maxrss / 1024);
	return 0;
}

static void count_field(void *bytes, size_t length, void *count)
{
	(void)bytes;
	*(size_t *)count += length > 0;
}

static int pass_over_csv(const char *path)
{
	static char bytes[1 << 16];
	struct csv_parser parser;
	size_t fields = 0;
	FILE *file = csv_init(&parser, 0) ? NULL : fopen(path, "r");
	if (!file)
		return 1;
	for (size_t length; (length = fread(bytes, 1, sizeof bytes, file));)
		csv_parse(&parser, bytes, length, count_field, NULL, &fields);
	csv_free(&parser);
	printf("%zu\n", fields);
	return fclose(file) != 0;
}

/* The bytes that come before the terminal is quiet for that long; `first_s` is when the first of them came. */
static long take_output(int terminal, int patience_ms, int quiet_ms, double *first_s)
{
	char bytes[1 << 16];
	long total = 0;
	for (ssize_t length = 1;
	     length > 0 && poll(&(struct pollfd){terminal, POLLIN, 0}, 1, total ? quiet_ms : patience_ms) > 0;
	     total += length > 0 ? length : 0) {
		*first_s = total ? *first_s : now_s();
		length = read(terminal, bytes, sizeof bytes);
	}
	return total;
}

static int time_keys(const char *keys, char **command)
{
	int terminal;
	pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){24, 80});
	if (!child) {
		execvp(command[0], command);
		_exit(127);
	}
	double slowest_s = 0, answer_s = 0;
	long most = 0;
	take_output(terminal, 10000, 2500, &answer_s);
	/* A key after a space only sets the scene, and is not measured. */
	for (const char *key = keys; *key; key++) {
		int measured = *key != ' ';
		key += !measured;
		double before_s = answer_s = now_s();
		long bytes = write(terminal, key, 1) == 1 ? take_output(terminal, 3000, measured ? 60 : 1500, &answer_s) : 0;
		slowest_s = measured && answer_s - before_s > slowest_s ? answer_s - before_s : slowest_s;
		most = measured && bytes > most ? bytes : most;
	}
	take_output(terminal, 1500, 1500, &answer_s);
	printf("%.1f %ld %ld\n", 1000 * slowest_s, most, take_output(terminal, 1500, 100, &answer_s));
	kill(child, SIGTERM);
	take_output(terminal, 1000, 100, &answer_s);
	return waitpid(child, NULL, 0) < 0;
}

int main(int count, char **words)
{
	if (count > 2 && !strcmp(words[1], "time"))
		return time_command(words + 2);
	if (count == 3 && !strcmp(words[1], "csv"))
		return pass_over_csv(words[2]);
	if (count > 3 && !strcmp(words[1], "keys"))
		return time_keys(words[2], words + 3);
	return 2;
}
