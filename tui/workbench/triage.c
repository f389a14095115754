#include "tui/workbench/triage.h"

#include "core/analysis/flags.h"
#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"
#include "tui/workbench/views/views.h"

void select_flagged(Workbench *bench, int step)
{
	bool arriving = current_tab(bench) != VIEW_TRIALS;
	if (arriving)
		open_view(bench, VIEW_TRIALS);
	const Table *table = current_rows(bench).table;
	size_t count = table ? table->rows.count : 0, index = current_place(bench)->cursor;
	for (size_t tried = 0; tried < count; tried++) {
		if (tried || !arriving)
			index = (index + count + (size_t)step) % count;
		if (*row_entry(table, &table->rows.at[index], "flags")->text) {
			select_row(bench, (long)index);
			return;
		}
	}
	workbench_say(bench, INK_TEXT, "No trial here is flagged.");
}

static bool is_meant(const Row *row, const Row *selected, bool whole_band)
{
	return whole_band ? text_equal(row->section, selected->section) && !row->trial->problem : row == selected;
}

static bool is_excluded(const Settings *settings, const Trial *trial)
{
	return settings_given(settings, SETTING_EXCLUDE, trial->id) ||
	       settings_given(settings, SETTING_EXCLUDE, trial->id_as_read);
}

/* With no reason it takes them back in. Ids are stored as they were read, so that a later --rename does not lose them.
 */
static bool change_exclusions(Workbench *bench, const char *reason, int whole_band)
{
	const Row *selected = selected_row(bench);
	if (!selected)
		return true;
	Study *next = study_copy(bench->study);
	size_t count = 0;
	VEC_EACH (row, current_place(bench)->rows->rows) {
		if (!is_meant(row, selected, whole_band) || is_excluded(bench->study->settings, row->trial) == (reason != NULL))
			continue;
		settings_put(next->settings, (SettingEntry){SETTING_EXCLUDE, row->trial->id}, NULL);
		settings_put(next->settings, (SettingEntry){SETTING_EXCLUDE, row->trial->id_as_read, reason, true}, NULL);
		count++;
	}
	return decide(bench, next,
	              arena_printf(&next->arena, "%s %s", reason ? "Excluded" : "Included",
	                           whole_band ? arena_printf(&next->arena, "%zu trial%s", count, plural(count))
	                                      : selected->trial->id));
}

void toggle_exclusion(Workbench *bench, bool whole_band)
{
	const Member *member = selected_member(bench);
	if (!member || !member_readable(member)) {
		workbench_say(bench, INK_TEXT,
		              member ? "That trial is unreadable, and so left out already." : "Select a trial first: press 3.");
		return;
	}
	if (member->standing == STANDING_EXCLUDED && !is_excluded(bench->study->settings, member->trial)) {
		workbench_say(bench, INK_TEXT, "A pattern excludes that trial; change it in --exclude or in the study.");
		return;
	}
	const Row *selected = selected_row(bench);
	size_t count = 0;
	VEC_EACH (row, current_place(bench)->rows->rows)
		count += is_meant(row, selected, whole_band) && !is_excluded(bench->study->settings, row->trial);
	if (!count) {
		change_exclusions(bench, NULL, whole_band);
		return;
	}
	Arena arena = {0};
	const char *proposal = whole_band ? arena_printf(&arena, "in the %s band", selected->section) : "";
	for (Flag flag = FLAG_COUNT; flag-- > 0 && !whole_band;)
		if (member->flags & BIT(flag) && flag != FLAG_LOW && flag != FLAG_HIGH)
			proposal = arena_printf(&arena, "%s: %s", flag_name(flag), member->flag_reasons[flag]);
	const char *hint = !whole_band && flagged_by_outcome(member)
	                       ? "Warning: this trial stands out by its outcome alone. Dropping trials for their outcome "
	                         "biases the result; look for a cause first."
	                       : "Give the reason. Exports list it, with the verdict that putting the trial back gives.";
	const char *title =
	    whole_band ? arena_printf(&arena, "Exclude the %zu %s trial%s: why?", count, selected->section, plural(count))
	               : arena_printf(&arena, "Exclude %s: why?", member->trial->id);
	open_prompt(bench, (Prompt){title, hint, proposal, change_exclusions, NULL, whole_band});
	arena_free(&arena);
}
