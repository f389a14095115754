/* Fuzzilli's stats/yyyyMMddHHmmss.json: a file every ten minutes and at exit, whose time is in its name alone. */
#include "importers/format/gathered.h"
#include "importers/grid/fields.h"

#include <jansson.h>
#include <time.h>

enum { EXPORT_INTERVAL_S = 600, STAMP_DIGITS = 14 };

static bool claims_folder(const char *name)
{
	return text_equal(name, "stats");
}

static bool claims_file(const char *name)
{
	return strspn(name, "0123456789") == STAMP_DIGITS && text_equal(name + STAMP_DIGITS, ".json");
}

/* Protobuf's JSON has 64-bit counts as strings, and leaves zeros out. */
static double count_of(const json_t *root, const char *name)
{
	const json_t *value = json_object_get(root, name);
	double count =
	    json_is_string(value) ? field_number(span_of(json_string_value(value)), '.') : json_number_value(value);
	return count >= 0 && count <= 1e15 ? count : NAN;
}

static void add(Arena *arena, Gathering *gathering, const char *name, Span content)
{
	struct tm date = {0};
	json_t *root = json_loadb(content.at, content.length, 0, NULL);
	if (json_object_get(root, "totalSamples") && strptime(name, "%Y%m%d%H%M%S", &date))
		VEC_PUSH(arena, gathering->rows,
		         (Sighting){(double)timegm(&date),
		                    count_of(root, "totalExecs"),
		                    {round(1e8 * fmin(count_of(root, "coverage"), 1)) / 1e6, count_of(root, "avgCorpusSize"),
		                     count_of(root, "crashingSamples"), NAN}});
	json_decref(root);
}

static int by_time(const void *a, const void *b)
{
	return ORDER(((const Sighting *)a)->time_s, ((const Sighting *)b)->time_s);
}

static Record finish(Arena *arena, const Gathering *gathering, const char *folder)
{
	(void)folder;
	const Sighting *rows = gathering->rows.at;
	if (!gathering->rows.count)
		return (Record){.problem = "no file holds Fuzzilli's statistics"};
	/* A lone file may be the one at exit, at any time. */
	if (gathering->rows.count == 1) {
		Totals totals = totals_unknown();
		memcpy(totals.value, rows->value, sizeof totals.value);
		totals.executions = rows->executions;
		return (Record){.totals = ARENA_COPY(arena, &totals, 1), .unit = UNIT_PERCENT};
	}
	VEC_SORT(gathering->rows, by_time);
	TimelineBuilder builder = {0};
	VEC_EACH (row, gathering->rows) {
		Sighting elapsed = *row;
		elapsed.time_s += EXPORT_INTERVAL_S - rows->time_s;
		timeline_add(&builder, &elapsed, (size_t)(row - rows) + 1);
	}
	Record record = {.timeline = timeline_snapshot(arena, &builder), .unit = UNIT_PERCENT};
	timeline_builder_free(&builder);
	return record;
}

const Gatherer fuzzilli_gatherer = {.format = {.name = "fuzzilli", .kind = KIND_PART},
                                    .reads_content = true,
                                    .claims_folder = claims_folder,
                                    .claims_file = claims_file,
                                    .add = add,
                                    .finish = finish};
