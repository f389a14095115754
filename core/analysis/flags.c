#include "core/analysis/flags.h"

#include "core/analysis/builds.h"
#include "core/analysis/curves.h"
#include "core/analysis/horizon.h"
#include "core/analysis/stalls.h"

/* What a cell's trials are measured against. Exclusions do not move it, so no flag appears because another trial went.
 */
typedef struct Peers {
	Description log_rates, rates, finals;
	double log_rate_mad;
	VEC(Fact) usual;
} Peers;

const char *flag_name(Flag flag)
{
	static const char *const names[FLAG_COUNT] = {
	    "slow", "fast", "low", "high", "short", "stalled", "resumed", "different-setup", "duplicate", "irregular"};
	return names[flag];
}

const char *member_flag_list(Arena *arena, const Member *member)
{
	NameList names = {0};
	for (Flag flag = 0; flag < FLAG_COUNT; flag++)
		if (member->flags & BIT(flag))
			VEC_PUSH(arena, names, flag_name(flag));
	return names_join(arena, names, ";");
}

const Flag flags_by_weight[FLAG_COUNT] = {FLAG_SHORT,     FLAG_STALLED,   FLAG_DIFFERENT_SETUP, FLAG_SLOW,
                                          FLAG_DUPLICATE, FLAG_IRREGULAR, FLAG_RESUMED,         FLAG_FAST,
                                          FLAG_LOW,       FLAG_HIGH};

Flag member_trouble(const Member *member)
{
	EACH (trouble, flags_by_weight, TROUBLE_COUNT)
		if (member->flags & BIT(*trouble))
			return *trouble;
	return FLAG_COUNT;
}

bool flagged_by_outcome(const Member *member)
{
	return member->flags && !(member->flags & ~(BIT(FLAG_LOW) | BIT(FLAG_HIGH)));
}

static bool is_young(const Member *member)
{
	return member->trial->running && member->is_short;
}

/* Its execs/s as x and its coverage as y: at that age, or with an unknown age as it has ended. */
static Point standing_at(const Member *member, double age_s)
{
	if (!known(age_s))
		return (Point){is_young(member) ? NAN : member->value[METRIC_EXECS],
		               member->is_short ? NAN : member->value[METRIC_FINAL]};
	if (!(member->end_s >= age_s && age_s > 0))
		return (Point){NAN, NAN};
	const Pace *pace = &member->trial->pace;
	return (Point){pace->rows ? pace_value_at(pace, age_s) / age_s : NAN, member_coverage_at(member, &age_s)};
}

static Peers study_peers(Arena *arena, const Cell *cell, double age_s)
{
	size_t count = cell->count;
	double *rates = NEW(double, 3 * count), *logs = rates + count, *finals = logs + count;
	for (size_t i = 0; i < count; i++) {
		Point standing = standing_at(&cell->members[i], age_s);
		rates[i] = standing.x;
		logs[i] = known(rates[i]) ? log(fmax(rates[i], 1e-9)) : NAN;
		finals[i] = standing.y;
	}
	Sorted sorted_logs = sort_values(logs, count);
	Peers peers = {.log_rates = describe(sorted_logs),
	               .rates = describe(sort_values(rates, count)),
	               .finals = describe(sort_values(finals, count)),
	               .log_rate_mad = scaled_mad(sorted_logs)};
	free(rates);
	NameList names = fact_names(arena, cell->members, count);
	VEC_EACH (name, names) {
		Fact fact = {.name = *name};
		if (cell_usual_fact(cell, *name, &fact.value))
			VEC_PUSH(arena, peers.usual, fact);
	}
	return peers;
}

static void check_rate(Arena *arena, double rate, const Peers *peers, const char **reasons)
{
	double share = rate / peers->rates.median;
	if (peers->rates.count < 3 || !(fabs(log(fmax(rate, 1e-9)) - peers->log_rates.median) > 3.5 * peers->log_rate_mad))
		return;
	const char *own = number_round(arena, rate), *usual = number_round(arena, peers->rates.median);
	if (share < 2.0 / 3)
		reasons[FLAG_SLOW] =
		    arena_printf(arena, "%s execs/s, %.0f%% of its config's median of %s", own, 100 * share, usual);
	else if (share > 1.5 && isfinite(share))
		reasons[FLAG_FAST] = arena_printf(arena, "%s execs/s, %.1f times its config's median of %s", own, share, usual);
}

static void check_outcome(Arena *arena, const Member *member, double final, Description finals, const char **reasons)
{
	bool low = final < finals.q1 - 1.5 * finals.iqr;
	if (low || final > finals.q3 + 1.5 * finals.iqr)
		reasons[low ? FLAG_LOW : FLAG_HIGH] =
		    arena_printf(arena, "%s %s, more than 1.5 IQR %s its config's middle half of %s to %s",
		                 number_round(arena, final), member->coverage->unit, low ? "below" : "above",
		                 number_round(arena, finals.q1), number_round(arena, finals.q3));
}

