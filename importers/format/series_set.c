#include "importers/format/series_set.h"

#include "core/base/unicode.h"
#include "core/model/campaign.h"
#include "importers/format/file_dates.h"

enum { DRAFTS_PER_BATCH = 32, MOST_ROWS_LENT = 256 };

/* Without the apostrophe that keeps a spreadsheet from reading a name as a formula. */
static const char *label_text(Arena *arena, Span label)
{
	bool guarded = label.length > 1 && label.at[0] == '\'' && label.at[1] && strchr("=+-@", label.at[1]);
	return text_printable(arena, span_after(label, guarded));
}

/*
 * Where series come one after the other, they are mostly of one length. Short ones share a block, since a thread's heap
 * grows by a system call for each piece.
 */
static void make_room(SeriesSet *set, Draft *draft)
{
	size_t place = set->drafts.count % DRAFTS_PER_BATCH;
	size_t expected = set->drafts.count ? VEC_LAST(set->drafts)->rows.count : 0;
	if (!place) {
		set->rows_lent = expected <= MOST_ROWS_LENT ? expected : 0;
		VEC_PUSH(NULL, set->blocks,
		         set->rows_lent ? memory_resize(NULL, DRAFTS_PER_BATCH * set->rows_lent, sizeof(DraftRow)) : NULL);
	}
	draft->borrows_rows = expected && expected <= set->rows_lent;
	draft->rows.capacity = draft->borrows_rows ? set->rows_lent : expected;
	if (draft->borrows_rows)
		draft->rows.at = VEC_LAST(set->blocks) + place * set->rows_lent;
	else if (expected)
		draft->rows.at = memory_resize(NULL, expected, sizeof(DraftRow));
}

static Draft *new_draft(SeriesSet *set, Keys like, const Span *values, Span measurement)
{
	Draft *draft = ARENA_NEW(&set->arena, Draft, 1);
	Key *keys = arena_copy(&set->arena, like.at, like.count, sizeof(Key));
	Keys before = set->drafts.count ? VEC_LAST(set->drafts)->record.keys : (Keys){0};
	for (size_t i = 0; i < like.count; i++) {
		const Key *twin = i < before.count ? &before.at[i] : &(Key){"", ""};
		keys[i].name =
		    text_equal(twin->name, keys[i].name) ? twin->name : text_printable(&set->arena, span_of(keys[i].name));
		keys[i].value = span_is(values[i], twin->value) ? twin->value : label_text(&set->arena, values[i]);
	}
	draft->record.keys = (Keys){keys, like.count};
	if (measurement.length && !span_is(measurement, OWN_MEASUREMENT))
		draft->record.measurement = text_printable(&set->arena, measurement);
	draft->totals = totals_unknown();
	make_room(set, draft);
	VEC_PUSH(NULL, set->drafts, draft);
	return draft;
}

Draft *series_set_draft(SeriesSet *set, Parse *parse, Keys like, const Span *values, Span measurement)
{
	buffer_cut(&set->key, 0);
	for (size_t i = 0; i <= like.count; i++) {
		Span part = i < like.count ? values[i] : span_is(measurement, OWN_MEASUREMENT) ? (Span){"", 0} : measurement;
		buffer_append(&set->key, part.at, part.length);
		buffer_add_char(&set->key, 0);
	}
	if (set->last && set->key.length == set->last_key.length &&
	    !memcmp(set->key.bytes, set->last_key.bytes, set->key.length))
		return set->last;
	MapEntry *entry = map_entry(&set->by_key, span_of_buffer(&set->key));
	if (!entry->value && set->drafts.count >= MOST_TRIALS) {
		error_set(&parse->refusal, "the table has more trials than the limit of 1,000,000");
		return NULL;
	}
	if (!entry->value)
		entry->value = new_draft(set, like, values, measurement);
	Buffer spare = set->last_key;
	set->last_key = set->key;
	set->key = spare;
	return set->last = entry->value;
}

void series_set_describe(SeriesSet *set, Draft *draft, const Provenance *provenance)
{
	if (!draft->provenance)
		draft->provenance = ARENA_NEW(&set->arena, Provenance, 1);
	provenance_merge(draft->provenance, provenance, DETAIL_COUNT);
}

