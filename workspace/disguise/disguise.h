/* Takes out of text what would tell a reviewer who made it: users, hosts, absolute paths and secrets. */
#pragma once

#include "core/base/map.h"
#include "core/model/campaign.h"

/* Start from disguise_new. Equal names and folders stay equal, and others stay apart. */
typedef struct Disguise {
	Arena arena;
	Map names, folders; /* to what stands for each */
	Map labels;         /* of configs and targets, which the user chose to show */
	Map tails;          /* relative paths in the setups, with which an absolute one may end and so be the same file */
	Map hashes;         /* of hidden values, which a log may repeat */
	NameList roots;     /* folders whose own names must go too, the longest first */
	size_t machines;
} Disguise;

/* It knows this machine and user, and those of the campaign. */
Disguise disguise_new(const Campaign *campaign, NameList sources);
void disguise_free(Disguise *disguise);
/* Show it all text first, since a path in one file may name the user of another. */
void disguise_learn(Disguise *disguise, Span text);
void disguise_add(Disguise *disguise, Buffer *out, Span text);
/* NULL for NULL. */
const char *disguised(Disguise *disguise, const char *text);
