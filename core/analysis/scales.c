#include "core/analysis/scales.h"

#include "core/analysis/sample.h"

#define MOST_MAP_RATIO 1.1
#define MOST_COVERAGE_RATIO 3.0
enum { MOST_CELLS_COMPARED = 40 };

static double total_edges(const Member *member, const void *unused)
{
	(void)unused;
	const char *fact = setup_fact(&member->trial->setup, FACT_MAP_SIZE);
	return fact ? strtod(fact, NULL) : NAN;
}

static double last_corpus(const Member *member, const void *unused)
{
	(void)unused;
	return member->coverage ? curve_at(&member->trial->corpus, NAN, NAN) : NAN;
}

/* When the corpus first had that size; the end where it never had, or where there are no rows. */
static double time_of_corpus(const Member *member, double size)
{
	return known_or(series_reaches(member->trial->corpus.series, size), INFINITY);
}

static double corpus_then(const Member *member, const void *size)
{
	return member->coverage ? curve_at(&member->trial->corpus, time_of_corpus(member, *(const double *)size), NAN)
	                        : NAN;
}

static double coverage_then(const Member *member, const void *size)
{
	if (!known(last_corpus(member, NULL)))
		return NAN;
	const Curve *curve = &member->coverage->curve;
	return curve->series.count
	           ? series_value_at(curve->series, fmin(time_of_corpus(member, *(const double *)size), 1e18))
	           : curve->at_end;
}

static double median(const Cell *cell, MemberValue value, const void *context)
{
	return cell_describe(cell, (Selection){0}, value, context).median;
}

/* A side whose seeds are already more than that may cover as many times more on top. */
static ScaleGap gap_at_equal_corpus(const Cell *const cells[2])
{
	double last[2] = {cells[0]->last_corpus, cells[1]->last_corpus};
	ScaleGap gap = {GAP_NONE, {NAN, NAN}, fmin(last[0], last[1])};
	if (!(last[0] > 0 && last[1] > 0))
		return gap;
	for (int side = 0; side < 2; side++)
		gap.figure[side] = median(cells[side], coverage_then, &gap.corpus);
	int higher = gap.figure[1] > gap.figure[0];
	double surplus = fmax(median(cells[higher], corpus_then, &gap.corpus) / gap.corpus, 1);
	if (gap.figure[higher] > MOST_COVERAGE_RATIO * surplus * gap.figure[!higher])
		gap.kind = GAP_AT_EQUAL_CORPUS;
	return gap;
}

static bool counts_on_own_build(const Cell *cell)
{
	EACH (member, cell->members, cell->count)
		if (member->coverage && !member->coverage->neutral)
			return true;
	return false;
}

ScaleGap scale_gap(const Settings *settings, const Cell *a, const Cell *b)
{
	if (!a || !b || !a->unit || !b->unit)
		return (ScaleGap){GAP_NONE};
	if (!text_equal(a->unit, b->unit) || a->mixed_units || b->mixed_units)
		return (ScaleGap){GAP_UNITS};
	if (a == b || settings->trust_builds || !counts_on_own_build(a) || !counts_on_own_build(b))
		return (ScaleGap){GAP_NONE};
	ScaleGap gap = {GAP_NONE, {a->total_edges, b->total_edges}};
	if (!known(gap.figure[0] + gap.figure[1]))
		return gap_at_equal_corpus((const Cell *const[]){a, b});
	if (fmax(gap.figure[0], gap.figure[1]) > MOST_MAP_RATIO * fmin(gap.figure[0], gap.figure[1]))
		gap.kind = GAP_MAP_SIZES;
	return gap;
}

