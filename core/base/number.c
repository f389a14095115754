#include "core/base/number.h"

#include "core/base/text.h"

#include <stdio.h>

enum { MOST_DIGITS = 48 };

/* Writes backwards from `end`, with a point before the last `decimals` digits, and returns the start. */
static char *write_digits(char *end, uint64_t digits, int decimals)
{
	for (int written = 0; digits || written <= decimals; written++, digits /= 10) {
		if (decimals && written == decimals)
			*--end = '.';
		*--end = (char)('0' + digits % 10);
	}
	return end;
}

/* As printf's %.*f of a size under 1e15. That is slow, and needed only where the product's error could tip a half. */
static const char *fixed_digits(char room[MOST_DIGITS], double size, int decimals)
{
	static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
	double scaled = (size_t)decimals < COUNT_OF(powers) ? size * powers[decimals] : INFINITY;
	if (scaled < 1e12 && fabs(scaled - floor(scaled) - 0.5) > 1e-3) {
		room[MOST_DIGITS - 1] = '\0';
		return write_digits(room + MOST_DIGITS - 1, (uint64_t)llround(scaled), decimals);
	}
	snprintf(room, MOST_DIGITS, "%.*f", decimals, size);
	return room;
}

const char *number_exact(Arena *arena, double value)
{
	if (!isfinite(value))
		return "";
	char text[MOST_DIGITS];
	if (value >= 0 && value < 1e15 && value == floor(value))
		return arena_string(arena, fixed_digits(text, fabs(value), 0));
	for (int digits = 15; digits <= 17; digits++) {
		snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
		if (strtod(text, NULL) == value)
			break;
	}
	return arena_string(arena, text);
}

const char *number_fixed(Arena *arena, double value, int decimals)
{
	if (!isfinite(value))
		return "";
	if (fabs(value) >= 1e15)
		return arena_printf(arena, "%.3g", value);
	char room[MOST_DIGITS], text[2 * MOST_DIGITS];
	const char *digits = fixed_digits(room, fabs(value), decimals);
	size_t length = 0, whole = strcspn(digits, ".");
	if (value < 0 && strpbrk(digits, "123456789"))
		text[length++] = '-';
	for (size_t i = 0; digits[i]; i++) {
		if (i && i < whole && (whole - i) % 3 == 0)
			text[length++] = ',';
		text[length++] = digits[i];
	}
	return arena_span(arena, text, length);
}

int number_decimals(double value)
{
	double size = fabs(value);
	if (size == floor(size))
		return 0;
	int decimals = size >= 100000 ? 0 : size >= 100 ? 1 : size >= 0.1 ? 2 : size >= 0.01 ? 3 : 4;
	for (double digits = round(size * pow(10, decimals)); decimals && fmod(digits, 10) == 0; decimals--)
		digits /= 10;
	return decimals;
}

const char *number_round(Arena *arena, double value)
{
	return number_fixed(arena, value, number_decimals(value));
}

const char *number_change(Arena *arena, double percent)
{
	if (!isfinite(percent))
		return "";
	double size = fabs(percent);
	return arena_printf(arena, "%s%s%%",
	                    percent > 0   ? "+"
	                    : percent < 0 ? "-"
	                                  : "",
	                    number_fixed(arena, size,
	                                 size >= 1000              ? 0
	                                 : size > 0 && size < 0.05 ? 2
	                                                           : 1));
}

const char *number_p(Arena *arena, double p, double alpha)
{
	if (!known(p))
		return "";
	if (p < 0.001 && alpha >= 0.001)
		return "<0.001";
	if (p < 0.001)
		return arena_printf(arena, "%.1e", p);
	const char *text = NULL;
	for (int decimals = 3; decimals <= 6 && (!text || (strtod(text, NULL) < alpha) != (p < alpha)); decimals++)
		text = arena_printf(arena, "%.*f", decimals, p);
	return text;
}

const char *number_duration(Arena *arena, double seconds)
{
	if (!isfinite(seconds))
		return "";
	if (seconds < 10 && seconds != floor(seconds))
		return arena_printf(arena, "%.1fs", seconds);
	double whole = round(seconds), minutes = round(seconds / 60);
	if (whole < 60)
		return arena_printf(arena, "%.0fs", whole);
	bool hours = whole >= 3600;
	double count = hours ? minutes : whole, large = floor(count / 60), small = fmod(count, 60);
	if (large >= 1e15)
		return arena_printf(arena, small == 0 ? "%.0fh" : "%.0fh%02.0fm", large, small);
	if (small == 0)
		return arena_printf(arena, hours ? "%lldh" : "%lldm", (long long)large);
	return arena_printf(arena, hours ? "%lldh%02dm" : "%lldm%02ds", (long long)large, (int)small);
}

const char *number_compact(Arena *arena, double value)
{
	static const char *const suffixes[] = {"", "k", "M", "G", "T"};
	size_t step = 0;
	/* 12,500 is shorter as 12.5k, but 1,250 is clearer as it is. */
	for (; step + 1 < COUNT_OF(suffixes) && fabs(value) >= (step ? 1000 : 10000); step++)
		value /= 1000;
	return arena_printf(arena, "%.6g%s", value + 0.0, suffixes[step]);
}

double duration_from_text(const char *text)
{
	static const struct {
		const char *names;
		double seconds;
	} units[] = {{"s sec secs second seconds", 1},
	             {"m min mins minute minutes", 60},
	             {"h hr hrs hour hours", 3600},
	             {"d day days", 86400}};
	double total = NAN;
	for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
		char *end = NULL;
		double count = is_digit(*text) || *text == '.' ? strtod(text, &end) : NAN, factor = NAN;
		if (!end || end == text || !isfinite(count))
			return NAN;
		Span unit = {end + strspn(end, " "), 0};
		while (is_letter(unit.at[unit.length]))
			unit.length++;
		EACH (known_unit, units, COUNT_OF(units))
			factor = span_among(unit, known_unit->names) ? known_unit->seconds : factor;
		if (!known(factor))
			return !*unit.at && !known(total) ? count : NAN;
		total = known_or(total, 0) + count * factor;
		text = unit.at + unit.length;
	}
	return total;
}
