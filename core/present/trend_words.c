#include "core/present/trend_words.h"

#include "core/analysis/comparison.h"
#include "core/present/method.h"

enum { MOST_NAMED = 4, WHOLE_HASH = 40, SHOWN_OF_A_HASH = 10 };

const char *trend_version_name(Arena *arena, const Trend *trend, size_t version)
{
	const char *name = trend->order.names.at[version];
	size_t digits = strspn(name, "0123456789abcdef");
	return arena_span(arena, name, digits >= WHOLE_HASH && !name[digits] ? SHOWN_OF_A_HASH : strlen(name));
}

const char *trend_stretch_words(Arena *arena, const Trend *trend, Stretch stretch)
{
	const char *first = trend_version_name(arena, trend, stretch.from);
	if (stretch.to == stretch.from + 1)
		return first;
	return arena_printf(arena, "%s to %s", first, trend_version_name(arena, trend, stretch.to - 1));
}

static const char *metric_words(Arena *arena, const Trend *trend)
{
	return words_metrics(arena, trend->analysis, one_metric(trend->metric));
}

/* "final edges -6.0% over 8 targets" */
static const char *size_words(Arena *arena, const Trend *trend, const TrendStep *step)
{
	if (!step->targets)
		return arena_printf(arena, "%s, from or to 0", metric_words(arena, trend));
	return arena_printf(arena, "%s %s%s", metric_words(arena, trend), number_change(arena, step->claim.change_pct),
	                    trend->values.targets > 1
	                        ? arena_printf(arena, " over %zu target%s", step->targets, plural(step->targets))
	                        : "");
}

/* "lua (-3.0%) and png (-2.0%)", of those that went one of these ways; NULL for none. */
static const char *moves_words(Arena *arena, const TrendStep *step, bool rises, bool falls)
{
	NameList moves = {0};
	VEC_EACH (move, step->moved) {
		const char *side = move->rose ? "up" : "down";
		if (move->rose ? rises : falls)
			VEC_PUSH(arena, moves,
			         arena_printf(arena, "%s (%s)", move->target,
			                      known_or(move->change_pct, 0) != 0 ? number_change(arena, move->change_pct) : side));
	}
	return moves.count ? names_in_words(arena, moves, MOST_NAMED) : NULL;
}

static const char *moved_words(Arena *arena, const Trend *trend, const TrendStep *step)
{
	if (trend->values.targets == 1)
		return "";
	const char *moves = moves_words(arena, step, true, true);
	return moves ? arena_printf(arena, "; %s moved", moves) : "; no one target stands out";
}

/* Where one word for all targets would belie the size, or some of them: "worse on a (-3%), but better on b (+4%)". Else
 * NULL. */
static const char *split_words(Arena *arena, const Trend *trend, const TrendStep *step)
{
	if (!verdict_has_side(step->claim.verdict) ||
	    (!(step->claim.caveats & (BIT(CAVEAT_MIXED) | BIT(CAVEAT_CROSSING))) && step->claim.change_pct != 0))
		return NULL;
	if (!step->moved.count || trend->values.targets == 1)
		return arena_printf(arena, "%s by rank alone", verdict_name(step->claim.verdict));
	bool rise_is_loss = metrics[trend->metric].direction == LOWER_IS_BETTER;
	const bool ways[] = {rise_is_loss, !rise_is_loss};
	NameList clauses = {0};
	EACH (rose, ways, COUNT_OF(ways)) {
		const char *moves = moves_words(arena, step, *rose, !*rose);
		if (moves)
			VEC_PUSH(arena, clauses,
			         arena_printf(arena, "%s on %s", verdict_name(trend_verdict(trend->metric, *rose)), moves));
	}
	return names_join(arena, clauses, ", but ");
}

/* "the machine and the seeds"; NULL for none. */
static const char *circumstance_words(Arena *arena, unsigned caveats)
{
	static const struct {
		Caveat caveat;
		const char *words;
	} kinds[] = {{CAVEAT_OTHER_MACHINE, "the machine"},
	             {CAVEAT_OTHER_SEEDS, "the seeds"},
	             {CAVEAT_OTHER_BUILD, "the target's build"}};
	NameList names = {0};
	EACH (kind, kinds, COUNT_OF(kinds))
		if (caveats & BIT(kind->caveat))
			VEC_PUSH(arena, names, kind->words);
	return names.count ? names_in_words(arena, names, COUNT_OF(kinds)) : NULL;
}

const char *trend_change_sentence(Arena *arena, const Trend *trend, const TrendChange *change)
{
	const TrendStep *step = &change->step;
	const char *also = circumstance_words(arena, step->claim.caveats);
	Buffer text = {0};
	buffer_printf(&text, "Results changed at %s", trend_version_name(arena, trend, step->after.from));
	if (change->earliest < change->latest)
		buffer_printf(&text, " (or anywhere from %s)",
		              trend_stretch_words(arena, trend, (Stretch){change->earliest, change->latest + 1}));
	const char *split = split_words(arena, trend, step);
	if (split)
		buffer_printf(&text, ": %s; in all, %s.", split, size_words(arena, trend, step));
	else
		buffer_printf(&text, ": %s, %s%s.", verdict_name(step->claim.verdict), size_words(arena, trend, step),
		              moved_words(arena, trend, step));
	if (also)
		buffer_printf(&text, " %s changed there too, so the version may not be the cause.", words_capital(arena, also));
	buffer_printf(&text, " Run %s against %s head to head.", trend_version_name(arena, trend, change->latest),
	              trend_version_name(arena, trend, change->earliest - 1));
	return buffer_finish(&text, arena);
}

