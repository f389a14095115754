#include "importers/layout/field.h"

Field field_from_column(Arena *arena, SiteList sites, size_t column)
{
	Field field = {ARENA_NEW(arena, const char *, sites.count), sites.count, column, true, false};
	for (size_t i = 0; i < sites.count; i++) {
		field.values[i] = site_part(sites.at[i], column);
		field.outer &= column + sites.at[i]->outer >= site_columns(sites.at[i]).count;
	}
	return field;
}

Field field_piece(Arena *arena, Field whole)
{
	return (Field){ARENA_NEW(arena, const char *, whole.count), whole.count, whole.column, whole.outer, true};
}

bool field_varies(Field field)
{
	EACH (value, field.values, field.count)
		if (!text_equal(*value, field.values[0]))
			return true;
	return false;
}

/* The share of the sites with a value that have the first value seen under their `given`. */
static double agreement(const char **values, Field given)
{
	Map first = {0};
	double agreeing = 0, counted = 0;
	for (size_t i = 0; i < given.count; i++) {
		if (!values[i])
			continue;
		MapEntry *entry = map_entry(&first, span_of(given.values[i]));
		if (!entry->value)
			entry->value = &values[i];
		agreeing += text_equal(*(const char **)entry->value, values[i]);
		counted++;
	}
	map_free(&first);
	return agreeing / counted;
}

bool field_determined_by(Field field, Field given)
{
	return agreement(field.values, given) == 1;
}

/* The clue that all sites with one agree on, or NULL. */
static const char *common_clue(SiteList sites, Clue clue)
{
	const char *common = NULL;
	VEC_EACH (site, sites) {
		if (common && (*site)->clue[clue] && !text_equal(common, (*site)->clue[clue]))
			return NULL;
		common = common ? common : (*site)->clue[clue];
	}
	return common;
}

const char *common_program(SiteList sites)
{
	const char *binary = common_clue(sites, CLUE_BINARY);
	return binary ? binary : common_clue(sites, CLUE_BANNER);
}

static bool has_clue(SiteList sites, Clue clue)
{
	VEC_EACH (site, sites)
		if ((*site)->clue[clue])
			return true;
	return false;
}

bool one_program(SiteList sites)
{
	return common_program(sites) && (common_clue(sites, CLUE_MAP_SIZE) || !has_clue(sites, CLUE_MAP_SIZE));
}

/* The clue goes with the field, and is not all but constant anyway. An odd trial or two may differ. */
static bool clue_follows(SiteList sites, Field field, Clue clue)
{
	const char **clues = NEW(const char *, 2 * sites.count);
	Field constant = {clues + sites.count, sites.count};
	for (size_t i = 0; i < sites.count; i++) {
		clues[i] = sites.at[i]->clue[clue];
		constant.values[i] = "";
	}
	double within = agreement(clues, field);
	bool follows = within >= 0.85 && agreement(clues, constant) < within - 0.1;
	free(clues);
	return follows;
}

bool is_fuzzer_name(Span name)
{
	static const char *const starts[] = {"afl",   "libafl", "winafl",   "libfuzzer", "honggfuzz",
	                                     "hfuzz", "mopt",   "entropic", "eclipser",  "angora",
	                                     "qsym",  "symcc",  "fairfuzz", "ecofuzz",   "centipede"};
	EACH (start, starts, COUNT_OF(starts))
		if (name.length >= strlen(*start) && span_among((Span){name.at, strlen(*start)}, *start))
			return true;
	return span_among(name, "dict cmplog laf new old ours plain default patched treatment experimental variant "
	                        "modified stock upstream before after");
}

static bool is_program_name(const char *name)
{
	Span word = {name, strcspn(name, "-_.")};
	return (text_starts(name, "lib") && !is_fuzzer_name(span_of(name))) || text_starts(name, "target") ||
	       text_starts(name, "bug") ||
	       span_among(word, "readelf objdump nm size strip cxxfilt tcpdump openssl sqlite sqlite3 php lua poppler "
	                        "freetype freetype2 harfbuzz zlib curl cjson json jsoncpp xmllint djpeg png jpeg xml tiff "
	                        "re2 bloaty mujs ffmpeg lcms proj4 woff2 vorbis");
}

int target_evidence(SiteList sites, Field field)
{
	size_t fuzzers = 0, programs = 0, in_binary = 0;
	bool has_baseline = false;
	for (size_t i = 0; i < sites.count; i++) {
		const char *value = field.values[i], *program = sites.at[i]->clue[CLUE_BINARY] ? sites.at[i]->clue[CLUE_BINARY]
		                                                                               : sites.at[i]->clue[CLUE_BANNER];
		has_baseline |= text_among(value, "baseline base control vanilla");
		fuzzers += is_fuzzer_name(span_of(value));
		programs += is_program_name(value);
		in_binary += program && strlen(value) > 1 && strcasestr(program, value);
	}
	bool unnamed = !has_clue(sites, CLUE_BINARY) && !has_clue(sites, CLUE_BANNER);
	int by_files = 4 * clue_follows(sites, field, CLUE_BINARY) + 4 * clue_follows(sites, field, CLUE_BANNER) +
	               (unnamed ? 4 : 3) * clue_follows(sites, field, CLUE_MAP_SIZE) + 3 * (2 * in_binary > sites.count);
	return by_files + 4 * (2 * programs >= sites.count) - BASELINE_EVIDENCE * has_baseline -
	       (2 * fuzzers >= sites.count ? 12
	        : fuzzers                  ? 4
	                                   : 0);
}
