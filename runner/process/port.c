#include "runner/process/port.h"

#include "exporters/atomic_file.h"

#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Below those that the kernel gives to outgoing connections. */
enum { FIRST_PORT = 20000, PORT_COUNT = 12000 };

/* A socket at that address, or -1. */
static int bound(int type, const struct sockaddr *address, size_t size)
{
	int descriptor = socket(address->sa_family, type | SOCK_CLOEXEC, 0);
	if (descriptor < 0 || !bind(descriptor, address, (socklen_t)size))
		return descriptor;
	close(descriptor);
	return -1;
}

static bool is_free(int number, int type)
{
	struct sockaddr_in address = {AF_INET, htons((uint16_t)number), {htonl(INADDR_LOOPBACK)}, {0}};
	int descriptor = bound(type, (const struct sockaddr *)&address, sizeof address);
	return descriptor >= 0 && !close(descriptor);
}

Port port_take(void)
{
	for (int tried = 0; tried < PORT_COUNT; tried++) {
		Port port = {FIRST_PORT + (getpid() + tried) % PORT_COUNT};
		/* An abstract name is no file, and goes with its holder. */
		struct sockaddr_un name = {AF_UNIX, ""};
		snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "fuzzstat-port-%d", port.number);
		port.claim = bound(SOCK_STREAM, (const struct sockaddr *)&name, sizeof name);
		if (port.claim >= 0 && is_free(port.number, SOCK_STREAM) && is_free(port.number, SOCK_DGRAM))
			return port;
		if (port.claim >= 0)
			close(port.claim);
	}
	return (Port){0, -1};
}

bool port_is_served(long process, int number)
{
	static const char *const tables[] = {"tcp", "tcp6", "udp", "udp6"};
	Arena arena = {0};
	Buffer text = {0};
	EACH (table, tables, COUNT_OF(tables))
		file_slurp(arena_printf(&arena, "/proc/%ld/net/%s", process, *table), SIZE_MAX, &text);
	/* A server's local port stands before a remote address of zeros. */
	bool served = strstr(buffer_text(&text), arena_printf(&arena, ":%04X 00000000", (unsigned)number));
	buffer_free(&text);
	arena_free(&arena);
	return served;
}
