/* Magma's exp2json: results, fuzzer, target, program, run, then the seconds until each bug was reached and triggered.
 */
#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/format/small_file.h"
#include "importers/grid/fields.h"
#include "importers/grid/json_parse.h"

enum { KEY_FUZZER, KEY_LIBRARY, KEY_PROGRAM, KEY_RUN, KEY_COUNT };

/* How many objects are open where the first run's bugs begin. Magma's own site leaves out the one around "results". */
static int depth_of_first_run(Span text)
{
	int depth = 0;
	for (; text.length && !span_starts(text, "\"reached\"") && !span_starts(text, "\"triggered\"");
	     text = span_after(text, 1))
		depth += (text.at[0] == '{') - (text.at[0] == '}');
	return depth;
}

static Bid bid(const Preview *preview)
{
	Span text = preview->head;
	while (text.length && (unsigned char)text.at[0] <= ' ')
		text = span_after(text, 1);
	/* By its name too, so that text before the brace is reported as the fault. */
	if (!span_starts(text, "{") && !text_ends(preview->name, ".json"))
		return BID_NONE;
	bool has_bugs = span_find(text, "\"reached\"") || span_find(text, "\"triggered\"");
	if (!span_find(text, "\"results\""))
		return has_bugs && depth_of_first_run(text) == KEY_COUNT + 1 ? BID_LIKELY : BID_NONE;
	return has_bugs || (text.length < 32 && span_find(text, "{}")) ? BID_LIKELY : BID_NONE;
}

#define BAD_RUN "a run lacks \"reached\" and \"triggered\", or has a time that is no number of seconds"

/* What is wrong with them, or NULL. */
static const char *add_events(Arena *arena, BugLog *log, json_t *times, bool triggered)
{
	const char *bug;
	json_t *time;
	json_object_foreach (times, bug, time) {
		double seconds = json_is_number(time)   ? json_number_value(time)
		                 : json_is_string(time) ? field_number(span_of(json_string_value(time)), '.')
		                 : json_is_null(time)   ? INFINITY
		                                        : NAN;
		if (!(seconds >= 0))
			return BAD_RUN;
		if (!bug_log_add_within_limit(
		        arena, log, (BugEvent){text_printable(arena, span_of(bug)), seconds, triggered ? seconds : INFINITY}))
			return TOO_MANY_BUGS;
	}
	return !times || json_is_object(times) ? NULL : BAD_RUN;
}

static void add_run(Output *output, json_t *run, const char *keys[KEY_COUNT])
{
	Arena *arena = output->arena;
	BugLog log = {.labelled = true};
	/* Trials are compared for each program, but two of Magma's targets may have a program of one name. */
	Key named[KEY_COUNT] = {{"fuzzer", NULL, ROLE_CONFIG, FORCE_DEFINES},
	                        {"library", NULL, ROLE_TARGET, FORCE_QUALIFIES},
	                        {"program", NULL, ROLE_TARGET, FORCE_DEFINES},
	                        {"run", NULL, ROLE_TRIAL, FORCE_DEFINES}};
	for (int i = 0; i < KEY_COUNT; i++)
		named[i].value = text_printable(arena, span_of(keys[i]));
	Record record = {.keys = {ARENA_COPY(arena, named, KEY_COUNT), KEY_COUNT}};
	json_t *reached = json_object_get(run, "reached"), *triggered = json_object_get(run, "triggered");
	record.problem = reached || triggered ? add_events(arena, &log, reached, false) : BAD_RUN;
	if (!record.problem)
		record.problem = add_events(arena, &log, triggered, true);
	if (!record.problem)
		record.bugs = OUTPUT_KEEP(output, log);
	VEC_PUSH(arena, output->records, record);
}

static void descend(Output *output, json_t *object, const char *keys[KEY_COUNT], int depth)
{
	json_t *child;
	json_object_foreach (object, keys[depth], child) {
		if (depth == KEY_RUN)
			add_run(output, child, keys);
		else
			descend(output, child, keys, depth + 1);
	}
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	JsonFailure failure;
	json_t *root = json_parse(span_of_buffer(state), JSON_REJECT_DUPLICATES, &failure);
	const char *keys[KEY_COUNT];
	json_t *results = json_object_get(root, "results");
	if (results || depth_of_first_run(span_of_buffer(state)) == KEY_COUNT + 1)
		descend(output, results ? results : root, keys, KEY_FUZZER);
	if (!root)
		json_refuse(&failure, 0, &parse->refusal);
	else if (!output->records.count)
		error_set(&parse->refusal, "the file holds no results");
	json_release(root);
}

const Format magma_json_format = {.name = "magma",
                                  .kind = KIND_RESULTS,
                                  .feeds = FEED_TEXT,
                                  .state_size = sizeof(Buffer),
                                  .bid = bid,
                                  .feed = small_file_feed,
                                  .finish = finish,
                                  .release = small_file_release};
