#include "importers/guess/statements.h"

#include "core/base/suggest.h"
#include "importers/guess/entry.h"

static NameList item_names(Reading *reading)
{
	NameList names = {0};
	VEC_EACH (item, reading->items)
		if (item->kind <= ITEM_COLUMN && !is_layout_key(item->name))
			VEC_PUSH(reading->arena, names, item->name);
	return names;
}

static bool check_where(Reading *reading, const SettingEntry *setting, WhereTallies where, Error *error)
{
	Arena *arena = reading->arena;
	const char *name = NULL;
	NameList seen = {0};
	size_t left_out = 0;
	VEC_EACH (tally, where)
		if (text_equal(tally->key, setting->key)) {
			name = tally->name;
			left_out += tally->left_out;
			VEC_EACH (value, tally->seen)
				VEC_PUSH(arena, seen, *value);
		}
	if (!name)
		return error_set(error, "--where: no file has a column or key '%s'", setting->key);
	names_sort(&seen);
	NameList unseen = where_unseen(arena, setting, name, seen);
	if (unseen.count)
		return error_set(error, "--where: there is no %s '%s'; %s", name, unseen.at[0],
		                 names_suggest(arena, seen, unseen.at[0]));
	notice_add(arena, &reading->notices, SEVERITY_NOTE, "only the rows with %s are read; that leaves out %zu",
	           setting_argument(arena, setting), left_out);
	return true;
}

bool warn_if_stored(Reading *reading, const Settings *settings, SettingId id, const char *key, const char *cause)
{
	VEC_EACH (entry, settings->entries)
		if (entry->id == id && text_equal(entry->key, key) && entry->from_study) {
			notice_add(reading->arena, &reading->notices, SEVERITY_WARNING, "the study's --%s %s has no effect: %s",
			           setting_specs[id].name, setting_argument(reading->arena, entry), cause);
			return true;
		}
	return false;
}

/* Fuzzers' own files may give these roles. Any other column that is missing would be guessed anew, or lost. */
static bool may_be_idle(const Reading *reading, Role role)
{
	bool has_keys = false;
	VEC_EACH (item, reading->items)
		has_keys |= item->kind != ITEM_LEVEL;
	if (role < ID_ROLES)
		return !has_keys;
	return role == ROLE_MEASUREMENT || role == ROLE_COVERAGE || role == ROLE_TIME || role == ROLE_RATE ||
	       role == ROLE_SEED || role == ROLE_BUG;
}

static bool check_column(Reading *reading, const Settings *settings, Role role, bool is_used, Error *error)
{
	const char *choice = chosen_column(settings, role);
	NameList all = item_names(reading), stated = stated_columns(reading->arena, settings, role, all);
	const char *missing = is_used ? NULL : choice;
	if (role_repeats(role) || (is_used && role == ROLE_COVERAGE && stated.count > 1))
		VEC_EACH (name, stated)
			missing = column_named(all, *name) < 0 ? *name : missing;
	if (!missing)
		return true;
	names_sort(&all);
	return (!is_used && may_be_idle(reading, role) &&
	        warn_if_stored(reading, settings, SETTING_COLUMN, role_name(role), "no file has such a column")) ||
	       error_set(error, "--column: there is no column or key '%s'; %s", missing,
	                 names_suggest(reading->arena, all, missing));
}

bool check_statements(Reading *reading, const Settings *settings, UsedOptions used, WhereTallies where, Error *error)
{
	VEC_EACH (setting, settings->entries)
		if (setting->id == SETTING_WHERE && (reading->series.count || where.count) &&
		    !check_where(reading, setting, where, error))
			return false;
	if (settings_given(settings, SETTING_LINE, NULL) && !used.line)
		return error_set(error, "--line: the pattern matches no line of any log that is not a known fuzzer's");
	if (!reading->series.count)
		return true;
	if (settings_given(settings, SETTING_HEADER, NULL) && !used.header)
		return error_set(error, "--header: no table that was read lacks a header and has that many columns");
	if (known(settings->step_s) && !used.step &&
	    !warn_if_stored(reading, settings, SETTING_STEP, NULL, "all curves have clocks"))
		return error_set(error, "--step has no effect, since every curve that was read has a clock; leave it out");
	for (Role role = 0; role < ROLE_COUNT; role++)
		if (chosen_column(settings, role) && !check_column(reading, settings, role, used.columns >> role & 1, error))
			return false;
	return true;
}
