/* Finds the folder or file that is each trial, without its wrappers, and the files that belong to it. */
#pragma once

#include "importers/source/inventory.h"

/* What a trial's files say of the program under test. */
typedef enum Clue { CLUE_BINARY, CLUE_BANNER, CLUE_MAP_SIZE, CLUE_COUNT } Clue;

typedef struct Site {
	NameList parts;   /* its path, without the extensions of archives */
	size_t outer;     /* the leading parts that name the source, or an archive's lone top folder */
	NameList aligned; /* the parts, lengthened to line up with the other sites'; empty if they do */
	const char *home;
	const InputFile *file; /* the first */
	unsigned needs;        /* a bit for each Level that its records do not name */
	const char *label[LEVEL_COUNT];
	const char *clue[CLUE_COUNT];
	bool by_convention; /* its producer's layout gave the labels */
	bool unmatched;     /* by --layout */
} Site;

typedef VEC(Site *) SiteList;

typedef struct Residence {
	const InputFile *file;
	Site *site;
	const char *instance;
} Residence;

typedef struct Survey {
	SiteList sites;
	VEC(Residence) residences;
} Survey;

/* `files` are sorted by path, and all have a format. */
Survey survey_files(Arena *arena, FileList files);

static inline NameList site_columns(const Site *site)
{
	return site->aligned.count ? site->aligned : site->parts;
}

static inline const char *site_part(const Site *site, size_t from_right)
{
	NameList parts = site_columns(site);
	return from_right < parts.count ? parts.at[parts.count - 1 - from_right] : "";
}