static void check_run(Arena *arena, const Member *member, const char **reasons)
{
	bool is_short = member->is_short && !is_young(member);
	if (is_short && known(member->cell->scope->budget))
		reasons[FLAG_SHORT] = short_words(arena, member);
	else if (is_short)
		reasons[FLAG_SHORT] =
		    arena_printf(arena, "ended at %s, %.0f%% of the target's %s", number_duration(arena, member->end_s),
		                 floor(100 * member->end_s / member->cell->scope->length_s),
		                 number_duration(arena, member->cell->scope->length_s));
	Stall stall = longest_stall(&member->trial->pace, member->end_s);
	if (stall.to_s > stall.from_s && !member->trial->setup.has_no_clock)
		reasons[FLAG_STALLED] = arena_printf(arena, "ran at %s execs/s from %s to %s, against its usual %s",
		                                     number_round(arena, stall.rate), number_duration(arena, stall.from_s),
		                                     number_duration(arena, stall.to_s), number_round(arena, stall.usual_rate));
	if (member->trial->irregularities.count)
		reasons[FLAG_IRREGULAR] = names_join(arena, member->trial->irregularities, "; ");
	if (member->trial->resumed)
		reasons[FLAG_RESUMED] = arena_printf(arena, "was stopped and started again; it ran for %s in all",
		                                     number_duration(arena, member->end_s));
}

static void check_setup(Arena *arena, const Member *member, const Peers *peers, const char **reasons)
{
	const Setup *setup = &member->trial->setup;
	NameList own = {0}, usual = {0};
	VEC_EACH (fact, peers->usual) {
		const char *value = setup_fact(setup, fact->name);
		/* A resumed run is given the time that is left. */
		if (!setup_can_tell(setup, fact->name) || fact_values_equal(fact->name, value, fact->value) ||
		    (member->trial->resumed && text_equal(fact->name, "-V")))
			continue;
		VEC_PUSH(arena, own, fact_words(arena, fact->name, value));
		VEC_PUSH(arena, usual, fact_words(arena, fact->name, fact->value));
	}
	if (own.count)
		reasons[FLAG_DIFFERENT_SETUP] = arena_printf(arena, "has %s, where most trials of its config have %s",
		                                             names_in_words(arena, own, 4), names_in_words(arena, usual, 4));
}

/* Trials that soon exhaust a target have equal rows by chance, unless the rows count executions too. */
static bool rows_are_telling(const Member *member)
{
	enum { FEWEST_RISES = 5 };
	Series series = member->coverage ? member->coverage->curve.series : (Series){0};
	size_t rises = 0;
	for (size_t i = 1; i < series.count; i++)
		rises += series_point(series, i).y > series_point(series, i - 1).y;
	return rises >= FEWEST_RISES || member->trial->pace.rows;
}

/* For each member of the scope, another with the same rows, or NULL. The caller frees the array. */
static const Member **find_twins(Scope *scope)
{
	const Member **twins = NEW(const Member *, scope->count);
	Map first = {0};
	EACH (member, scope->members, scope->count) {
		const uint64_t *fingerprint = &member->trial->fingerprint;
		if (!*fingerprint || !rows_are_telling(member))
			continue;
		MapEntry *entry = map_entry(&first, (Span){(const char *)fingerprint, sizeof *fingerprint});
		const Member *earlier = entry->value;
		if (earlier) {
			twins[member - scope->members] = earlier;
			twins[earlier - scope->members] = member;
		} else {
			entry->value = member;
		}
	}
	map_free(&first);
	return twins;
}

static void flag_member(Arena *arena, Member *member, const Peers *peers, const Member *twin)
{
	const char *reasons[FLAG_COUNT] = {0};
	/* One that still runs is held against the others as they were at its age. */
	Peers of_its_age = is_young(member) ? study_peers(arena, member->cell, member->end_s) : *peers;
	Point own = is_young(member) ? standing_at(member, member->end_s)
	                             : (Point){member->value[METRIC_EXECS], member->value[METRIC_FINAL]};
	check_rate(arena, own.x, &of_its_age, reasons);
	check_outcome(arena, member, own.y, of_its_age.finals, reasons);
	check_run(arena, member, reasons);
	check_setup(arena, member, peers, reasons);
	if (twin)
		reasons[FLAG_DUPLICATE] = arena_printf(arena, "has the same rows as %s", twin->trial->id);
	for (Flag flag = 0; flag < FLAG_COUNT; flag++)
		member->flags |= reasons[flag] ? BIT(flag) : 0;
	if (member->flags)
		member->flag_reasons = arena_copy(arena, reasons, FLAG_COUNT, sizeof(const char *));
}

void analysis_flag(Analysis *analysis)
{
	if (analysis->flagged)
		return;
	analysis->flagged = true;
	VEC_EACH (scope, analysis->scopes) {
		const Member **twins = find_twins(scope);
		VEC_EACH (cell, scope->cells) {
			Peers peers = study_peers(&analysis->arena, cell, NAN);
			EACH (member, cell->members, cell->count)
				if (member_readable(member))
					flag_member(&analysis->arena, member, &peers, twins[member - scope->members]);
		}
		free(twins);
	}
}
