#include "core/analysis/sample.h"

bool selection_has(Selection selection, const Member *member)
{
	return (selection.put_back ? member_readable(member) : member_included(member)) &&
	       (!selection.group || member->group == selection.group);
}

double member_metric(const Member *member, const void *metric)
{
	return member->value[*(const MetricId *)metric];
}

/* Fills `values`, which has room for the whole cell, and `observations` unless that is NULL. */
static Sample gather(const Cell *cell, Selection selection, MemberValue value, const void *context, double *values,
                     Observation *observations)
{
	Sample sample = {.observations = observations};
	size_t count = 0;
	EACH (first, cell->members, cell->count) {
		size_t replicates = 0;
		const Member *named = NULL;
		for (const Member *member = first; member && !first->is_replicate; member = member->next_replicate) {
			if (!selection_has(selection, member))
				continue;
			double own = value(member, context);
			if (known(own)) {
				values[count + replicates++] = own;
				named = named ? named : member;
			} else {
				sample.unknown++;
			}
		}
		if (replicates > 1)
			values[count] = median_of(values + count, replicates);
		if (replicates && observations)
			observations[count] = (Observation){values[count], named};
		count += replicates > 0;
	}
	sample.values = sort_values(values, count);
	sample.about = describe(sample.values);
	return sample;
}

static int by_value(const void *a, const void *b)
{
	const Observation *first = a, *second = b;
	return first->value != second->value ? ORDER(first->value, second->value) : ORDER(first->member, second->member);
}

Sample cell_sample(Arena *arena, const Cell *cell, Selection selection, MemberValue value, const void *context)
{
	if (!cell)
		return (Sample){.about = describe((Sorted){0})};
	Observation *observations = ARENA_NEW(arena, Observation, cell->count);
	Sample sample = gather(cell, selection, value, context, ARENA_NEW(arena, double, cell->count), observations);
	sort_items(observations, sample.values.count, sizeof *observations, by_value);
	return sample;
}

Sample sample_of(Arena *arena, Observation *observations, size_t count)
{
	sort_items(observations, count, sizeof *observations, by_value);
	double *values = ARENA_NEW(arena, double, count);
	for (size_t i = 0; i < count; i++)
		values[i] = observations[i].value;
	return (Sample){observations, {values, count}, describe((Sorted){values, count})};
}

Description cell_describe(const Cell *cell, Selection selection, MemberValue value, const void *context)
{
	if (!cell)
		return describe((Sorted){0});
	double *values = NEW(double, cell->count);
	Description about = gather(cell, selection, value, context, values, NULL).about;
	free(values);
	return about;
}

size_t cell_count_true(const Cell *cell, MemberValue value, const void *context, size_t *count)
{
	double *values = NEW(double, cell->count);
	Sorted sorted = gather(cell, (Selection){0}, value, context, values, NULL).values;
	size_t hits = 0;
	EACH (one, sorted.at, sorted.count)
		hits += *one >= 0.5;
	*count = sorted.count;
	free(values);
	return hits;
}
