#include "runner/process/container.h"

#include "core/run/schedule.h"
#include "exporters/atomic_file.h"

#include <inttypes.h>
#include <unistd.h>

#define ADD(arena, list, ...) add_words(arena, &(list), (const char *const[]){__VA_ARGS__, NULL})

/* What an engine is told of one container. */
typedef struct Enclosing {
	Arena *arena;
	const Container *container;
	const ProcessSpec *inner;
	const char *name;
	ProcessSpec outer; /* its command has the engine, the verb and the mounts */
} Enclosing;

struct Engine {
	const char *name, *verb;
	bool (*examine)(Arena *arena, Image *image, Answer *answer);
	bool (*enclose)(Enclosing *enclosing, Error *error);
	bool keeps_containers; /* they outlive the command that starts them */
	bool maps_root;        /* its root is the user who starts it */
	const char *removal;   /* the words that remove containers at once, in any order */
};

static void add_words(Arena *arena, NameList *list, const char *const *words)
{
	for (; *words; words++)
		VEC_PUSH(arena, *list, *words);
}

static const char *label_of(Arena *arena, const char *owner)
{
	return arena_printf(arena, "fuzzstat=%016" PRIx64, stable_hash(0, owner));
}

static bool examine_stored(Arena *arena, Image *image, Answer *answer)
{
	const char *engine = image->engine->name;
	if (!process_ask(arena,
	                 (const char *[]){engine, "image", "inspect", "--format", "{{.Id}}", "--", image->name, NULL},
	                 answer) ||
	    !answer->lines.count)
		return false;
	image->id = answer->lines.at[0];
	image->has_networks = true;
	/* Podman without root has only the controllers that were delegated to the user. */
	Answer controllers = {0};
	if (image->engine->maps_root && geteuid()) {
		process_ask(arena, (const char *[]){engine, "info", "--format", "{{.Host.CgroupControllers}}", NULL},
		            &controllers);
		image->controllers = names_join(arena, controllers.lines, " ");
	}
	return true;
}

/* Without that for CPUs, a container has those of the process that starts it. */
static bool has_controller(const Image *image, const char *name)
{
	return !image->controllers || strstr(image->controllers, name);
}

/* Variables go through a file, since any user can read a command line. */
static bool add_environment_file(Enclosing *enclosing, Error *error)
{
	Arena *arena = enclosing->arena;
	Buffer text = {0};
	VEC_EACH (variable, enclosing->inner->environment)
		if (strchr(*variable, '='))
			buffer_printf(&text, "%s\n", *variable);
	const char *scratch = enclosing->container->scratch, *content = buffer_finish(&text, arena);
	if (!scratch)
		return true;
	const char *path = arena_printf(arena, "%s/.%s.env", scratch, enclosing->name);
	ADD(arena, enclosing->outer.command, "--env-file", path);
	StagedFile staged;
	return file_stage(&staged, path, span_of(content), false, error) && file_commit(&staged, error);
}

static NameList removal_of(Arena *arena, const Engine *engine)
{
	return names_split(arena, arena_printf(arena, "%s %s", engine->name, engine->removal), ' ');
}

static bool enclose_stored(Enclosing *enclosing, Error *error)
{
	Arena *arena = enclosing->arena;
	const Container *container = enclosing->container;
	const Image *image = container->image;
	const ProcessSpec *inner = enclosing->inner;
	ProcessSpec *outer = &enclosing->outer;
	ADD(arena, outer->command, "--rm", "--pull=never", "--name", enclosing->name, "--label",
	    label_of(arena, container->owner), "--log-driver=none", "--security-opt", "label=disable", "--workdir",
	    inner->folder, "--user", image->engine->maps_root ? "0:0" : arena_printf(arena, "%u:%u", getuid(), getgid()));
	if (container->neighbour)
		ADD(arena, outer->command, arena_printf(arena, "--network=container:%s", container->neighbour));
	else if (!text_equal(container->network, "yes"))
		ADD(arena, outer->command,
		    arena_printf(arena, "--network=%s", container->network ? container->network : NO_NETWORK));
	if (container->cpus && has_controller(image, "cpuset"))
		ADD(arena, outer->command, "--cpuset-cpus",
		    inner->pinned ? arena_printf(arena, "%d", inner->cpu) : container->cpus);
	if (inner->most_bytes && has_controller(image, "memory"))
		ADD(arena, outer->command, "--memory", arena_printf(arena, "%zu", inner->most_bytes));
	if (inner->input)
		ADD(arena, outer->command, "--interactive");
	if (inner->has_terminal)
		ADD(arena, outer->command, "--tty");
	if (!add_environment_file(enclosing, error))
		return false;
	ADD(arena, outer->command, "--entrypoint", inner->command.at[0], image->id);
	EACH (word, inner->command.at + 1, inner->command.count - 1)
		VEC_PUSH(arena, outer->command, *word);
	outer->has_terminal = false;
	outer->ender = removal_of(arena, image->engine);
	VEC_PUSH(arena, outer->ender, enclosing->name);
	return true;
}

/* A site may not let users have a network of their own. The program need not exist for that to show. */
static bool examine_file(Arena *arena, Image *image, Answer *answer)
{
	const char *engine = image->engine->name;
	char *real = realpath(image->name, NULL);
	const char *path = arena_string(arena, real);
	free(real);
	*answer = (Answer){.complaint = "there is no such file; `apptainer build` makes one"};
	if (!path || !process_ask(arena, (const char *[]){engine, "inspect", path, NULL}, answer))
		return false;
	image->name = path;
	image->has_networks = process_ask(arena,
	                                  (const char *[]){engine, "--silent", "exec", "--no-privs", "--containall",
	                                                   "--net", "--network=none", path, "/bin/sh", "-c", ":", NULL},
	                                  answer);
	return true;
}