static int by_time(const void *a, const void *b)
{
	const DraftRow *first = *(const DraftRow *const *)a, *second = *(const DraftRow *const *)b;
	if (first->time_s != second->time_s)
		return ORDER(first->time_s, second->time_s);
	double ours = known_or(first->coverage, -1), theirs = known_or(second->coverage, -1);
	return ours != theirs ? ORDER(ours, theirs) : ORDER(first, second);
}

/* The caller frees the array. */
static const DraftRow **rows_in_order(const Draft *draft)
{
	const DraftRow **order = NEW(const DraftRow *, draft->rows.count);
	bool rising = true;
	for (size_t i = 0; i < draft->rows.count; i++) {
		order[i] = &draft->rows.at[i];
		rising = rising && (!i || order[i - 1]->time_s < order[i]->time_s || by_time(&order[i - 1], &order[i]) < 0);
	}
	if (!rising && (draft->timing == TIMING_ANY_ORDER || draft->timing == TIMING_STEPS))
		sort_items(order, draft->rows.count, sizeof(const DraftRow *), by_time);
	return order;
}

static inline Sighting sighting_of(const Draft *draft, const DraftRow *row)
{
	size_t place = (size_t)(row - draft->rows.at);
	DraftExtras extras = place < draft->extras.count ? draft->extras.at[place] : (DraftExtras){NAN, NAN, NAN};
	return (Sighting){row->time_s,
	                  extras.executions,
	                  {row->coverage, extras.corpus, extras.crashes, draft->ignores_bug_counts ? NAN : row->bugs}};
}

static inline Sighting timed_sighting(const Draft *draft, const DraftRow **order, size_t place,
                                      const Settings *settings)
{
	Sighting sighting = sighting_of(draft, order[place]);
	if (draft->timing == TIMING_STEPS)
		sighting.time_s = fmin((double)place * settings->step_s, 1e15);
	return sighting;
}

/* Snapshots come at even steps or at round times, and finds when they will. Gives the number of steps unlike the last.
 */
static size_t count_uneven_steps(const DraftRow **order, size_t count, double slack)
{
	size_t uneven = 0;
	double before_s = NAN;
	for (size_t i = 1; i < count; i++) {
		double step_s = order[i]->time_s - order[i - 1]->time_s;
		uneven += step_s > 0 && fabs(step_s - before_s) > slack * before_s && fmod(step_s, 60) != 0;
		before_s = step_s > 0 ? step_s : before_s;
	}
	return uneven;
}

static bool logs_each_find(const DraftRow **order, size_t count)
{
	size_t uneven = count_uneven_steps(order, count, 0);
	return uneven >= 10 && 3 * uneven > count;
}

static const Timeline *build_timeline(const Draft *draft, const DraftRow **order, Parse *parse, Output *output)
{
	/* A row at 0 before dates was put there to make a plot begin at the origin. */
	size_t first = draft->timing != TIMING_STEPS && draft->rows.count > 2 && order[0]->time_s == 0 &&
	               !(order[0]->coverage > 0) && order[1]->time_s >= 1e9;
	TimelineBuilder builder = {.rule = draft->rule,
	                           .dated = draft->timing != TIMING_STEPS && order[first]->time_s >= 1e9,
	                           .open_ended = draft->timing == TIMING_FILE_DATES};
	builder.series[QUANTITY_COVERAGE] =
	    (PointList){memory_resize(NULL, draft->rows.count, sizeof(Point)), 0, draft->rows.count};
	size_t judged = 0;
	bool of_finds = false;
	Sighting sightings[2]; /* of a row and the next, in turns */
	sightings[first] = timed_sighting(draft, order, first, parse->settings);
	for (size_t i = first; i < draft->rows.count; i++) {
		const DraftRow *row = order[i];
		bool conflicts = i && row->time_s == order[i - 1]->time_s && fabs(row->coverage - order[i - 1]->coverage) > 0 &&
		                 draft->rule == RULE_LINE && draft->timing == TIMING_ANY_ORDER;
		if (conflicts && !judged++)
			of_finds = builder.dated || logs_each_find(order, draft->rows.count);
		/* A program that logs each find writes several rows in one tick of its clock. */
		if (conflicts && !(of_finds && row->line == order[i - 1]->line + 1)) {
			parse->line = row->line;
			parse_complain(parse, "the trial has another value at this time in line %u; the higher is used",
			               order[i - 1]->line);
		}
		if (i + 1 < draft->rows.count) {
			sightings[(i + 1) % 2] = timed_sighting(draft, order, i + 1, parse->settings);
			timeline_add_before(&builder, &sightings[i % 2], &sightings[(i + 1) % 2], row->line);
		} else {
			timeline_add(&builder, &sightings[i % 2], row->line);
		}
	}
	if (draft->may_end_unseen)
		builder.spacing =
		    4 * count_uneven_steps(order, draft->rows.count, 0.2) > draft->rows.count ? SPACING_UNEVEN : SPACING_EVEN;
	const Timeline *timeline = output_timeline(output, &builder);
	timeline_builder_free(&builder);
	return timeline;
}

