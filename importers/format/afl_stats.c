/* fuzzer_stats. */
#include "core/base/unicode.h"
#include "importers/format/afl_command.h"
#include "importers/format/small_file.h"
#include "importers/grid/fields.h"

typedef struct Stats {
	Totals totals;
	double percent;
} Stats;

static const struct {
	const char *keys;
	size_t offset;
	bool zero_is_unknown;
} numbers[] = {
    {"edges_found", offsetof(Stats, totals.value[QUANTITY_COVERAGE]), true},
    {"bitmap_cvg", offsetof(Stats, percent), true},
    {"corpus_count paths_total", offsetof(Stats, totals.value[QUANTITY_CORPUS])},
    {"saved_crashes unique_crashes", offsetof(Stats, totals.value[QUANTITY_CRASHES])},
    {"saved_hangs unique_hangs", offsetof(Stats, totals.hangs)},
    {"stability", offsetof(Stats, totals.stability_pct), true},
    {"run_time", offsetof(Stats, totals.duration_s)},
    {"execs_done", offsetof(Stats, totals.executions)},
    {"execs_per_sec", offsetof(Stats, totals.execs_as_written)},
    {"start_time", offsetof(Stats, totals.start_unix_s), true},
    {"last_update", offsetof(Stats, totals.update_unix_s), true},
    {"last_find last_path", offsetof(Stats, totals.last_find_unix_s), true},
    {"last_crash", offsetof(Stats, totals.last_crash_unix_s), true},
    {"total_edges", offsetof(Stats, totals.map_size), true},
    {"fuzzer_pid", offsetof(Stats, totals.process_id), true},
};

static bool split_line(Span line, Span *key, Span *value)
{
	line = field_bare(line);
	const char *colon = memchr(line.at, ':', line.length);
	if (!colon)
		return false;
	*key = span_trim((Span){line.at, (size_t)(colon - line.at)});
	*value = span_trim(span_after(line, (size_t)(colon - line.at) + 1));
	return true;
}

static size_t number_index(Span key)
{
	size_t index = 0;
	while (index < COUNT_OF(numbers) && !span_among(key, numbers[index].keys))
		index++;
	return index;
}

static Bid bid(const Preview *preview)
{
	size_t recognised = 0;
	Span rest = preview->head, line, key, value;
	for (int i = 0; i < 12 && span_next(&rest, '\n', &line); i++)
		recognised += split_line(line, &key, &value) && number_index(key) < COUNT_OF(numbers);
	return recognised >= 3                                                                  ? BID_CERTAIN
	       : strstr(preview->name, "fuzzer_stats") && (recognised || !preview->head.length) ? BID_PLAUSIBLE
	                                                                                        : BID_NONE;
}

static void read_figure(Stats *stats, Parse *parse, size_t index, Span key, Span text)
{
	double *field = (double *)((char *)stats + numbers[index].offset);
	NumberShape shape = number_shape(text);
	bool fractional =
	    field == &stats->percent || field == &stats->totals.stability_pct || field == &stats->totals.execs_as_written;
	double value = grouped_number(
	    text, shape == SHAPE_COMMA || (shape == SHAPE_AMBIGUOUS && !fractional && span_find(text, ".")) ? ',' : '.');
	/* The rate and the stability are "inf" or "nan" in a run's first moment. */
	if (!known(value) && field != &stats->totals.execs_as_written && field != &stats->totals.stability_pct)
		parse_complain(parse, "%.*s is '%.*s', not a number", (int)key.length, key.at, (int)MIN(text.length, 24),
		               text.at);
	stats->totals.says_no_edges |= value == 0 && field == &stats->totals.value[QUANTITY_COVERAGE];
	if (!known(*field))
		*field = value == 0 && numbers[index].zero_is_unknown ? NAN : value;
}

static void read_word(Arena *arena, Setup *setup, Span key, Span value)
{
	if (span_among(key, "afl_banner"))
		setup->banner = text_printable(arena, value);
	if (span_among(key, "afl_version"))
		setup_add_fact(arena, setup, FACT_VERSION, value);
	if (span_among(key, "target_mode"))
		setup->uninstrumented |= span_find(value, "dumb") || span_find(value, "non_instrumented");
	if (span_among(key, "command_line"))
		setup_read_command(arena, setup, names_split(arena, arena_span(arena, value.at, value.length), ' '));
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	Stats stats = {totals_unknown(), NAN};
	Totals *totals = &stats.totals;
	Setup setup = {0};
	Span key, value;
	for (Span lines = span_of_buffer(state), line; parse_next_line(parse, &lines, &line);) {
		if (!split_line(line, &key, &value))
			continue;
		size_t index = number_index(key);
		if (index < COUNT_OF(numbers))
			read_figure(&stats, parse, index, key, value);
		else
			read_word(output->arena, &setup, key, value);
	}
	output_note_cut_row(output, parse, tail);
	if (!known(totals->duration_s) && totals->update_unix_s >= totals->start_unix_s)
		totals->duration_s = totals->update_unix_s - totals->start_unix_s;
	double *const dates[] = {&totals->start_unix_s, &totals->update_unix_s, &totals->last_find_unix_s,
	                         &totals->last_crash_unix_s};
	EACH (date, dates, COUNT_OF(dates))
		**date -= epoch_of(**date);
	/* LibAFL counts crashes only with a feature that is off by default. */
	const char *version = setup_fact(&setup, FACT_VERSION);
	if (version && strcasestr(version, "libafl") && totals->value[QUANTITY_CRASHES] == 0)
		totals->value[QUANTITY_CRASHES] = NAN;
	if (known(totals->map_size))
		setup_add_fact(output->arena, &setup, FACT_MAP_SIZE, span_of(number_exact(output->arena, totals->map_size)));
	setup_note_limit(&setup, output);
	Record record = {.unit = known(totals->value[QUANTITY_COVERAGE]) ? UNIT_EDGES : UNIT_MAP_PERCENT,
	                 .setup = OUTPUT_KEEP(output, setup)};
	totals->value[QUANTITY_COVERAGE] = known_or(totals->value[QUANTITY_COVERAGE], stats.percent);
	if (known(totals->duration_s) || known(totals->executions) || known(totals->value[QUANTITY_COVERAGE]) ||
	    known(totals->execs_as_written))
		record.totals = OUTPUT_KEEP(output, *totals);
	else
		record.problem = parse->line ? "the file holds no totals" : "the file is empty";
	VEC_PUSH(output->arena, output->records, record);
}

const Format afl_stats_format = {.name = "afl",
                                 .own_name = "fuzzer_stats",
                                 .kind = KIND_PART,
                                 .feeds = FEED_LINES,
                                 .state_size = sizeof(Buffer),
                                 .bid = bid,
                                 .feed = small_file_feed,
                                 .finish = finish,
                                 .release = small_file_release};