const char *scale_gap_words(Arena *arena, ScaleGap gap, const Cell *a, const Cell *b)
{
	const char *ours = number_round(arena, gap.figure[0]), *theirs = number_round(arena, gap.figure[1]);
	const char *evidence =
	    gap.kind == GAP_UNITS
	        ? arena_printf(arena, "they count %s and %s%s", a->unit, b->unit,
	                       a->mixed_units || b->mixed_units ? ", and the trials of one config differ too" : "")
	    : gap.kind == GAP_MAP_SIZES
	        ? arena_printf(arena, "their builds have a total_edges of %s and %s", ours, theirs)
	        : arena_printf(arena,
	                       "with a corpus of %s they count %s and %s %s, and no file shows that their builds are equal",
	                       number_round(arena, gap.corpus), ours, theirs, a->unit);
	bool in_percent = text_equal(a->unit, UNIT_MAP_PERCENT) || text_equal(b->unit, UNIT_MAP_PERCENT);
	return arena_printf(arena, "%s. `fuzzstat measure` counts both on one build%s%s", evidence,
	                    in_percent ? "; --map-size CONFIG=N turns percentages into edges" : "",
	                    gap.kind == GAP_UNITS ? "" : "; --trust-builds compares them as they are");
}

static void use_measurement(Scope *scope, const char *measurement)
{
	scope->measurement = measurement;
	scope->has_coverage = false;
	VEC_EACH (cell, scope->cells) {
		bool seen = false;
		cell->unit = NULL;
		cell->mixed_units = false;
		EACH (member, cell->members, cell->count) {
			member->coverage = trial_coverage(member->trial, measurement);
			member->bugs = trial_bugs(member->trial, measurement);
			if (!member->coverage || (seen && !member_included(member)))
				continue;
			cell->mixed_units |= seen && !text_equal(member->coverage->unit, cell->unit);
			cell->unit = member->coverage->unit;
			seen = member_included(member);
			scope->has_coverage = true;
		}
		cell->total_edges = median(cell, total_edges, NULL);
		cell->last_corpus = median(cell, last_corpus, NULL);
	}
}

static size_t cells_unlike(const Analysis *analysis, const Scope *scope, const Cell *cell)
{
	size_t unlike = 0;
	EACH (other, scope->cells.at, MIN(scope->cells.count, MOST_CELLS_COMPARED))
		unlike += other->unit && scale_gap(analysis->settings, cell, other).kind;
	return unlike;
}

/* The cell that the most others can be compared with, the baseline on a tie; NULL without coverage. */
static const Cell *reference_cell(const Analysis *analysis, const Scope *scope)
{
	const Cell *baseline = analysis->baseline ? scope_cell(scope, analysis->baseline) : NULL,
	           *best = baseline && baseline->unit ? baseline : NULL;
	size_t fewest = best ? cells_unlike(analysis, scope, best) : SIZE_MAX;
	EACH (cell, scope->cells.at, MIN(scope->cells.count, MOST_CELLS_COMPARED)) {
		size_t unlike = fewest && cell->unit ? cells_unlike(analysis, scope, cell) : SIZE_MAX;
		if (unlike < fewest) {
			fewest = unlike;
			best = cell;
		}
	}
	return best;
}

static void mark_scale(const Analysis *analysis, Scope *scope)
{
	const Cell *reference = reference_cell(analysis, scope);
	scope->unit = reference ? reference->unit : UNIT_EDGES;
	VEC_EACH (cell, scope->cells)
		cell->off_scale = scale_gap(analysis->settings, cell, reference).kind != GAP_NONE;
}

static void report_gaps(Analysis *analysis, const Scope *scope)
{
	Arena *arena = &analysis->arena;
	NameList pairs = {0};
	const char *words = NULL;
	VEC_EACH (pair, analysis->pairs) {
		const Cell *ours = scope_cell(scope, pair->config), *theirs = scope_cell(scope, pair->baseline);
		ScaleGap gap = scale_gap(analysis->settings, ours, theirs);
		if (!gap.kind)
			continue;
		if (words)
			VEC_PUSH(arena, pairs, pair->config);
		else
			words = arena_printf(arena, "%s and %s are not comparable: %s", pair->config, pair->baseline,
			                     scale_gap_words(arena, gap, ours, theirs));
	}
	if (words)
		notice_add(arena, &analysis->notices, SEVERITY_NOTE, "%s: %s%s%s", scope->target, words,
		           pairs.count ? ". Nor comparable: " : "", names_in_words(arena, pairs, 6));
}

void scales_settle(Analysis *analysis, Scope *scope)
{
	use_measurement(scope, scope->measurement);
	mark_scale(analysis, scope);
	report_gaps(analysis, scope);
}
