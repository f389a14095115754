#include "runner/replay/measured_files.h"

#include "exporters/table/table_format.h"
#include "runner/replay/coverage_text.h"

bool measured_is_timed(const MeasuredTrial *measured)
{
	return measured->result.length && measured->queue.inputs.count && known(measured->queue.inputs.at->time_s);
}

static bool has_times(const Measurement *measurement)
{
	VEC_EACH (target, measurement->targets)
		VEC_EACH (trial, target->trials)
			if (measured_is_timed(trial))
				return true;
	return false;
}

/* Among curves, a final value needs a time. It holds at a horizon near the end, as a fuzzer's totals do. */
static double final_time(const MeasuredTrial *measured)
{
	double end_s = known_or(measured->trial->end_s, measured->horizon_s);
	return measured->horizon_s >= SHORT_SHARE * end_s ? fmin(measured->horizon_s, end_s) : end_s;
}

/* A plain table with the ids as they were read, so that it merges with the campaign. */
void measured_edges_write(Buffer *out, Arena *arena, const Measurement *measurement, const char *name)
{
	const Column keys[] = {{"config"}, {"target"}, {"trial"}, {"measurement"}},
	             curves[] = {{"time", "", COLUMN_NUMBER}, {"edges", "", COLUMN_NUMBER}, {"curve"}},
	             finals[] = {{"edges", "", COLUMN_NUMBER}};
	Table *table = table_new(arena, "measure", "", 0);
	TABLE_COLUMNS(table, keys);
	if (has_times(measurement))
		TABLE_COLUMNS(table, curves);
	else
		TABLE_COLUMNS(table, finals);
	table_add_columns(table, &(Column){"provenance"}, 1);
	VEC_EACH (target, measurement->targets)
		VEC_EACH (measured, target->trials) {
			const char *const *label = measured->trial->label_as_read;
			for (size_t at = 0; at + sizeof(Point) <= measured->result.length; at += sizeof(Point)) {
				Point point;
				memcpy(&point, measured->result.bytes + at, sizeof point);
				table_add_row(table, label[ROLE_TARGET], label[ROLE_CONFIG]);
				put_text(table, "trial", label[ROLE_TRIAL]);
				put_text(table, "measurement", name ? name : "replay");
				put_number(table, "time", known_or(point.x, final_time(measured)));
				put_number(table, "edges", point.y);
				put_text(table, "curve", "step");
				put_text(table, "provenance", at ? NULL : measured_provenance(arena, target, measured));
			}
		}
	write_csv_table(out, table, (TableStyle){0});
}

void measured_source_write(Buffer *out, Arena *arena, const MeasuredTarget *target, const char *name)
{
	coverage_text_begin(out, name, &target->build.catalog.program);
	VEC_EACH (measured, target->trials)
		if (measured->result.length)
			coverage_text_trial(out, measured->trial, measured_provenance(arena, target, measured),
			                    span_of_buffer(&measured->result));
	coverage_text_end(out);
}