static bool enclose_file(Enclosing *enclosing, Error *error)
{
	(void)error;
	Arena *arena = enclosing->arena;
	const Container *container = enclosing->container;
	ProcessSpec *outer = &enclosing->outer;
	ADD(arena, outer->command, "--no-privs", "--containall", "--no-eval", "--pwd", enclosing->inner->folder);
	if (!container->network && container->image->has_networks)
		ADD(arena, outer->command, "--net", "--network=none");
	VEC_PUSH(arena, outer->command, container->image->name);
	VEC_EACH (word, enclosing->inner->command)
		VEC_PUSH(arena, outer->command, *word);
	VEC_PUSH(arena, outer->environment, "APPTAINER_SILENT=true");
	VEC_EACH (variable, enclosing->inner->environment)
		VEC_PUSH(arena, outer->environment, arena_printf(arena, "APPTAINERENV_%s", *variable));
	outer->most_bytes = enclosing->inner->most_bytes;
	return true;
}

static const Engine engines[] = {
    {"podman", "run", examine_stored, enclose_stored, .keeps_containers = true, .maps_root = true,
     .removal = "rm -f --time=0 --depend"},
    {"docker", "run", examine_stored, enclose_stored, .keeps_containers = true, .removal = "rm -f"},
    {"apptainer", "exec", examine_file, enclose_file},
};

bool image_find(Arena *arena, const char *engine_name, const char *name, Image *image, Error *error)
{
	bool is_file = text_ends(name, ".sif"), any = false;
	EACH (engine, engines, COUNT_OF(engines)) {
		Answer answer;
		if ((engine_name ? strcasecmp(engine_name, engine->name) != 0 : is_file && engine->keeps_containers) ||
		    !process_find(arena, engine->name))
			continue;
		*image = (Image){engine, name};
		if (engine->examine(arena, image, &answer))
			return true;
		if (!any)
			error_set(error, "%s does not have the image %s; pull or build it first. It says: %s", engine->name, name,
			          answer.complaint);
		any = true;
	}
	return !any && error_set(error, "the image %s needs %s, which is not in PATH; install it", name,
	                         engine_name ? engine_name
	                         : is_file   ? "apptainer"
	                                     : "podman, docker or apptainer");
}

bool image_shares_networks(const Image *image)
{
	return image->engine->keeps_containers;
}

/* All three read a mount as a row of CSV. */
static const char *mount_field(Arena *arena, const char *key, const char *path)
{
	Buffer field = {0};
	const char *quote = strpbrk(path, ",\"\n") ? "\"" : "";
	buffer_printf(&field, "%s%s=", quote, key);
	for (; *path; path++)
		buffer_printf(&field, *path == '"' ? "\"%c" : "%c", *path);
	buffer_add(&field, quote);
	return buffer_finish(&field, arena);
}

static void add_mounts(Arena *arena, NameList *words, NameList paths, const char *mode)
{
	VEC_EACH (path, paths)
		ADD(arena, *words, "--mount",
		    arena_printf(arena, "type=bind,%s,%s%s", mount_field(arena, "source", *path),
		                 mount_field(arena, "destination", *path), mode));
}

const char *container_enclose(Arena *arena, const Container *container, ProcessSpec *spec, Error *error)
{
	static atomic_uint count;
	const Engine *engine = container->image->engine;
	Enclosing enclosing = {arena, container, spec,
	                       arena_printf(arena, "fuzzstat-%08" PRIx32 "-%d-%u",
	                                    (uint32_t)stable_hash(0, container->owner), getpid(), ++count),
	                       *spec};
	ProcessSpec *outer = &enclosing.outer;
	outer->command = outer->environment = (NameList){0};
	outer->folder = NULL;
	outer->most_bytes = 0;
	outer->is_client = engine->keeps_containers;
	ADD(arena, outer->command, engine->name, engine->verb);
	add_mounts(arena, &outer->command, container->read_only, ",ro");
	add_mounts(arena, &outer->command, container->writable, "");
	if (!engine->enclose(&enclosing, error))
		return NULL;
	*spec = *outer;
	return enclosing.name;
}

long container_process(const Image *image, const char *name)
{
	Arena arena = {0};
	Answer answer;
	bool answered = process_ask(
	    &arena, (const char *[]){image->engine->name, "container", "inspect", "--format", "{{.State.Pid}}", name, NULL},
	    &answer);
	long id = answered && answer.lines.count ? strtol(answer.lines.at[0], NULL, 10) : 0;
	arena_free(&arena);
	return id;
}

bool containers_end(const Image *image, const char *owner, Error *error)
{
	const Engine *engine = image->engine;
	if (!engine->keeps_containers)
		return true;
	Arena arena = {0};
	const char *list[] = {
	    engine->name, "ps", "-aq", "--filter", arena_printf(&arena, "label=%s", label_of(&arena, owner)), NULL};
	Answer left, removal = {.complaint = ""};
	bool answered = process_ask(&arena, list, &left);
	if (answered && left.lines.count) {
		NameList words = removal_of(&arena, engine);
		VEC_EACH (id, left.lines)
			VEC_PUSH(&arena, words, *id);
		VEC_PUSH(&arena, words, NULL);
		process_ask(&arena, words.at, &removal);
		answered = process_ask(&arena, list, &left);
	}
	bool done =
	    (answered && !left.lines.count) || error_set(error, "%s cannot remove the containers of %s: %s", engine->name,
	                                                 owner, answered ? removal.complaint : left.complaint);
	arena_free(&arena);
	return done;
}
