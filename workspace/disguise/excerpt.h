/* Files that hold many trials, without those that a bundle leaves out. */
#pragma once

#include "core/model/settings.h"
#include "workspace/disguise/disguise.h"

typedef struct Excerpt {
	Disguise *disguise;
	const Settings *settings;
	bool drops_rows; /* those that --where leaves out */
	Map unwanted;    /* names that only the trials left out have in this file */
	Map wanted;      /* those of the others */
	NameList ignored_sheets;
} Excerpt;

/* Each writes the file anew, disguised. Those that return false have found another format, and written nothing. */
void excerpt_table(const Excerpt *excerpt, Buffer *out, Span text);
bool excerpt_workbook(const Excerpt *excerpt, Buffer *out, Span bytes);
bool excerpt_json(const Excerpt *excerpt, Buffer *out, Span text);
void excerpt_coverage(const Excerpt *excerpt, Buffer *out, Span text);
/* Nothing if none of its trials is wanted. */
void excerpt_manifest(const Excerpt *excerpt, Buffer *out, const Manifest *manifest);
