#include "importers/guess/mapping.h"

#include "core/base/shell.h"
#include "importers/guess/selector.h"
#include "importers/reading/pattern.h"

static void note_doubt(Reading *reading, const Mapping *mappings, size_t count)
{
	Arena *arena = reading->arena;
	notice_add(arena, &reading->notices, SEVERITY_NOTE, "the layout is a guess, %s: %s; %s",
	           mapping_words(arena, mappings), mapping_counts(arena, mappings), mappings->example);
	EACH (mapping, mappings, count)
		if (mapping->is_rival)
			notice_add(arena, &reading->notices, SEVERITY_NOTE, "nearly as likely, %s %s %s",
			           mapping_words(arena, mapping), mapping->swaps ? "swaps config and target:" : "gives",
			           mapping_counts(arena, mapping));
}

static const char *values_in_words(Arena *arena, const Dimension *dimension)
{
	NameList values = {0};
	for (size_t i = 0, seen = 0; i < dimension->names.partition.items; i++)
		if (dimension->names.partition.group[i] == seen && ++seen && *dimension->names.at[i])
			VEC_PUSH(arena, values, dimension->names.at[i]);
	return names_in_words(arena, values, 4);
}

/* Namesakes in different folders get their note when they are named apart. */
static void note_factors(Reading *reading, const Solution *solution, const Labels *labels)
{
	Arena *arena = reading->arena;
	const NameTable *table = &solution->table;
	const Candidate *best = solution->candidates.at;
	Map ids = {0};
	bool pools = best->of[ROLE_TRIAL] & (best->of[ROLE_TRIAL] - 1), namesakes = false;
	for (size_t i = 0; pools && i < table->entries.count && !namesakes; i++)
		namesakes = !map_add(&ids, arena_printf(arena, "%s/%s/%s", labels[i].name[ROLE_CONFIG],
		                                        labels[i].name[ROLE_TARGET], labels[i].name[ROLE_TRIAL]));
	map_free(&ids);
	EACH_DIMENSION (dimension, table, pools ? best->of[ROLE_TRIAL] : 0)
		if (dimension != best->numbering && !dimension->column->is_seed && !dimension_is_fixed(dimension) &&
		    !(namesakes && dimension->column->is_path))
			notice_add(arena, &reading->notices, SEVERITY_NOTE,
			           "the trials of %s are pooled within each config and target", values_in_words(arena, dimension));
	EACH_DIMENSION (dimension, table, best->of[ROLE_CONFIG])
		if (dimension->force == FORCE_QUALIFIES && names_vary(dimension->names))
			notice_add(arena, &reading->notices, SEVERITY_NOTE,
			           "the trials come from the %ss %s; a config that ran a target in several has each in its name, "
			           "and --where %s=NAME chooses",
			           dimension->name, values_in_words(arena, dimension), shell_word(arena, dimension->name));
	EACH_DIMENSION (dimension, table, best->of[ROLE_MEASUREMENT])
		notice_add(arena, &reading->notices, SEVERITY_NOTE,
		           "the same trials are measured in several ways, among them %s; --measurement picks one",
		           values_in_words(arena, dimension));
}

/* Tables that each hold several trials of one config and target may well be of two experiments. */
static void note_pooled_tables(Reading *reading, NamedSeriesList entries, const Labels *labels)
{
	Arena scratch = {0};
	Map first_tables = {0}, seen = {0};
	for (size_t i = 0; i < entries.count && entries.at[i]->is_table && entries.at[i]->keys.count; i++) {
		const char *const *name = labels[i].name, *table = entries.at[i]->home;
		const char *cell = arena_printf(&scratch, "%s on %s", name[ROLE_CONFIG], name[ROLE_TARGET]);
		const char *id = arena_printf(&scratch, "%s\n%s", cell, name[ROLE_TRIAL]);
		if (!map_add(&seen, id) || map_add(&seen, arena_printf(&scratch, "%s\t%s", cell, table)))
			continue;
		const NamedSeries *const *first = map_get(&first_tables, cell);
		if (first && !text_equal((*first)->home, table)) {
			notice_add(reading->arena, &reading->notices, SEVERITY_NOTE,
			           "%s has trials in both %s and %s, and they are pooled; name one as the source to read it alone",
			           cell, (*first)->home, table);
			break;
		}
		map_put(&first_tables, cell, &entries.at[i]);
	}
	map_free(&first_tables);
	map_free(&seen);
	arena_free(&scratch);
}

