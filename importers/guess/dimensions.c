#include "importers/guess/dimensions.h"

#include "core/base/map.h"
#include "importers/format/format.h"
#include "importers/grid/sheet.h"
#include "importers/guess/align.h"
#include "importers/guess/evidence.h"
#include "importers/guess/meaning.h"
#include "importers/guess/name_traits.h"
#include "importers/guess/names.h"
#include "importers/reading/pattern.h"
#include "importers/reading/table_reading.h"

static const char *common_program(NamedSeriesList entries)
{
	const char *common = NULL;
	VEC_EACH (entry, entries) {
		const char *program = (*entry)->evidence.program;
		if (common && program && !text_equal(common, program))
			return NULL;
		common = common ? common : program;
	}
	return common;
}

static size_t count_builds(NamedSeriesList entries)
{
	const char *shortest = NULL;
	VEC_EACH (entry, entries) {
		const char *program = (*entry)->evidence.program;
		if (program && (!shortest || strlen(program) < strlen(shortest)))
			shortest = program;
	}
	Map programs = {0};
	size_t named = 0, going_on = 0;
	VEC_EACH (entry, entries) {
		const char *program = (*entry)->evidence.program;
		named += program != NULL;
		if (program && shortest && text_starts(program, shortest) && strchr("-_.", program[strlen(shortest)])) {
			map_add(&programs, program);
			going_on++;
		}
	}
	size_t count = programs.count;
	map_free(&programs);
	return 6 * going_on >= 5 * named && count > 1 ? count : 0;
}

static void add_path_columns(NameTable *table)
{
	PathLevelList levels = align_paths(table->arena, table->entries);
	VEC_EACH (level, levels) {
		Names names = names_of(table->arena, level->names, table->entries.count);
		const char *name = level->is_file && level == &VEC_LAST(levels)
		                       ? "file"
		                       : arena_printf(table->arena, "path:%zu", (size_t)(level - levels.at) + 1);
		VEC_PUSH(table->arena, table->columns,
		         (NameColumn){name, names, names, .role = ROLE_NONE, .is_path = true, .is_outer = level->is_outer,
		                      .is_file = level->is_file});
	}
}

/* Files may call the key that defines a role by different names. */
static bool is_column_of(const NameColumn *column, const Key *key)
{
	if (column->is_path || (key->force == FORCE_DEFINES) != (column->force == FORCE_DEFINES))
		return false;
	return key->force == FORCE_DEFINES ? column->role == key->role
	                                   : column->name == key->name || !strcasecmp(column->name, key->name);
}

static void add_key_columns(NameTable *table)
{
	size_t count = table->entries.count, first = table->columns.count;
	for (size_t i = 0; i < count; i++)
		EACH (key, table->entries.at[i]->keys.at, table->entries.at[i]->keys.count) {
			size_t place = first;
			while (place < table->columns.count && !is_column_of(&table->columns.at[place], key))
				place++;
			if (place == first + MOST_KEY_COLUMNS) {
				table->lacks_names = true;
				continue;
			}
			if (place == table->columns.count)
				VEC_PUSH(table->arena, table->columns,
				         (NameColumn){key->name,
				                      {ARENA_NEW(table->arena, const char *, count)},
				                      .role = key->role,
				                      .force = key->force,
				                      .is_seed = key->is_seed});
			table->columns.at[place].whole.at[i] = key->value;
		}
	for (size_t i = first; i < table->columns.count; i++) {
		NameColumn *column = &table->columns.at[i];
		EACH (name, column->whole.at, count)
			*name = *name ? *name : "";
		column->stems = column->whole = names_of(table->arena, column->whole.at, count);
	}
}

/* The factor that --column or --layout makes of the name, or NULL. */
static const char *chosen_factor(NameTable *table, const Settings *settings, const char *name)
{
	static const char in_layout[] = "{" FACTOR_PREFIX;
	if (text_starts(name, in_layout) && text_ends(name, "}"))
		return arena_span(table->arena, name + strlen(in_layout), strlen(name) - sizeof in_layout);
	NameList header = {&name, 1}, factors = stated_columns(table->arena, settings, ROLE_FACTOR, header);
	VEC_EACH (one, factors)
		if (column_named(header, *one) == 0) {
			table->matched |= 1U << ROLE_FACTOR;
			return name;
		}
	return NULL;
}

/* The role that --column gives the name, or ROLE_NONE. Several names are joined by +, and among them the role's own
 * name stands for the column that has it by its header. */
