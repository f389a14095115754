/*
 * A keeper is a fork of fuzzstat that starts one program and adopts its orphans. When the program ends, or fuzzstat's
 * end of their socket closes, it ends all descendants, even those that left the session, as AFL's fork server does.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct KeeperOrders {
	const char *path, *folder;
	char *const *words, *const *environment;
	int streams[3]; /* standard input, output and error */
	int socket;
	int cpu; /* -1 for any */
	int grace_ms;
	size_t most_bytes; /* 0 for no limit */
	bool is_client;
	const char *ender_path; /* NULL for none */
	char *const *ender_words;
} KeeperOrders;

typedef struct KeeperReport {
	int status;         /* as wait gives it */
	double cpu_s;       /* of the program and all its descendants */
	double largest_kib; /* the peak of the largest among them; 0 where that is not known */
} KeeperReport;

/* It sends an int, the program's id or minus errno, and when nothing is left a KeeperReport. */
_Noreturn void keeper_run(const KeeperOrders *orders);
/* For a fork that must outlive whatever ends fuzzstat. It keeps `socket` alone beside 0 to 2, and returns its number.
 */
int keeper_detach(int socket);
