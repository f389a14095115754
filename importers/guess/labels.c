#include "importers/guess/labels.h"

#include "importers/guess/experiments.h"
#include "importers/guess/name_traits.h"
#include "importers/guess/names.h"

static Partition partition_of(const NameTable *table, DimensionSet set)
{
	Partition partition = partition_whole(table->arena, table->entries.count);
	EACH_DIMENSION (dimension, table, set)
		partition = partition_refine(table->arena, partition, dimension->names.partition);
	return partition;
}

static DimensionSet of_column(const NameTable *table, DimensionSet set, const NameColumn *column)
{
	DimensionSet within = 0;
	EACH_DIMENSION (dimension, table, set)
		within |= dimension->column == column ? dimension_bit(table, dimension) : 0;
	return within;
}

static DimensionSet qualifiers_among(const NameTable *table, DimensionSet set)
{
	DimensionSet qualifiers = 0;
	EACH_DIMENSION (dimension, table, set)
		qualifiers |= dimension->force == FORCE_QUALIFIES ? dimension_bit(table, dimension) : 0;
	return qualifiers;
}

/* The last level of the paths, if it is one counter throughout: run1 is the trial, even if no run2 stands beside it. */
static const NameColumn *constant_counter(const NameTable *table)
{
	const NameColumn *last = NULL;
	VEC_EACH (column, table->columns)
		last = column->is_path ? column : last;
	return last && !names_vary(last->whole) && is_counter_name(last->whole.at[0]) ? last : NULL;
}

static DimensionSet trial_dimensions(const NameTable *table, const Candidate *candidate)
{
	const Dimension *numbering = candidate->numbering;
	if (!numbering || (numbering->column->is_path && !dimension_is_fixed(numbering) && constant_counter(table)))
		return 0;
	return candidate->of[ROLE_TRIAL] | dimension_bit(table, numbering);
}

static DimensionSet used_dimensions(const NameTable *table, const Candidate *candidate)
{
	return candidate->of[ROLE_CONFIG] | candidate->of[ROLE_TARGET] | candidate->of[ROLE_MEASUREMENT] |
	       trial_dimensions(table, candidate);
}

static const char *joined(Arena *arena, const char *a, const char *separator, const char *b)
{
	return !a || !*a ? b : !*b ? a : names_join(arena, (NameList){(const char *[]){a, b}, 2}, separator);
}

/* A name stays whole where no other role has a part of it, and the rest of it adds nothing. */
static const char **column_text(const NameTable *table, const Candidate *candidate, Role role, DimensionSet own)
{
	const Dimension *first = next_dimension(table, own, 0);
	const NameColumn *column = first->column;
	if (first->part == PART_WHOLE)
		return column->whole.at;
	DimensionSet others = of_column(table, used_dimensions(table, candidate), column) & ~own;
	Partition groups = partition_of(table, role == ROLE_TRIAL ? used_dimensions(table, candidate) : own);
	if (!others && !column->stem_repeats && partition_determines(groups, column->whole.partition))
		return column->whole.at;
	if (first->part == PART_WORDS && partitions_equal(partition_of(table, own), column->stems.partition))
		return column->stems.at;
	const char **texts = ARENA_NEW(table->arena, const char *, table->entries.count);
	EACH_DIMENSION (dimension, table, own)
		for (size_t i = 0; i < table->entries.count; i++)
			texts[i] =
			    joined(table->arena, texts[i], strchr(column->whole.at[i], '_') ? "_" : "-", dimension->names.at[i]);
	return texts;
}

static const char **set_text(const NameTable *table, const Candidate *candidate, Role role, DimensionSet set)
{
	const char **texts = ARENA_NEW(table->arena, const char *, table->entries.count);
	while (set) {
		DimensionSet own = of_column(table, set, next_dimension(table, set, 0)->column);
		const char **more = column_text(table, candidate, role, own);
		for (size_t i = 0; i < table->entries.count; i++)
			texts[i] = joined(table->arena, texts[i], ":", more[i]);
		set &= ~own;
	}
	return texts;
}

static bool is_free_constant(const NameColumn *column)
{
	bool is_level = column->is_path || (text_starts(column->name, "key") && is_digit(column->name[3]));
	return is_level && !names_vary(column->whole) && *column->whole.at[0] &&
	       !word_among(span_of(column->whole.at[0]), WORDS_NAMELESS);
}