static Role chosen_role(NameTable *table, const Settings *settings, const NameColumn *column, const char *name)
{
	if (chosen_factor(table, settings, name))
		return ROLE_CONFIG;
	for (Role role = 0; role < NAME_ROLES; role++) {
		const char *choice = settings_given(settings, SETTING_COLUMN, role_name(role));
		NameList wanted = names_split(table->arena, choice ? choice : "", '+');
		if (column->force >= FORCE_NAME && column->force != FORCE_QUALIFIES && column->role == role &&
		    wanted.count > 1 && names_find(wanted, role_name(role)) >= 0)
			VEC_PUSH(table->arena, wanted, name);
		if (choice)
			VEC_PUSH(table->arena, wanted, choice);
		VEC_EACH (one, wanted)
			if (column_named((NameList){&name, 1}, *one) == 0 && !text_equal(*one, "-")) {
				table->matched |= 1U << role;
				return role;
			}
	}
	return ROLE_NONE;
}

static bool is_ignored(NameTable *table, const Settings *settings, const char *name)
{
	NameList header = {&name, 1}, ignored = stated_columns(table->arena, settings, ROLE_IGNORED, header);
	VEC_EACH (one, ignored)
		if (column_named(header, *one) == 0)
			return table->matched |= 1U << ROLE_IGNORED;
	return false;
}

static void add_dimension(NameTable *table, const Settings *settings, Dimension dimension)
{

	Role chosen = chosen_role(table, settings, dimension.column, dimension.name);
	dimension.role = chosen != ROLE_NONE                                                      ? chosen
	                 : dimension.part == PART_COUNTER && dimension.column->role != ROLE_TRIAL ? ROLE_NONE
	                                                                                          : dimension.column->role;
	dimension.force = chosen != ROLE_NONE           ? FORCE_DEFINES
	                  : dimension.role == ROLE_NONE ? FORCE_NONE
	                                                : dimension.column->force;
	dimension.factor = chosen_factor(table, settings, dimension.name);
	if (!dimension_is_fixed(&dimension))
		dimension.names = without_case(table->arena, dimension.names);
	if (is_ignored(table, settings, dimension.name))
		VEC_PUSH(table->arena, table->ignored, dimension);
	else if (names_vary(dimension.names) || dimension_is_fixed(&dimension))
		VEC_PUSH(table->arena, table->dimensions, dimension);
}

/* What a column's names may repeat: the folders above it within the source, and the keys that its format defines. */
static NamesList context_of(const NameTable *table, const NameColumn *column)
{
	NamesList context = {0};
	VEC_EACH (other, table->columns)
		if (other->is_path ? other < column && !other->is_outer
		                   : other->force == FORCE_DEFINES && other->role != ROLE_TRIAL)
			VEC_PUSH(table->arena, context, other->whole);
	return context;
}

/* Files may repeat only the telling part of a folder's name, or a source's: afl_data/afl_png. That is cut out where
 * what remains recurs under several of them. */
static Names without_folder_stems(const NameTable *table, const NameColumn *column, Names names)
{
	VEC_EACH (folder, table->columns) {
		if (!column->is_path || folder >= column || !names_vary(folder->whole))
			continue;
		const char *unused = NULL;
		Names stems[] = {folder->whole, without_shared_words(table->arena, folder->whole, NULL, &unused)};
		Names rest = without_repeats(table->arena, names, (NamesList){stems, COUNT_OF(stems)});
		if (names_vary(rest) && rest.partition.groups < names.partition.groups)
			names = rest;
	}
	return names;
}

static void split_column(NameTable *table, const Settings *settings, NameColumn *column)
{
	Arena *arena = table->arena;
	Names stems = column->whole, counters;
	column->has_counter = split_off_counters(arena, column->whole, &stems, &counters);
	stems = column->has_counter ? stems : column->whole;
	Names cleaned = without_repeats(arena, stems, context_of(table, column));
	if (names_vary(cleaned))
		cleaned = without_folder_stems(table, column, cleaned);
	column->stem_repeats = column->has_counter && !names_vary(cleaned);
	if (column->stem_repeats && *cleaned.at[0] && !word_among(span_of(cleaned.at[0]), WORDS_GENERIC))
		column->shared_word = cleaned.at[0];
	if (column->has_counter || (names_vary(cleaned) && cleaned.partition.groups < stems.partition.groups))
		stems = cleaned;
	NamesList parts = names_vary(stems) ? split_words(arena, stems) : (NamesList){0};
	if (parts.count == 1 && stems.at == column->whole.at) {
		add_dimension(table, settings, (Dimension){column, column->name, stems, PART_WHOLE});
		return;
	}
	column->stems = parts.count ? without_shared_words(arena, stems, table->program, &column->shared_word) : stems;
	size_t number = 0;
	VEC_EACH (part, parts) {
		const char *unused = NULL;
		Names names = parts.count == 1 ? column->stems : without_shared_words(arena, *part, table->program, &unused);
		add_dimension(table, settings,
		              (Dimension){column, arena_printf(arena, "%s.%zu", column->name, ++number), names, PART_WORDS});
	}
	if (column->has_counter)
		add_dimension(
		    table, settings,
		    (Dimension){column, arena_printf(arena, "%s.%zu", column->name, ++number), counters, PART_COUNTER});
}