/* What --layout has fixed stands in every reading, and can be turned around as a whole. */
static void add_given_layout(Reading *reading, const char *layout)
{
	Arena *arena = reading->arena;
	VEC_EACH (mapping, reading->mappings)
		VEC_PUSH(arena, mapping->options, (SettingEntry){SETTING_LAYOUT, NULL, arena_string(arena, layout)});
	if (reading->mappings.count != 1)
		return;
	Mapping first = reading->mappings.at[0];
	Mapping swapped = {.example = "",
	                   .reasons = "",
	                   .configs = first.targets,
	                   .targets = first.configs,
	                   .trials = first.trials,
	                   .score = NAN,
	                   .swaps = true};
	VEC_PUSH(arena, swapped.options, (SettingEntry){SETTING_LAYOUT, NULL, layout_swapped(arena, layout)});
	VEC_PUSH(arena, reading->mappings, swapped);
}

static MappingList describe_all(const Solution *solution, const Labels *labels)
{
	MappingList mappings = {0};
	VEC_EACH (candidate, solution->candidates)
		VEC_PUSH(solution->table.arena, mappings,
		         describe_candidate(solution, candidate,
		                            mappings.count ? candidate_labels(&solution->table, candidate) : labels));
	return mappings;
}

/* The reading keeps the mappings of a group that is in doubt, else of the largest that leaves a choice. */
static void report(Reading *reading, MappingList mappings)
{
	bool doubtful = false;
	VEC_EACH (mapping, mappings)
		doubtful |= mapping->is_rival;
	if (doubtful)
		note_doubt(reading, mappings.at, mappings.count);
	const Mapping *kept = reading->mappings.at;
	if (!kept || (!reading->doubtful && (doubtful || (mappings.at->options.count &&
	                                                  (!kept->options.count || mappings.at->trials > kept->trials)))))
		reading->mappings = mappings;
	reading->doubtful |= doubtful;
}

static void add_item(Reading *reading, ReadingItem item, Names names)
{
	VEC_EACH (earlier, reading->items) {
		if (earlier->kind == ITEM_COLUMN && item.kind == ITEM_KEY && earlier->role != ROLE_IGNORED &&
		    text_equal(earlier->name, item.name)) {
			if ((earlier->role != ROLE_SEED && earlier->role != ROLE_MACHINE) || item.role < ROLE_TRIAL)
				earlier->role = item.role;
			earlier->why = item.why ? item.why : earlier->why;
			return;
		}
		if (earlier->kind == item.kind && (earlier->role == item.role || earlier->role == ROLE_IGNORED) &&
		    text_equal(earlier->name, item.name))
			return;
	}
	for (size_t i = 0; i < names.partition.items && item_add_sample(reading->arena, &item, span_of(names.at[i]));)
		i++;
	if (item.samples.count)
		VEC_PUSH(reading->arena, reading->items, item);
}

/* An item for each level and key, or for each of its parts. */
static void list_roles(Reading *reading, const Solution *solution)
{
	const NameTable *table = &solution->table;
	const Candidate *best = solution->candidates.at;
	VEC_EACH (column, table->columns) {
		ReadingItem item = {column->is_path ? ITEM_LEVEL : ITEM_KEY, column->name, ROLE_NONE, .count = 1};
		bool is_split = false;
		for (Role role = 0; role < ID_ROLES; role++)
			item.role = constant_column(table, best, role) == column ? role : item.role;
		VEC_EACH (dimension, table->dimensions) {
			if (dimension->column != column)
				continue;
			Role role = dimension->factor ? ROLE_FACTOR : candidate_role(table, best, dimension);
			is_split |= dimension->part != PART_WHOLE;
			if (dimension->part == PART_WHOLE)
				item.role = role;
			else
				add_item(reading, (ReadingItem){item.kind, dimension->name, role, .count = 1}, dimension->names);
		}
		VEC_EACH (dimension, table->ignored)
			if (dimension->column == column)
				add_item(reading,
				         (ReadingItem){item.kind, dimension->name, ROLE_IGNORED, "--column says so", .count = 1},
				         dimension->names);
		item.why = is_split ? "its parts have the roles" : item.why;
		if (!is_split || !column->is_path)
			add_item(reading, item, column->whole);
	}
}

