#include "core/model/margin_list.h"

#include <math.h>

static bool parse_margin(Arena *arena, const char *text, Margin *margin)
{
	const char *sign = strrchr(text, '='), *number = sign ? sign + 1 : text;
	char *end;
	*margin = (Margin){sign ? arena_span(arena, text, (size_t)(sign - text)) : NULL, strtod(number, &end)};
	margin->is_tolerance = text_equal(end, "%");
	if (end == number || sign == text || !isfinite(margin->value))
		return false;
	return margin->is_tolerance ? margin->value >= 0 && margin->value < 100 : !*end && margin->value > 0;
}

bool margins_parse(Arena *arena, const char *text, MarginList *margins, Error *error)
{
	*margins = (MarginList){0};
	NameList items = names_parse(arena, text);
	VEC_EACH (item, items) {
		Margin margin;
		if (!parse_margin(arena, *item, &margin))
			break;
		VEC_EACH (earlier, *margins)
			if (text_equal(earlier->name, margin.name))
				return error_set(error, "it has two margins for %s", margin.name ? margin.name : "all");
		VEC_PUSH(arena, *margins, margin);
	}
	return (items.count && margins->count == items.count) ||
	       error_set(error, "use a tolerance from 0%% to under 100%%, such as 5%%, or a ratio above 0, such as 1.5, or "
	                        "one for each metric or target, such as 5%%,execs=20%%,lua=10%%");
}