/* The rows become a timeline; where they have no clock, or are one total, the last becomes the totals. */
static const Timeline *close_rows(Draft *draft, Parse *parse, Output *output)
{
	const DraftRow **order = rows_in_order(draft);
	const Timeline *timeline = NULL;
	bool clockless = draft->timing == TIMING_STEPS && !known(parse->settings->step_s);
	if (clockless || (draft->lone_row_is_total && draft->rows.count == 1)) {
		Sighting last = sighting_of(draft, order[draft->rows.count - 1]);
		memcpy(draft->totals.value, last.value, sizeof last.value);
		draft->totals.executions = last.executions;
		draft->totals.duration_s = known_or(draft->totals.duration_s, clockless ? NAN : last.time_s);
		draft->has_totals = true;
	} else {
		timeline = build_timeline(draft, order, parse, output);
	}
	free(order);
	return timeline;
}

/* Their count stays. The next timelines then take no new memory. */
static void free_rows(Draft *draft)
{
	if (!draft->borrows_rows)
		free(draft->rows.at);
	free(draft->extras.at);
	draft->rows.at = NULL;
	draft->extras.at = NULL;
}

static void free_block(const SeriesSet *set, size_t batch)
{
	free(set->blocks.at[batch]);
	set->blocks.at[batch] = NULL;
}

typedef struct Closing {
	const SeriesSet *set;
	const Settings *settings;
	Arena *arenas; /* one for each item */
} Closing;

/* A timeline about which there is something to say is built again later, so that notices come in order. */
static void close_item(void *context, size_t item)
{
	const Closing *closing = context;
	bool needs_block = false;
	for (size_t i = item * DRAFTS_PER_BATCH; i < MIN((item + 1) * DRAFTS_PER_BATCH, closing->set->drafts.count); i++) {
		Draft *draft = closing->set->drafts.at[i];
		if (!draft->rows.count || draft->record.problem || draft->timing == TIMING_FILE_DATES) {
			needs_block |= draft->rows.count > 0;
			continue;
		}
		Parse parse = {.settings = closing->settings};
		Output output = {.arena = &closing->arenas[item]};
		const Timeline *timeline = close_rows(draft, &parse, &output);
		draft->record.timeline = parse_is_clean(&parse) && !output.notices.count ? timeline : NULL;
		if (draft->record.timeline)
			free_rows(draft);
		else
			needs_block = true;
	}
	if (!needs_block)
		free_block(closing->set, item);
}

static void build_timelines_on_workers(const SeriesSet *set, const Parse *parse, Arena *arena)
{
	size_t items = set->blocks.count;
	Closing closing = {set, parse->settings, NEW(Arena, items)};
	workers_share(parse->workers, items, close_item, &closing);
	EACH (own, closing.arenas, items)
		arena_adopt(arena, own);
	free(closing.arenas);
}

static Keys copy_keys(Output *output, Keys keys)
{
	Key *copy = arena_copy(output->arena, keys.at, keys.count, sizeof(Key));
	Keys before = output->records.count ? VEC_LAST(output->records).keys : (Keys){0};
	for (size_t i = 0; i < keys.count; i++) {
		const Key *twin = i < before.count ? &before.at[i] : &(Key){"", ""};
		copy[i].name = text_equal(twin->name, copy[i].name) ? twin->name : arena_string(output->arena, copy[i].name);
		copy[i].value =
		    text_equal(twin->value, copy[i].value) ? twin->value : arena_string(output->arena, copy[i].value);
	}
	return (Keys){copy, keys.count};
}