static void offer_mappings(Reading *reading, const Mapping *mappings, size_t count, size_t most_configs)
{
	EACH (mapping, mappings, count)
		if (mapping->options.count && mapping->configs <= most_configs)
			remedies_add(reading->arena, &reading->remedies,
			             (Remedy){mapping->options, arena_printf(reading->arena, "reads it with %zu config%s",
			                                                     mapping->configs, plural(mapping->configs))});
}

static void offer_whole_names(Reading *reading, const Solution *solution)
{
	NameList names = {0};
	EACH_DIMENSION (dimension, &solution->table, solution->candidates.at->of[ROLE_CONFIG])
		if (!names.count || VEC_LAST(names) != dimension->column->name)
			VEC_PUSH(reading->arena, names, dimension->column->name);
	Remedy remedy = {.effect = "takes each of those names for a config"};
	options_add_column(reading->arena, &remedy.options, ROLE_CONFIG, names_join(reading->arena, names, "+"));
	reading->remedies.count = MIN(reading->remedies.count, MOST_REMEDIES - 1);
	remedies_add(reading->arena, &reading->remedies, remedy);
}

/* False for a reading that nobody is likely to mean, or that overrules a label. */
static bool is_plausible(Reading *reading, const Solution *solution, MappingList mappings, Error *error)
{
	enum { MOST_SINGLE_CONFIGS = 99 };
	const NameTable *table = &solution->table;
	const Candidate *best = solution->candidates.at;
	bool is_stated = table->closed[ROLE_CONFIG] || !table->entries.at[0]->may_be_misread;
	EACH_DIMENSION (dimension, table, best->of[ROLE_CONFIG])
		is_stated |= is_layout_key(dimension->name) || dimension->factor;
	if (is_stated)
		return true;
	if (mappings.at->configs > MOST_SINGLE_CONFIGS && solution->cells * 10 >= mappings.at->trials * 7) {
		offer_mappings(reading, mappings.at, mappings.count, MOST_SINGLE_CONFIGS);
		offer_whole_names(reading, solution);
		return error_set(error, "the likeliest reading has %s, so most configs would have a single trial; %s",
		                 mapping_counts(reading->arena, mappings.at), mappings.at->example);
	}
	EACH_DIMENSION (dimension, table, best->of[ROLE_TRIAL])
		if (dimension->column->belies_header && dimension->column->role == ROLE_CONFIG &&
		    dimension->part == PART_COUNTER) {
			offer_mappings(reading, mappings.at, 1, SIZE_MAX);
			offer_whole_names(reading, solution);
			return error_set(error, "the column %s names configs, but the numbers in names such as %s may count trials",
			                 dimension->column->name, dimension->column->whole.at[0]);
		}
	return true;
}

bool map_groups(Reading *reading, SeriesGroups groups, const Settings *settings, unsigned *used_columns, Error *error)
{
	Arena *arena = reading->arena;
	VEC_EACH (group, groups) {
		if (!(*group)->entries.count)
			continue;
		const Solution *solution = solve(arena, (*group)->entries, settings);
		const Labels *labels = candidate_labels(&solution->table, solution->candidates.at);
		MappingList mappings = describe_all(solution, labels);
		if (!mappings.at || !is_plausible(reading, solution, mappings, error))
			return false;
		VEC_EACH (find, (*group)->finds)
			find->labels = &labels[find->entry];
		report(reading, mappings);
		list_roles(reading, solution);
		note_factors(reading, solution, labels);
		if ((*group)->entries.at[0]->home != VEC_LAST((*group)->entries)->home)
			note_pooled_tables(reading, (*group)->entries, labels);
		if (solution->table.lacks_names)
			notice_add(arena, &reading->notices, SEVERITY_NOTE,
			           "the paths and keys are past the limit of %d keys, or of %d parts that vary, so some were given "
			           "no role; --layout and --column name those that count",
			           MOST_KEY_COLUMNS, MOST_DIMENSIONS);
		*used_columns |= solution->table.matched;
		reading->rests_on_names |= solution->rests_on_names;
	}
	reading->rests_on_names |= reading->doubtful;
	const char *layout = settings_given(settings, SETTING_LAYOUT, NULL);
	if (layout)
		add_given_layout(reading, layout);
	return true;
}
