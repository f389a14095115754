#include "core/analysis/flags.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/present/sparks.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"target", "target", COLUMN_NAME, ESSENTIAL},
    {"trial", "trial", COLUMN_NAME, ESSENTIAL},
    {"spark", "coverage", COLUMN_SPARK, IMPORTANT},
    {"gap", "vs median", COLUMN_SPARK},
    {"path", "path", COLUMN_NAME},
    {"format", "format", COLUMN_NAME},
    {"end_s", "end", COLUMN_SECONDS, USEFUL},
    {"final", "final", COLUMN_NUMBER, ESSENTIAL},
    {"auc", "auc", COLUMN_NUMBER, OPTIONAL},
    {"execs", "execs/s", COLUMN_NUMBER, ESSENTIAL},
    {"group", "group", COLUMN_NUMBER, OPTIONAL},
    {"flags", "flags", COLUMN_LIST, ESSENTIAL},
    {"included", "used", COLUMN_NAME, ESSENTIAL},
    {"reason", "reason", COLUMN_TEXT},
};
static const Column last_columns[] = {
    {"memory", "memory", COLUMN_NUMBER}, {"cpu", "CPU time", COLUMN_SECONDS}, {"restarts", "restarts", COLUMN_NUMBER}};

/* From 0 for the worst to under 1. */
static double soundness(const Member *member, Flag trouble, double usual_rate)
{
	double share = trouble == FLAG_SHORT ? member->end_s / member->cell->scope->length_s
	                                     : member->value[METRIC_EXECS] / usual_rate;
	return isfinite(share) ? share / (1 + share) : 0;
}

/* The flagged come first: causes, the worst first, and then outcomes. */
static void place_in_section(Row *row, const Member *member, double usual_rate)
{
	if (!member_readable(member) && !member->trial->running) {
		row->section = "unreadable";
		row->needs_a_look = true;
		return;
	}
	size_t place = 0;
	while (place < FLAG_COUNT && !(member->flags & BIT(flags_by_weight[place])))
		place++;
	row->section = place < FLAG_COUNT ? flag_name(flags_by_weight[place]) : "not flagged";
	row->needs_a_look = place < TROUBLE_COUNT;
	row->rank = (double)(1 + place) + (row->needs_a_look ? soundness(member, flags_by_weight[place], usual_rate) : 0);
}

static const char *describe_trial(Arena *arena, const Member *member)
{
	NameList sentences = flag_sentences(arena, member);
	if (member->standing == STANDING_SHORT && member->trial->running)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%s, and counts once it is as old as the others.", member->reason));
	if (member->standing > STANDING_SHORT)
		VEC_PUSH(
		    arena, sentences,
		    arena_printf(arena, "%s%s.", member->standing == STANDING_EXCLUDED ? "excluded: " : "", member->reason));
	return arena_printf(arena, "%s – %s", member->trial->id,
	                    sentences.count ? names_join(arena, sentences, " ")
	                                    : "nothing sets it apart from the other trials of its config and target.");
}

static void add_trial(Table *table, const Analysis *analysis, const Member *member, double usual_rate)
{
	const Trial *trial = member->trial;
	Row *row = table_add_row(table, trial->label[ROLE_TARGET], trial->label[ROLE_CONFIG]);
	row->trial = trial;
	place_in_section(row, member, usual_rate);
	row->detail = describe_trial(table->arena, member);
	put_text(table, "trial", trial->label[ROLE_TRIAL]);
	put_text(table, "path", trial->path);
	put_text(table, "format", trial->format);
	put_number(table, "end_s", member->end_s);
	put_number(table, "final", member->value[METRIC_FINAL]);
	put_number(table, "auc", member->value[METRIC_AUC]);
	put_number(table, "execs", member->value[METRIC_EXECS]);
	put_number(table, "group", member->group ? (double)member->group : NAN);
	put_text(table, "flags", member_flag_list(table->arena, member))->tone = TONE_WARNING;
	put_text(table, "included", member_included(member) ? "yes" : "no")->tone =
	    member_included(member) ? TONE_QUIET : TONE_BAD;
	put_text(table, "reason", member->reason);
	put_number(table, "memory", trial->cost.memory);
	put_number(table, "cpu", trial->cost.cpu_s);
	put_number(table, "restarts", trial->run_record ? (double)trial->run_record->restarts : NAN);
	for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
		put_text(table, detail_names[detail], member_detail(member, detail));
	EACH (metric, analysis->metrics.at, analysis->metrics.count)
		put_value(table, metric_names[*metric], *metric, member->value[*metric]);
}

/* People see a machine only where there are several. Returns their names. */
static NameList add_provenance_columns(Table *table, const Analysis *analysis)
{
	NameList machines = {0};
	VEC_EACH (member, analysis->members)
		if (member_detail(member, DETAIL_MACHINE))
			VEC_PUSH(table->arena, machines, member_detail(member, DETAIL_MACHINE));
	names_sort(&machines);
	for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
		table_add_columns(table,
		                  &(Column){detail_names[detail], detail_names[detail], COLUMN_NAME,
		                            detail == DETAIL_MACHINE && machines.count > 1 ? USEFUL : DATA_ONLY},
		                  1);
	return machines;
}

bool build_trials(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	Arena *arena = table->arena;
	analysis_flag(analysis);
	TABLE_COLUMNS(table, columns);
	for (size_t i = 0; i < analysis->metrics.count; i++) {
		const char *name = metric_names[analysis->metrics.at[i]];
		if (!table_column(table, name))
			table_add_columns(table, &(Column){name, name, COLUMN_NUMBER, IMPORTANT}, 1);
	}
	NameList machines = add_provenance_columns(table, analysis);
	EACH (column, last_columns, COUNT_OF(last_columns))
		if (!table_column(table, column->key))
			table_add_columns(table, column, 1);
	size_t flagged = 0, left_out = 0;
	VEC_EACH (scope, analysis->scopes) {

		VEC_EACH (cell, scope->cells) {
			double usual_rate =
			    cell_describe(cell, (Selection){.put_back = true}, member_metric, &(MetricId){METRIC_EXECS}).median;
			EACH (member, cell->members, cell->count) {
				add_trial(table, analysis, member, usual_rate);
				const char *machine = member_detail(member, DETAIL_MACHINE);
				if (machine && analysis->names_no_host)
					put_text(table, detail_names[DETAIL_MACHINE],
					         arena_printf(arena, "machine-%ld", names_search(machines, machine) + 1));
				flagged += member->flags != 0;
				left_out += !member_included(member);
			}
			put_trial_sparks(table, cell);
		}
		sparks_scale_trials(table, scope);
	}
	if (!left_out)
		table_column(table, "included")->priority = OPTIONAL;
	table->brief = arena_printf(arena, "%zu trial%s · %zu flagged · %zu left out", table->rows.count,
	                            plural(table->rows.count), flagged, left_out);
	table_add_finding(table, "Trials: %zu in all, %zu flagged, %zu left out.", table->rows.count, flagged, left_out);
	table->method = arena_printf(arena,
	                             "Coverage %s, and execs/s over the whole trial. Flags compare a trial with the others "
	                             "of its config and target. Configs are compared %s.",
	                             words_horizon(arena, analysis, analysis_horizons(analysis)),
	                             analysis->pairs.at[0].config ? words_baseline(arena, analysis) : "with nothing");
	return true;
}