/* Once --column has given a role to some names, the format's own claim to it counts for nothing. */
static void close_roles(NameTable *table, const Settings *settings)
{
	for (Role role = 0; role < NAME_ROLES; role++) {
		table->matched |= (unsigned)text_equal(chosen_column(settings, role), "-") << role;
		table->closed[role] = table->matched >> role & 1;
	}
	VEC_EACH (dimension, table->dimensions)
		if (dimension->role != ROLE_NONE && table->closed[dimension->role] && !is_layout_key(dimension->name) &&
		    chosen_role(table, settings, dimension->column, dimension->name) != dimension->role) {
			dimension->role = ROLE_NONE;
			dimension->force = FORCE_NONE;
		}
}

/* Of two dimensions that divide the entries alike, the one whose names are used. */
static int standing(const Dimension *dimension)
{
	const NameColumn *column = dimension->column;
	if (dimension_is_fixed(dimension) || dimension->force == FORCE_NAME)
		return dimension_is_fixed(dimension) ? 5 : 4;
	if (dimension->part == PART_WHOLE && !column->is_outer)
		return column->is_path ? 3 : 2;
	return column->is_path && !column->is_outer;
}

/* Two whole levels with unlike names may be a config and a target that occur only together, so they stay two. */
static bool are_one(const Dimension *kept, const Dimension *other)
{
	if (kept == other || dimension_is_fixed(other) || other->column->is_seed ||
	    !partitions_equal(kept->names.partition, other->names.partition))
		return false;
	if (standing(kept) < standing(other) ||
	    (standing(kept) == standing(other) && kept < other && kept->empty_share >= other->empty_share))
		return false;
	const char *a = kept->names.at[0], *b = other->names.at[0];
	return dimension_is_fixed(kept) || standing(other) < 2 || strcasestr(a, b) || strcasestr(b, a) ||
	       other->empty_share > 0;
}

static void merge_twins(NameTable *table)
{
	bool *merged = ARENA_NEW(table->arena, bool, table->dimensions.count);
	VEC_EACH (other, table->dimensions)
		VEC_EACH (kept, table->dimensions) {
			if (!are_one(kept, other) || (kept->empty_share > other->empty_share && !dimension_is_fixed(kept)) ||
			    merged[kept - table->dimensions.at])
				continue;
			merged[other - table->dimensions.at] = true;
			kept->config_like =
			    fabs(other->config_like) > fabs(kept->config_like) ? other->config_like : kept->config_like;
			if (other->force > kept->force) {
				kept->force = other->force;
				kept->role = other->role;
			}
		}
	size_t count = 0, fixed = 0;
	VEC_EACH (dimension, table->dimensions)
		fixed += dimension_is_fixed(dimension);
	for (size_t i = 0; i < table->dimensions.count; i++) {
		bool is_fixed = dimension_is_fixed(&table->dimensions.at[i]);
		fixed -= is_fixed;
		if (!merged[i] && count + (is_fixed ? 0 : fixed) < MOST_DIMENSIONS)
			table->dimensions.at[count++] = table->dimensions.at[i];
		else if (!merged[i])
			table->lacks_names = true;
	}
	table->dimensions.count = count;
}

/* A key that only repeats a folder's name would be split into parts of its own, beside that folder's. */
static bool repeats_a_path(const NameTable *table, const NameColumn *key)
{
	VEC_EACH (column, table->columns)
		if (!key->is_path && column->is_path && !column->is_outer &&
		    partitions_equal(column->whole.partition, key->whole.partition))
			return true;
	return false;
}

/* Rows that only their order numbers have no id to disagree about, unless the files are versions of one table. */
static bool files_divide_rows(const NameTable *table)
{
	Partition cells = partition_whole(table->arena, table->entries.count), files = cells;
	bool numbered_by_order = false;
	VEC_EACH (column, table->columns) {
		numbered_by_order |= column->role == ROLE_TRIAL && text_equal(column->name, ROW_KEY);
		if (column->is_file)
			files = column->whole.partition;
		if (column->force >= FORCE_NAME && column->role <= ROLE_TARGET)
			cells = partition_refine(table->arena, cells, column->whole.partition);
	}
	return numbered_by_order && 4 * partition_refine(table->arena, cells, files).groups <= 5 * cells.groups;
}