static const char *shared_word(const NameTable *table, const Candidate *candidate)
{
	const char *word = NULL;
	EACH_DIMENSION (dimension, table, used_dimensions(table, candidate))
		if (dimension->column->shared_word && dimension->column->is_path &&
		    (dimension->column->stem_repeats || (dimension->column->has_counter && dimension->part == PART_COUNTER &&
		                                         (candidate->of[ROLE_TRIAL] & dimension_bit(table, dimension)))))
			word = dimension->column->shared_word;
	return word;
}

static bool may_name_target(const NameTable *table, const Candidate *candidate, const NameColumn *column,
                            size_t free_columns)
{
	const Dimension *config = next_dimension(table, candidate->of[ROLE_CONFIG], 0);
	double leaning = name_leaning(column->whole.at[0], table->program);
	if (leaning < 0)
		return true;
	if (config && config->column->is_path)
		return column > config->column || !table->program;
	return leaning == 0 && !table->program && (free_columns > 1 || config);
}

/* A key that says so by its name, else the nearest folder that all trials share. */
const NameColumn *constant_column(const NameTable *table, const Candidate *candidate, Role role)
{
	DimensionSet own = role == ROLE_TRIAL ? trial_dimensions(table, candidate) : candidate->of[role];
	if ((own & ~qualifiers_among(table, own)) || role == ROLE_MEASUREMENT ||
	    (role == ROLE_TARGET && shared_word(table, candidate)))
		return NULL;
	VEC_EACH (column, table->columns)
		if (column->role == role && column->force && !names_vary(column->whole) && *column->whole.at[0] &&
		    !table->closed[role])
			return column;
	if (role == ROLE_TRIAL)
		return constant_counter(table);
	const NameColumn *trial = constant_column(table, candidate, ROLE_TRIAL);
	const NameColumn *target = role == ROLE_CONFIG ? constant_column(table, candidate, ROLE_TARGET) : NULL,
	                 *found = NULL;
	size_t free_columns = 0;
	VEC_EACH (column, table->columns)
		free_columns += is_free_constant(column) && column != trial;
	VEC_EACH (column, table->columns) {
		/* Below a trial's folder, a name is a file's or a wrapper's. */
		bool within_trial = found && candidate->numbering && column->is_path && column > candidate->numbering->column &&
		                    found + 1 == candidate->numbering->column;
		if (!within_trial && is_free_constant(column) && column != trial && column != target &&
		    (role == ROLE_CONFIG || may_name_target(table, candidate, column, free_columns)))
			found = column;
	}
	return found;
}

static const char *constant_label(const NameTable *table, const Candidate *candidate, Role role)
{
	const NameColumn *column = constant_column(table, candidate, role);
	const char *word = shared_word(table, candidate);
	if (column || role == ROLE_MEASUREMENT)
		return column ? column->whole.at[0] : NULL;
	return role == ROLE_TRIAL    ? "1"
	       : role == ROLE_CONFIG ? "fuzzer"
	       : word                ? word
	       : table->program      ? table->program
	                             : "target";
}

/* The dimensions that always name the role. The others join only the names that would be ambiguous without them. */
static DimensionSet leading_dimensions(const NameTable *table, const Candidate *candidate, Role role, DimensionSet set)
{
	DimensionSet defining = 0;
	EACH_DIMENSION (dimension, table, set)
		defining |= dimension->force == FORCE_DEFINES ? dimension_bit(table, dimension) : 0;
	if (defining || role != ROLE_TRIAL)
		return defining ? defining : set & ~qualifiers_among(table, set);
	return set ? of_column(table, set, candidate->numbering->column) : 0;
}

/* For each entry, whether its leading name also stands for entries that the further dimensions tell from it. */
static bool *ambiguous_entries(const NameTable *table, const Candidate *candidate, Role role, DimensionSet leading,
                               DimensionSet further)
{
	DimensionSet context = role == ROLE_TARGET   ? 0
	                       : role == ROLE_CONFIG ? candidate->of[ROLE_TARGET]
	                                             : candidate->of[ROLE_CONFIG] | candidate->of[ROLE_TARGET];
	Partition within = partition_of(table, leading | context), fine = partition_of(table, further);
	Partition named = role == ROLE_TRIAL ? within : partition_of(table, leading);
	uint32_t *first = ARENA_NEW(table->arena, uint32_t, within.groups);
	bool *by_name = ARENA_NEW(table->arena, bool, named.groups),
	     *ambiguous = ARENA_NEW(table->arena, bool, within.items);
	for (size_t i = 0; i < within.items; i++) {
		uint32_t *seen = &first[within.group[i]];
		*seen = *seen ? *seen : fine.group[i] + 1;
		by_name[named.group[i]] |= *seen != fine.group[i] + 1;
	}
	/* Replicates that are numbered within each seed keep their bare numbers under the first. */
	bool spares_first = role == ROLE_TRIAL && next_dimension(table, further, 0)->column->is_seed;
	for (size_t i = 0; i < within.items; i++)
		ambiguous[i] = by_name[named.group[i]] && !(spares_first && first[within.group[i]] == fine.group[i] + 1);
	return ambiguous;
}

