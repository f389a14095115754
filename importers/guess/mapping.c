#include "importers/guess/mapping.h"

#include "core/base/shell.h"
#include "importers/guess/selector.h"
#include "importers/reading/pattern.h"

static void note_doubt(Campaign *campaign, const Mapping *mappings, size_t count)
{
	Arena *arena = &campaign->arena;
	notice_add(arena, &campaign->notices, SEVERITY_NOTE, "the layout is a guess, %s: %s; %s",
	           mapping_words(arena, mappings), mapping_counts(arena, mappings), mappings->example);
	EACH (mapping, mappings, count)
		if (mapping->is_rival)
			notice_add(arena, &campaign->notices, SEVERITY_NOTE, "nearly as likely, %s %s %s",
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
static void note_factors(Campaign *campaign, const Solution *solution, const Labels *labels)
{
	Arena *arena = &campaign->arena;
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
			notice_add(arena, &campaign->notices, SEVERITY_NOTE,
			           "the trials of %s are pooled within each config and target", values_in_words(arena, dimension));
	EACH_DIMENSION (dimension, table, best->of[ROLE_CONFIG])
		if (dimension->force == FORCE_QUALIFIES && names_vary(dimension->names))
			notice_add(arena, &campaign->notices, SEVERITY_NOTE,
			           "the trials come from the %ss %s; a config that ran a target in several has each in its name, "
			           "and --where %s=NAME chooses",
			           dimension->name, values_in_words(arena, dimension), shell_word(arena, dimension->name));
	EACH_DIMENSION (dimension, table, best->of[ROLE_TRIAL])
		if (dimension->column->belies_header && dimension->column->role == ROLE_CONFIG &&
		    dimension->part == PART_COUNTER)
			notice_add(arena, &campaign->notices, SEVERITY_NOTE,
			           "the numbers in names such as %s are taken for trials; --column %s keeps the names whole",
			           dimension->column->whole.at[0],
			           shell_word(arena, arena_printf(arena, "config=%s", dimension->column->name)));
	EACH_DIMENSION (dimension, table, best->of[ROLE_MEASUREMENT])
		notice_add(arena, &campaign->notices, SEVERITY_NOTE,
		           "the same trials are measured in several ways, among them %s; --measurement picks one",
		           values_in_words(arena, dimension));
}

/* Tables that each hold several trials of one config and target may well be of two experiments. */
static void note_pooled_tables(Campaign *campaign, NamedSeriesList entries, const Labels *labels)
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
			notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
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
static void add_given_layout(Campaign *campaign, const char *layout)
{
	Arena *arena = &campaign->arena;
	VEC_EACH (mapping, campaign->mappings)
		VEC_PUSH(arena, mapping->options, (SettingEntry){SETTING_LAYOUT, NULL, arena_string(arena, layout)});
	if (campaign->mappings.count != 1)
		return;
	Mapping first = campaign->mappings.at[0];
	Mapping swapped = {.example = "",
	                   .reasons = "",
	                   .configs = first.targets,
	                   .targets = first.configs,
	                   .trials = first.trials,
	                   .score = NAN,
	                   .swaps = true};
	VEC_PUSH(arena, swapped.options, (SettingEntry){SETTING_LAYOUT, NULL, layout_swapped(arena, layout)});
	VEC_PUSH(arena, campaign->mappings, swapped);
}

/* The campaign keeps the readings of a group that is in doubt, else of the largest that leaves a choice. */
static void report(Campaign *campaign, const Solution *solution, const Labels *labels)
{
	Arena *arena = &campaign->arena;
	VEC(Mapping) mappings = {0};
	VEC_EACH (candidate, solution->candidates)
		VEC_PUSH(arena, mappings,
		         describe_candidate(solution, candidate,
		                            mappings.count ? candidate_labels(&solution->table, candidate) : labels));
	if (!mappings.at)
		return;
	bool doubtful = false;
	VEC_EACH (mapping, mappings)
		doubtful |= mapping->is_rival;
	if (doubtful)
		note_doubt(campaign, mappings.at, mappings.count);
	const Mapping *kept = campaign->mappings.at;
	if (!kept ||
	    (!campaign->doubtful &&
	     (doubtful || (mappings.at->options.count && (!kept->options.count || mappings.at->trials > kept->trials))))) {
		campaign->mappings.at = mappings.at;
		campaign->mappings.count = campaign->mappings.capacity = mappings.count;
	}
	campaign->doubtful |= doubtful;
}

static bool check_columns(Campaign *campaign, const Settings *settings, unsigned used_columns, NameList names,
                          Error *error)
{
	for (Role role = 0; role < ROLE_COUNT; role++) {
		const char *option = role_name(role),
		           *choice = option ? settings_given(settings, SETTING_COLUMN, option) : NULL;
		if (!choice || used_columns >> role & 1)
			continue;
		names_sort(&names);
		if (role <= ROLE_TRIAL && names.count)
			return error_set(error, "--column: there is no column or key '%s'; choose from %s", choice,
			                 names_in_words(&campaign->arena, names, 20));
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
		           "--column %s=%s has no effect: no file that was read has such a column", option, choice);
	}
	return true;
}

bool map_groups(Campaign *campaign, SeriesGroups groups, const Settings *settings, unsigned used_columns, Error *error)
{
	Arena *arena = &campaign->arena;
	NameList names = {0};
	VEC_EACH (group, groups) {
		if (!(*group)->entries.count)
			continue;
		const Solution *solution = solve(arena, (*group)->entries, settings);
		const Labels *labels = candidate_labels(&solution->table, solution->candidates.at);
		VEC_EACH (find, (*group)->finds)
			find->labels = &labels[find->entry];
		report(campaign, solution, labels);
		note_factors(campaign, solution, labels);
		if ((*group)->entries.at[0]->home != VEC_LAST((*group)->entries)->home)
			note_pooled_tables(campaign, (*group)->entries, labels);
		if (solution->table.lacks_names)
			notice_add(arena, &campaign->notices, SEVERITY_NOTE,
			           "the paths and keys are past the limit of %d keys, or of %d parts that vary, so some were given "
			           "no role; --layout and --column name those that count",
			           MOST_KEY_COLUMNS, MOST_DIMENSIONS);
		for (Role role = 0; role < NAME_ROLES; role++)
			used_columns |= (unsigned)solution->table.matched[role] << role;
		VEC_EACH (column, solution->table.columns)
			if (!column->is_path && !is_layout_key(column->name))
				VEC_PUSH(arena, names, column->name);
	}
	const char *layout = settings_given(settings, SETTING_LAYOUT, NULL);
	if (layout)
		add_given_layout(campaign, layout);
	const Mapping *used = campaign->mappings.at;
	bool by_layout = used && used->options.count == 1 && used->options.at->id == SETTING_LAYOUT;
	campaign->layout = by_layout ? used->options.at->value : used ? mapping_words(arena, used) : "";
	return !groups.count || check_columns(campaign, settings, used_columns, names, error);
}
