#include "runner/record/machine.h"

#include "core/base/unicode.h"
#include "exporters/atomic_file.h"
#include "importers/source/threads.h"

#include <dirent.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char *processor_name(Arena *arena, const char *otherwise)
{
	Buffer text = {0};
	file_slurp("/proc/cpuinfo", 1 << 14, &text);
	const char *label = strstr(buffer_text(&text), "model name"), *colon = label ? strchr(label, ':') : NULL;
	const char *name =
	    text_printable(arena, colon ? span_trim((Span){colon + 1, strcspn(colon + 1, "\n")}) : span_of(otherwise));
	buffer_free(&text);
	return name;
}

Machine machine_describe(Arena *arena)
{
	struct utsname system = {0};
	uname(&system);
	/* Slurm may know one host as several nodes. */
	const char *node = getenv("SLURMD_NODENAME");
	return (Machine){text_printable(arena, span_of(node ? node : system.nodename)),
	                 processor_name(arena, system.machine),
	                 text_printable(arena, span_of(arena_printf(arena, "%s %s", system.sysname, system.release))),
	                 (int)sysconf(_SC_NPROCESSORS_ONLN),
	                 .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE)};
}

/* The lowest thread of its physical core; itself where the topology is not known. */
static int core_of(Arena *arena, int cpu)
{
	Buffer text = {0};
	file_slurp(arena_printf(arena, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu), 64, &text);
	int core = is_digit(*buffer_text(&text)) ? (int)strtol(text.bytes, NULL, 10) : cpu;
	buffer_free(&text);
	return core;
}

/* Puts one thread of each core first, and returns how many those are. */
static size_t order_by_cores(Arena *arena, CpuList *cpus)
{
	CpuList firsts = {0}, others = {0};
	cpu_set_t seen, cores;
	CPU_ZERO(&seen);
	CPU_ZERO(&cores);
	VEC_EACH (cpu, *cpus) {
		if (CPU_ISSET(*cpu, &seen))
			continue;
		int core = core_of(arena, *cpu);
		CpuList *list = CPU_ISSET(core, &cores) ? &others : &firsts;
		VEC_PUSH(arena, *list, *cpu);
		CPU_SET(*cpu, &seen);
		CPU_SET(core, &cores);
	}
	size_t count = firsts.count;
	VEC_EACH (cpu, others)
		VEC_PUSH(arena, firsts, *cpu);
	*cpus = firsts;
	return count;
}

bool cpus_choose(Arena *arena, const Plan *plan, const char *plan_path, int jobs, CpuList *cpus, size_t *most,
                 NoticeList *notices, Error *error)
{
	cpu_set_t allowed;
	CPU_ZERO(&allowed);
	sched_getaffinity(0, sizeof allowed, &allowed);
	*cpus = (CpuList){0};
	for (int cpu = 0; cpu < CPU_SETSIZE && !plan->cpus.count; cpu++)
		if (CPU_ISSET(cpu, &allowed))
			VEC_PUSH(arena, *cpus, cpu);
	VEC_EACH (cpu, plan->cpus) {
		if (!CPU_ISSET(*cpu, &allowed))
			return error_set(
			    error, "%s:%d: CPU %d is not one of the %d that fuzzstat may use here; list others, or remove the line",
			    plan_path, plan->cpus_line, *cpu, CPU_COUNT(&allowed));
		VEC_PUSH(arena, *cpus, *cpu);
	}
	size_t cores = order_by_cores(arena, cpus), asked = (size_t)(jobs ? jobs : plan->cpu_count);
	if (asked > cpus->count)
		notice_add(arena, notices, SEVERITY_WARNING,
		           "%zu trials at once were asked for, but each needs a CPU of its own, and there %s %zu", asked,
		           cpus->count == 1 ? "is" : "are", cpus->count);
	*most = asked ? MIN(asked, cpus->count) : plan->cpus.count ? cpus->count : MIN(cores, (size_t)usable_cpus());
	if (*most > cores)
		notice_add(arena, notices, SEVERITY_WARNING,
		           "%zu trials run at once on %zu physical core%s, so some share one and slow each other", *most, cores,
		           plural(cores));
	return cpus->count || error_set(error, "cannot tell which CPUs may be used");
}

/* The kernel's own threads are pinned too, and have no memory. */
static bool is_program(Arena *arena, pid_t id)
{
	Buffer text = {0};
	file_slurp(arena_printf(arena, "/proc/%d/statm", id), 64, &text);
	bool has_memory = strtol(buffer_text(&text), NULL, 10) > 0;
	buffer_free(&text);
	return has_memory;
}

double *cpus_load(Arena *arena, CpuList cpus)
{
	double *loads = ARENA_NEW(arena, double, cpus.count);
	cpu_set_t ours, theirs;
	sched_getaffinity(0, sizeof ours, &ours);
	DIR *processes = cpus.count > 1 ? opendir("/proc") : NULL;
	for (const struct dirent *entry; processes && (entry = readdir(processes));) {
		pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
		if (id <= 0 || sched_getaffinity(id, sizeof theirs, &theirs) || CPU_COUNT(&theirs) >= CPU_COUNT(&ours) ||
		    !is_program(arena, id))
			continue;
		for (size_t i = 0; i < cpus.count; i++)
			loads[i] += CPU_ISSET(cpus.at[i], &theirs) ? 1.0 / CPU_COUNT(&theirs) : 0;
	}
	if (processes)
		closedir(processes);
	return loads;
}

const char *cpus_text(Arena *arena, CpuList cpus)
{
	Buffer text = {0};
	VEC_EACH (cpu, cpus)
		buffer_printf(&text, "%s%d", text.length ? "," : "", *cpu);
	return buffer_finish(&text, arena);
}
