#include "tui/requests/triage.h"

#include "core/analysis/flags.h"
#include "tui/dialogs/prompt.h"
#include "tui/requests/decide.h"
#include "tui/requests/navigate.h"
#include "tui/state/rows.h"

typedef VEC(const Member *) MemberList;

bool select_flagged(Workbench *bench, Request request)
{
	bool arriving = bench->view->tab != VIEW_TRIALS;
	if (arriving)
		show_view(bench, VIEW_TRIALS);
	const Table *table = current_rows(bench);
	size_t count = table ? table->rows.count : 0, index = current_place(bench)->cursor;
	for (size_t tried = 0; tried < count; tried++) {
		if (tried || !arriving)
			index = (index + (request.id == REQUEST_NEXT_FLAGGED ? 1 : count - 1)) % count;
		if (table->rows.at[index].needs_a_look || *row_entry(table, &table->rows.at[index], "flags")->text) {
			select_row(bench, index);
			return true;
		}
	}
	return workbench_say(bench, INK_TEXT, "No trial here is flagged.");
}

bool mark_trial(Workbench *bench, Request request)
{
	if (request.id == REQUEST_MARK_ROW)
		select_row(bench, (size_t)request.number);
	const Row *row = selected_row(bench);
	if (!row || !row->trial)
		return workbench_say(bench, INK_TEXT, "Only trials can be marked: press 3.");
	map_put(&bench->marked, row->trial->id, row_is_marked(bench, row) ? NULL : bench);
	if (request.id == REQUEST_MARK && bench->view == bench->listing)
		select_row(bench, current_place(bench)->cursor + 1);
	return true;
}

static bool is_excluded(const Settings *settings, const Trial *trial)
{
	return settings_given(settings, SETTING_EXCLUDE, trial->id) ||
	       settings_given(settings, SETTING_EXCLUDE, trial->id_as_read);
}

/* The trials of the selected row's section, else the marked ones, else the selected one. */
static MemberList members_meant(Workbench *bench, Arena *arena, bool whole_section)
{
	MemberList members = {0};
	const Row *selected = selected_row(bench);
	if (!whole_section)
		VEC_EACH (member, bench_analysis(bench)->members)
			if (map_get(&bench->marked, member->trial->id))
				VEC_PUSH(arena, members, member);
	if (members.count || !selected || !selected->trial)
		return members;
	const Table *table = current_rows(bench);
	VEC_EACH (row, table->rows)
		if ((whole_section ? text_equal(row->section, selected->section) : row == selected) &&
		    member_of_row(bench, row))
			VEC_PUSH(arena, members, member_of_row(bench, row));
	return members;
}

/* Ids are stored as they were read, so that a later --rename does not lose them. With no reason it takes them back in.
 */
bool exclude_chosen(Workbench *bench, Request request)
{
	Study *next = next_study(bench);
	size_t count = bench->chosen.count;
	VEC_EACH (trial, bench->chosen) {
		settings_put(next->settings, (SettingEntry){SETTING_EXCLUDE, trial->id}, NULL);
		settings_put(next->settings, (SettingEntry){SETTING_EXCLUDE, trial->id_as_read, request.text, true}, NULL);
	}
	marks_clear(bench);
	return decide(bench, next,
	              arena_printf(&next->arena, "%s %s", request.text ? "Excluded" : "Included",
	                           count == 1 ? bench->chosen.at->id : arena_printf(&next->arena, "%zu trials", count)));
}

static const char *proposed_reason(Arena *arena, MemberList members)
{
	const Member *first = members.at[0];
	Flag trouble = member_trouble(first);
	if (members.count == 1 && trouble != FLAG_COUNT)
		return arena_printf(arena, "%s: %s", flag_name(trouble), first->flag_reasons[trouble]);
	NameList flags = {0};
	VEC_EACH (member, members) {
		if (member_trouble(*member) == FLAG_COUNT)
			return "";
		if (names_find(flags, flag_name(member_trouble(*member))) < 0)
			VEC_PUSH(arena, flags, flag_name(member_trouble(*member)));
	}
	return names_join(arena, flags, " or ");
}

static bool ask_reason(Workbench *bench, Arena *arena, MemberList members)
{
	size_t by_outcome = 0;
	VEC_EACH (member, members)
		by_outcome += flagged_by_outcome(*member);
	const char *hint = by_outcome
	                       ? arena_printf(arena,
	                                      "Warning: %s by its outcome alone. Dropping trials for their outcome biases "
	                                      "the result; look for a cause first.",
	                                      members.count == 1 ? "this trial stands out" : "at least one stands out")
	                       : "Give the reason. Exports list it, with the verdict that putting the trial back gives.";
	const char *title = members.count == 1 ? arena_printf(arena, "Exclude %s: why?", members.at[0]->trial->id)
	                                       : arena_printf(arena, "Exclude %zu trials: why?", members.count);
	return dialog_open(bench,
	                   prompt_new((Prompt){title, hint, proposed_reason(arena, members), {REQUEST_EXCLUDE_FOR}}));
}

/* Those that are not yet excluded are; where all are, they are taken back in. */
bool toggle_exclusion(Workbench *bench, Request request)
{
	Arena *arena = &bench->choice_arena;
	arena_free(arena);
	bench->chosen = (TrialNames){0};
	MemberList meant = members_meant(bench, arena, request.id == REQUEST_EXCLUDE_SECTION), in = {0}, out = {0};
	VEC_EACH (entry, meant) {
		const Member *member = *entry;
		if (is_excluded(bench_settings(bench), member->trial))
			VEC_PUSH(arena, out, member);
		else if (member_readable(member) && (member->standing != STANDING_EXCLUDED ||
		                                     is_excluded(bench->snapshot->study->settings, member->trial)))
			VEC_PUSH(arena, in, member);
	}
	if (!in.count && !out.count)
		return workbench_say(bench, INK_TEXT,
		                     !meant.count ? "Select a trial first: press 3."
		                     : member_readable(meant.at[0])
		                         ? "A pattern excludes that trial; change it in --exclude or in the study."
		                         : "That trial is unreadable, and so left out already.");
	MemberList chosen = in.count ? in : out;
	VEC_EACH (member, chosen)
		VEC_PUSH(
		    arena, bench->chosen,
		    (TrialName){arena_string(arena, (*member)->trial->id), arena_string(arena, (*member)->trial->id_as_read)});
	return in.count ? ask_reason(bench, arena, in) : exclude_chosen(bench, (Request){REQUEST_EXCLUDE_FOR});
}
