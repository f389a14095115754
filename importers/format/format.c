#include "importers/format/format.h"

#include "importers/grid/sheet.h"
#include "importers/source/file_names.h"

#include <stdio.h>

/* Of equal bids, the first wins. */
const Format *const formats[] = {
    &manifest_format,         &source_coverage_format,
    &one_number_format,       &afl_plot_format,
    &afl_stats_format,        &afl_bitmap_format,
    &afl_setup_format,        &honggfuzz_format,
    &angora_format,           &libfuzzer_format,
    &fuzzbench_format,        &crash_table_format,
    &magma_json_format,       &magma_settings_format,
    &profuzzbench_run_format, &profuzzbench_results_format,
    &showmap_format,          &lcov_format,
    &llvm_cov_format,         &gcovr_table_format,
    &gcovr_summary_format,
};
const size_t format_count = COUNT_OF(formats);

bool is_usual_name(const char *name)
{
	EACH (format, formats, format_count)
		if (text_equal(name, (*format)->own_name))
			return true;
	return false;
}

const Timeline *output_timeline(Output *output, const TimelineBuilder *builder)
{
	if (builder->skipped)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING,
		           "%zu: a row lies far off its neighbours, and is skipped%s", builder->first_skipped_line,
		           builder->skipped > 1 ? arena_printf(output->arena, ", like %zu more", builder->skipped - 1) : "");
	return timeline_snapshot(output->arena, builder);
}

void output_note_cut_row(Output *output, const Parse *parse, Span tail)
{
	if (span_trim(tail).length)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE,
		           "%zu: the last line has no end, so it may be cut, and is ignored", parse->line + 1);
}

const char *chosen_column(const Settings *settings, Role role)
{
	return role_name(role) ? settings_given(settings, SETTING_COLUMN, role_name(role)) : NULL;
}

NameList stated_columns(Arena *arena, const Settings *settings, Role role, NameList header)
{
	NameList names = {0};
	const char *choice = chosen_column(settings, role);
	if (!choice)
		return names;
	NameList listed =
	    role_repeats(role) && names_find(header, choice) < 0 ? names_parse(arena, choice) : (NameList){&choice, 1};
	VEC_EACH (one, listed) {
		NameList parts = column_named(header, *one) >= 0 ? (NameList){one, 1} : names_split(arena, *one, '+');
		VEC_EACH (part, parts)
			VEC_PUSH(arena, names, *part);
	}
	return names;
}
