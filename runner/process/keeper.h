/*
 * A keeper is a fork of fuzzstat that starts one program and adopts its orphans. When the program ends, or fuzzstat's
 * end of their socket closes, it ends all descendants, even those that left the session, as AFL's fork server does.
 */
#pragma once

#include <stdbool.h>

typedef struct KeeperOrders {
	const char *path, *folder;
	char *const *words, *const *environment;
	int streams[3]; /* standard input, output and error */
	int socket;
	int cpu; /* -1 for any */
	int grace_ms;
} KeeperOrders;

/* It sends two ints: the program's id, or minus errno; and when nothing is left, the program's wait status. */
_Noreturn void keeper_run(const KeeperOrders *orders);
/* For a fork that must outlive whatever ends fuzzstat. It keeps `socket` alone beside 0 to 2, and returns its number.
 */
int keeper_detach(int socket);