static DimensionSet factor_dimensions(const NameTable *table)
{
	DimensionSet factors = 0;
	VEC_EACH (dimension, table->dimensions)
		factors |= dimension->factor ? dimension_bit(table, dimension) : 0;
	return factors;
}

static void label_role(const NameTable *table, const Candidate *candidate, Role role, Labels *labels)
{
	DimensionSet set = role == ROLE_TRIAL ? trial_dimensions(table, candidate) : candidate->of[role];
	DimensionSet factors = set & factor_dimensions(table);
	set &= ~factors;
	DimensionSet leading = leading_dimensions(table, candidate, role, set), further = set & ~leading;
	/* Namesakes in different folders are told apart later, when copies are known. */
	EACH_DIMENSION (dimension, table, role == ROLE_TRIAL ? set : 0)
		if (dimension->column->is_path && !(dimension->column->is_file && table->files_divide_rows))
			further &= ~dimension_bit(table, dimension);
	const char **texts = set_text(table, candidate, role, leading),
	           **more = further ? set_text(table, candidate, role, further) : NULL;
	if (role == ROLE_CONFIG && further && further == qualifiers_among(table, further))
		more = experiment_families(table->arena, (Names){more, partition_of(table, further)},
		                           partition_of(table, leading | candidate->of[ROLE_TARGET]));
	const char *constant = factors ? "" : constant_label(table, candidate, role);
	const bool *ambiguous = further ? ambiguous_entries(table, candidate, role, leading, further) : NULL;
	bool in_front = role == ROLE_TRIAL || (role == ROLE_TARGET && leading && further < leading);
	for (size_t i = 0; i < table->entries.count; i++) {
		const char *name = texts[i] && *texts[i] ? texts[i] : constant;
		if (ambiguous && ambiguous[i] && name)
			name = in_front ? joined(table->arena, more[i], ":", name) : joined(table->arena, name, ":", more[i]);
		labels[i].name[role] = name;
	}
}

/* A config whose name already tells its levels keeps it. If all do, they are variants of one thing. */
static void add_variants(const NameTable *table, DimensionSet factors, Labels *labels)
{
	Arena *arena = table->arena;
	size_t count = table->entries.count;
	const char **names = ARENA_NEW(arena, const char *, count);
	for (size_t i = 0; i < count; i++)
		names[i] = labels[i].name[ROLE_CONFIG];
	Partition families = partition_by_name(arena, names, count),
	          configs = partition_refine(arena, families, partition_of(table, factors));
	size_t *members = ARENA_NEW(arena, size_t, families.groups);
	Variant *variants = ARENA_NEW(arena, Variant, configs.groups);
	const char **config_names = ARENA_NEW(arena, const char *, configs.groups);
	for (size_t i = 0; i < count; i++) {
		Variant *variant = &variants[configs.group[i]];
		if (variant->family)
			continue;
		variant->family = configs.groups == families.groups ? "" : names[i];
		members[families.group[i]]++;
		EACH_DIMENSION (dimension, table, factors)
			if (*dimension->names.at[i])
				VEC_PUSH(arena, variant->levels, (Fact){dimension->factor, dimension->names.at[i]});
	}
	for (size_t i = 0; i < count; i++) {
		const Variant *variant = &variants[configs.group[i]];
		const char **name = &config_names[configs.group[i]];
		if (!*name)
			*name = members[families.group[i]] == 1 && *names[i] ? names[i] : variant_name(arena, *variant);
		labels[i].name[ROLE_CONFIG] = *name;
		labels[i].variant = variant->levels.count ? variant : NULL;
	}
}

Labels *candidate_labels(const NameTable *table, const Candidate *candidate)
{
	Labels *labels = ARENA_NEW(table->arena, Labels, table->entries.count);
	for (Role role = 0; role < NAME_ROLES; role++)
		label_role(table, candidate, role, labels);
	if (factor_dimensions(table))
		add_variants(table, factor_dimensions(table), labels);
	VEC_EACH (column, table->columns)
		if (column->is_seed && !of_column(table, candidate->of[ROLE_CONFIG] | candidate->of[ROLE_TARGET], column))
			for (size_t i = 0; i < table->entries.count; i++)
				labels[i].seed = *column->whole.at[i] ? column->whole.at[i] : NULL;
	return labels;
}
