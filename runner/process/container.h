/* Programs in images. Each engine is a row in container.c. */
#pragma once

#include "runner/process/process.h"

#define ENGINE_NAMES "podman docker apptainer"
#define NO_NETWORK "none"

typedef struct Engine Engine;

typedef struct Image {
	const Engine *engine;
	const char *name;
	const char *id;          /* NULL for one that is a file, whose hash serves */
	const char *controllers; /* of cgroups, which it may use; NULL for all */
	bool has_networks;       /* else it is on the machine's */
} Image;

/* Under the engine of that name, or for NULL the first that has it. Nothing is pulled. */
bool image_find(Arena *arena, const char *engine, const char *name, Image *image, Error *error);
/* Whether a container can join the network of another. */
bool image_shares_networks(const Image *image);

typedef struct Container {
	const Image *image;
	const char *owner;            /* any text, by which its containers are found again */
	const char *network;          /* NULL for none; "yes" for the engine's usual one */
	const char *neighbour;        /* the container whose network it joins, or NULL */
	const char *cpus;             /* as in 2,3 */
	NameList read_only, writable; /* absolute, and the same inside */
	const char *scratch; /* a folder of the caller's alone; NULL to write nothing, for a command that is only shown */
} Container;

/* Makes the spec, which has its folder, start the program in a new container. Returns that one's name, or NULL. */
const char *container_enclose(Arena *arena, const Container *container, ProcessSpec *spec, Error *error);
/* The id of its first process; 0 until it runs. */
long container_process(const Image *image, const char *name);
/* Ends and removes all of that owner on this machine. */
bool containers_end(const Image *image, const char *owner, Error *error);