static const char *sentence_without_change(Arena *arena, const Trend *trend)
{
	size_t usable = trend->values.versions - trend->blank.count;
	if (!trend->is_too_short)
		return arena_printf(arena, "No change in %s was found over %zu versions, %s.", metric_words(arena, trend),
		                    usable, trend_stretch_words(arena, trend, trend->standing.after));
	const char *count = arena_printf(arena, "%zu version%s", usable, usable == 1 ? " is" : "s are");
	size_t fewest = change_points_fewest_versions(trend->alpha);
	if (usable < FEWEST_VERSIONS)
		return arena_printf(arena,
		                    "%s too few for a trend: under %d nothing is tested, and it takes %zu to show a change. "
		                    "`fuzzstat gate` compares two versions.",
		                    count, FEWEST_VERSIONS, fewest);
	return arena_printf(
	    arena, "%s too few to show a change at α = %g, which takes %zu. `fuzzstat gate` compares two versions.", count,
	    trend->alpha, fewest);
}

const char *trend_standing_sentence(Arena *arena, const Trend *trend)
{
	if (!trend->changes.count)
		return sentence_without_change(arena, trend);
	const TrendStep *step = &trend->standing;
	bool has_side = verdict_has_side(step->claim.verdict);
	const char *also = has_side ? circumstance_words(arena, step->claim.caveats) : NULL;
	const char *latest = trend_stretch_words(arena, trend, step->after), *split = split_words(arena, trend, step);
	const char *earlier = arena_printf(arena, "the %s earlier stretch (%s)",
	                                   metrics[trend->metric].direction == NO_BETTER_SIDE ? "highest" : "best",
	                                   trend_stretch_words(arena, trend, step->before));
	Buffer text = {0};
	if (split)
		buffer_printf(&text, "Against %s, the latest results (%s) are %s; in all, ", earlier, latest, split);
	else if (has_side)
		buffer_printf(&text, "The latest results (%s) are %s than %s: ", latest, verdict_name(step->claim.verdict),
		              earlier);
	else
		buffer_printf(&text, "The latest results (%s) show no evidence of a difference from %s: ", latest, earlier);
	buffer_printf(&text, "%s.", size_words(arena, trend, step));
	if (also)
		buffer_printf(&text, " %s changed in between.", words_capital(arena, also));
	return buffer_finish(&text, arena);
}

const char *trend_order_words(const Trend *trend)
{
	static const char *const words[] = {[ORDERED_AS_GIVEN] = "as --order gives them",
	                                    [ORDERED_BY_START] = "by their recorded start",
	                                    [ORDERED_BY_NAME] = "by name"};
	return words[trend->order.by];
}

const char *trend_order_sentence(Arena *arena, const Trend *trend)
{
	const VersionOrder *order = &trend->order;
	Buffer text = {0};
	buffer_printf(&text, "Versions are ordered %s", trend_order_words(trend));
	if (order->by == ORDERED_BY_NAME && order->undated && order->undated < order->names.count)
		buffer_printf(&text, ", since %zu of %zu record no start", order->undated, order->names.count);
	if (order->is_arbitrary)
		buffer_add(&text, ", which says nothing of commits: give the output of `git rev-list --reverse HEAD` as "
		                  "--order @FILE");
	if (order->runs_backward)
		buffer_add(&text, ", which is the opposite of their starts: the oldest must come first");
	buffer_add_char(&text, '.');
	return buffer_finish(&text, arena);
}

static void note_gaps(Arena *arena, const Trend *trend, NameList *notes)
{
	NameList gaps = {0};
	VersionValues values = trend->values;
	for (size_t target = 0; target < values.targets; target++) {
		size_t lacking = 0;
		for (size_t version = 0; version < values.versions; version++)
			lacking += !values.at[version * values.targets + target].count;
		if (lacking > trend->blank.count)
			VEC_PUSH(arena, gaps,
			         arena_printf(arena, "%s in %zu", trend->analysis->scopes.at[target].target,
			                      lacking - trend->blank.count));
	}
	if (gaps.count)
		VEC_PUSH(arena, *notes,
		         arena_printf(arena, "Some versions have no value on a target: %s.",
		                      names_in_words(arena, gaps, MOST_NAMED)));
	if (trend->other_unit.count)
		VEC_PUSH(arena, *notes,
		         arena_printf(arena, "Not counted, as in another unit: %s.",
		                      names_in_words(arena, trend->other_unit, MOST_NAMED)));
}

NameList trend_notes(Arena *arena, const Trend *trend)
{
	NameList notes = {0}, moves = {0};

	note_gaps(arena, trend, &notes);
	for (size_t version = 0; version < trend->values.versions; version++) {
		const char *what = circumstance_words(arena, trend_circumstances_at(trend, version));
		if (what)
			VEC_PUSH(arena, moves, arena_printf(arena, "%s at %s", what, trend_version_name(arena, trend, version)));
	}
	if (moves.count)
		VEC_PUSH(arena, notes, arena_printf(arena, "Changed too: %s.", names_in_words(arena, moves, MOST_NAMED)));
	if (trend->circumstances.has_many_machines)
		VEC_PUSH(arena, notes, "Most versions ran on another host than the last, so only a new processor is marked.");
	if (trend->circumstances.is_built_anew)
		VEC_PUSH(arena, notes, "Most versions have a build of their own, which counts as part of the version.");
	return notes;
}
