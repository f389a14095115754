#include "core/present/code_sentences.h"

/* The functions that one side of a pair reaches and the other never does. */
typedef struct Exclusive {
	const CodeRow *clearest;
	FunctionSide side; /* with that one */
	size_t functions, fewest_trials;
} Exclusive;

static void add_if_exclusive(Exclusive *exclusive, const CodeRow *row, FunctionSide side, FunctionSide other)
{
	if (other.reached || !side.reached)
		return;
	if (!exclusive->functions++)
		*exclusive = (Exclusive){row, side, 1, side.reached};
	exclusive->fewest_trials = MIN(exclusive->fewest_trials, side.reached);
}

static void add_clause(Buffer *text, const char *config, const Exclusive *exclusive)
{
	if (!exclusive->clearest)
		return;
	const CodeRow *row = exclusive->clearest;
	size_t more = exclusive->functions - 1;
	buffer_join(text, "; ", config);
	buffer_printf(text, " alone reaches %s", row->code.program->functions.at[row->function].name);
	if (more)
		buffer_printf(text, " and %zu more function%s", more, plural(more));
	buffer_add(text, ", in ");
	if (exclusive->fewest_trials < exclusive->side.reached)
		buffer_printf(text, "%zu to ", exclusive->fewest_trials);
	buffer_printf(text, "%zu of %zu trial%s", exclusive->side.reached, exclusive->side.count,
	              plural(exclusive->side.count));
}

NameList code_sentences_of(Arena *arena, const Analysis *analysis, CodeRowList rows, const char *target)
{
	NameList sentences = {0};
	if (!rows.count)
		return sentences;
	size_t pairs = analysis->pairs.count;
	Exclusive *all = NEW(Exclusive, 2 * analysis->scopes.count * pairs);
	VEC_EACH (row, rows) {
		if (!(row->outcome.p_adjusted < analysis->settings->alpha))
			continue;
		Exclusive *sides = all + 2 * ((size_t)(row->code.scope - analysis->scopes.at) * pairs + row->outcome.pair);
		add_if_exclusive(&sides[0], row, row->config, row->baseline);
		add_if_exclusive(&sides[1], row, row->baseline, row->config);
	}
	for (size_t i = 0; i < analysis->scopes.count * pairs; i++) {
		const char *own_target = analysis->scopes.at[i / pairs].target;
		const Pair *pair = &analysis->pairs.at[i % pairs];
		Buffer text = {0};
		add_clause(&text, pair->config, &all[2 * i]);
		add_clause(&text, pair->baseline, &all[2 * i + 1]);
		/* Among more than two configs, "alone" needs its company named. */
		const char *among = pairs > 1 ? arena_printf(arena, "of %s and %s, ", pair->config, pair->baseline) : "";
		if (text.length && (!target || text_equal(target, own_target)))
			VEC_PUSH(arena, sentences, arena_printf(arena, "On %s, %s%s.", own_target, among, text.bytes));
		buffer_free(&text);
	}
	free(all);
	return sentences;
}

NameList code_sentences(Arena *arena, const Analysis *analysis, const char *target)
{
	Arena scratch = {0};
	NameList sentences = code_sentences_of(arena, analysis, code_compare(&scratch, analysis), target);
	arena_free(&scratch);
	return sentences;
}