static Record close_draft(Draft *draft, Parse *parse, Output *output)
{
	Arena *arena = output->arena;
	Record record = draft->record;
	record.keys = copy_keys(output, record.keys);
	record.measurement = arena_string(arena, record.measurement);
	record.provenance = draft->provenance ? provenance_keep(arena, draft->provenance) : NULL;
	if (record.problem)
		return record;
	if (draft->rows.count && !record.timeline)
		record.timeline = close_rows(draft, parse, output);
	if (draft->rate_count > 0)
		draft->totals.execs_per_s = draft->totals.execs_as_written = draft->rate_sum / draft->rate_count;
	if (known(draft->totals.map_size)) {
		Setup setup = {0};
		VEC_PUSH(arena, setup.facts, (Fact){FACT_MAP_SIZE, number_exact(arena, draft->totals.map_size)});
		record.setup = OUTPUT_KEEP(output, setup);
	}
	if (draft->has_totals || draft->rate_count > 0 || (record.setup && record.timeline))
		record.totals = OUTPUT_KEEP(output, draft->totals);
	if (draft->has_bugs) {
		BugLog log = {.labelled = draft->bugs.labelled, .only_finders = draft->bugs.only_finders};
		VEC_EACH (event, draft->bugs.events)
			bug_log_add(arena, &log, *event);
		record.bugs = OUTPUT_KEEP(output, log);
	}
	if (!record.timeline && !record.totals && !record.bugs)
		record.problem = "no row of the trial has a usable time and value";
	return record;
}

static void note_missing_clock(const SeriesSet *set, Parse *parse, Output *output)
{
	Extent lengths = no_extent();
	VEC_EACH (draft, set->drafts)
		if ((*draft)->timing == TIMING_STEPS)
			extent_add(&lengths, (double)(*draft)->rows.count);
	parse->used.step = known(lengths.low);
	if (!parse->used.step || known(parse->settings->step_s))
		return;
	notice_add(
	    output->arena, &output->notices, SEVERITY_NOTE,
	    " the curves have no clock, so only their last values are used; --step SECONDS gives the time between two");
	if (lengths.low < 0.95 * lengths.high)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING,
		           " the curves have from %.0f to %.0f values, so their last ones may lie at different times",
		           lengths.low, lengths.high);
}

void series_set_output(SeriesSet *set, Parse *parse, Output *output)
{
	if (parse_refused(parse))
		return;
	size_t left_out = 0;
	VEC_EACH (tally, output->where)
		left_out += tally->left_out;
	if (!set->drafts.count && !left_out)
		error_set(&parse->refusal, "the table has a header and no usable rows");
	output->records.at = ARENA_NEW(output->arena, Record, set->drafts.count);
	output->records.capacity = set->drafts.count;
	if (parse->workers.count > 1)
		build_timelines_on_workers(set, parse, output->arena);
	NameList reordered = {0};
	VEC_EACH (draft, set->drafts) {
		if ((*draft)->timing == TIMING_FILE_DATES && (*draft)->rows.count && !(*draft)->record.problem)
			file_dates_repair(*draft, output, &reordered);
		Record record = close_draft(*draft, parse, output);
		free_rows(*draft);
		size_t closed = (size_t)(draft - set->drafts.at) + 1;
		if (closed % DRAFTS_PER_BATCH == 0)
			free_block(set, closed / DRAFTS_PER_BATCH - 1);
		/* A further measurement that a trial lacks is no fault of the trial. */
		if (!record.problem || !record.measurement || record.neutral)
			VEC_PUSH(output->arena, output->records, record);
	}
	if (reordered.count)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE,
		           " the times of %s are far out of order, and are put in order",
		           names_in_words(output->arena, reordered, 3));
	note_missing_clock(set, parse, output);
}

void series_set_free(SeriesSet *set)
{
	VEC_EACH (draft, set->drafts)
		free_rows(*draft);
	VEC_EACH (block, set->blocks)
		free(*block);
	free(set->blocks.at);
	free(set->drafts.at);
	buffer_free(&set->key);
	buffer_free(&set->last_key);
	map_free(&set->by_key);
	arena_free(&set->arena);
}
