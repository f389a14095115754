/* Ports on this machine. */
#pragma once

#include <stdbool.h>

typedef struct Port {
	int number; /* 0 if none is free */
	int claim;  /* a descriptor; while it is open, no other fuzzstat takes that port */
} Port;

/* One that is free for TCP and UDP. */
Port port_take(void);
/* Whether a server has it, in the network of that process. Nothing is sent to it. */
bool port_is_served(long process, int number);