/* A table's column of runs may hold whole names, as afl_png_1, and its column of configs may number the runs. Its
 * header then only suggests a role. */
static bool holds_more_than_its_role(const NameTable *table, const NameColumn *column)
{
	Names stems, counters;
	if (!table->entries.at[0]->is_table || column->force < FORCE_NAME || is_layout_key(column->name) ||
	    (column->role != ROLE_CONFIG && column->role != ROLE_TRIAL) ||
	    !split_off_counters(table->arena, column->whole, &stems, &counters))
		return false;
	Partition others = partition_whole(table->arena, table->entries.count);
	bool has_role[ROLE_NONE + 1] = {0};
	VEC_EACH (other, table->columns) {
		if (other == column)
			continue;
		if (column->role == ROLE_CONFIG && names_vary(other->whole) && other->role != ROLE_TARGET)
			return false;
		has_role[other->role] = true;
		others = partition_refine(table->arena, others, other->whole.partition);
	}
	return !(has_role[ROLE_CONFIG] && has_role[ROLE_TARGET]) &&
	       column->whole.partition.groups >= 2 * stems.partition.groups &&
	       counters.partition.groups < column->whole.partition.groups && !partition_determines(others, stems.partition);
}

/* Where the files name unlike programs and no name follows them, the binary itself may be the target. */
static void add_binary_dimension(NameTable *table, const Settings *settings)
{
	Arena *arena = table->arena;
	size_t count = table->entries.count;
	if (!evidence_program(&table->entries.at[0]->evidence))
		return;
	const char **programs = ARENA_NEW(arena, const char *, count), **families = ARENA_NEW(arena, const char *, count);
	for (size_t i = 0; i < count; i++) {
		programs[i] = evidence_program(&table->entries.at[i]->evidence);
		families[i] = evidence_family(arena, &table->entries.at[i]->evidence);
		if (!families[i] || word_among(name_unnumbered(families[i]), WORDS_GENERIC_BINARY))
			return;
	}
	Names names = names_of(arena, programs, count);
	Partition by_family = partition_by_name(arena, families, count);
	bool is_new = by_family.groups > 1 && 2 * names.partition.groups <= count;
	VEC_EACH (dimension, table->dimensions)
		is_new &= !partitions_equal(dimension->names.partition, by_family) &&
		          !partitions_equal(dimension->names.partition, names.partition) &&
		          !(dimension->role == ROLE_TARGET && dimension_is_fixed(dimension));
	NameColumn *column = &VEC_LAST(table->columns) + 1;
	*column = (NameColumn){"binary", names, names, .role = ROLE_NONE, .is_binary = true};
	if (!is_new && chosen_role(table, settings, column, column->name) == ROLE_NONE)
		return;
	table->columns.count++;
	add_dimension(table, settings, (Dimension){column, column->name, names, PART_WHOLE});
}

NameTable name_table_new(Arena *arena, NamedSeriesList entries, const Settings *settings)
{
	NameTable table = {arena, entries, .program = common_program(entries), .builds = count_builds(entries)};
	add_path_columns(&table);
	add_key_columns(&table);
	/* Dimensions point into the list, so the room for the binary's column is made now. */
	VEC_PUSH(arena, table.columns, (NameColumn){0});
	table.columns.count--;
	VEC_EACH (column, table.columns)
		if (holds_more_than_its_role(&table, column)) {
			column->force = FORCE_PLACE;
			column->belies_header = true;
		}
	table.files_divide_rows = files_divide_rows(&table);
	VEC_EACH (column, table.columns)
		if (!names_vary(column->whole) || is_ignored(&table, settings, column->name) ||
		    column->force >= FORCE_QUALIFIES || column->is_seed ||
		    (column->force == FORCE_NAME && column->role != ROLE_MEASUREMENT) ||
		    chosen_role(&table, settings, column, column->name) != ROLE_NONE)
			add_dimension(&table, settings, (Dimension){column, column->name, column->whole, PART_WHOLE});
		else if (!repeats_a_path(&table, column))
			split_column(&table, settings, column);
	add_binary_dimension(&table, settings);
	close_roles(&table, settings);
	VEC_EACH (dimension, table.dimensions)
		if (!dimension_is_fixed(dimension))
			judge_names(dimension, entries);
	merge_twins(&table);
	return table;
}
