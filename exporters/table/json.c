#include "exporters/markup/json_text.h"
#include "exporters/table/table_format.h"

static json_t *value_of(Arena *arena, const Column *column, const Entry *entry)
{
	double number = entry->number;
	if (column_is_numeric(column))
		return !known(number)                                   ? json_null()
		       : number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
		                                                        : json_real(number);
	if (column->type == COLUMN_LIST || column->type == COLUMN_CAVEATS)
		return json_of_names(names_split(arena, entry->text, ';'));
	return *entry->text ? json_string(entry->text) : json_null();
}

void write_json_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	json_t *rows = json_array(), *left_out = json_array();
	VEC_EACH (row, table->rows) {
		json_t *object = json_object();
		for (size_t i = 0; i < table->columns.count; i++)
			if (table->columns.at[i].type != COLUMN_SPARK)
				json_object_set_new(object, table->columns.at[i].key,
				                    value_of(table->arena, &table->columns.at[i], &row->entries[i]));
		json_array_append_new(rows, object);
	}
	VEC_EACH (trial, table->left_out)
		json_array_append_new(
		    left_out, json_pack("{ss ss ss}", "id", trial->id, "reason", trial->reason, "put_back", trial->put_back));
	json_t *whole = json_pack("{ss ss ss? so ss so so so}", "table", table->name, "title", table->title, "baseline",
	                          table->baseline, "findings", json_of_names(table->findings), "method", table->method,
	                          "notes", json_of_names(table->notes), "rows", rows, "left_out", left_out);
	json_t *top = json_pack("{ss*}", "status", table->status);
	json_object_update_new(top, whole);
	buffer_add_json(out, top);
}
