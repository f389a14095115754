#include "themes/palette.h"

PrintStyle print_style(int style)
{
	/* Okabe and Ito's colours without the yellow, which is faint on white. The three counts share no factor. */
	static const uint32_t colors[] = {0x0072b2, 0xd55e00, 0x009e73, 0x000000, 0xcc79a7, 0xe69f00, 0x56b4e9};
	static const PrintStyle patterns[] = {
	    {0}, {0, {4, 2}, 2}, {0, {1, 1.4}, 2}, {0, {5, 1.5, 1, 1.5}, 4}, {0, {8, 2.5}, 2}, {0, {2.2, 3}, 2}};
	if (style < 0)
		return (PrintStyle){0x777777, {2, 2}, 2, MARKER_CIRCLE};
	PrintStyle result = patterns[(size_t)style % COUNT_OF(patterns)];
	result.rgb = colors[(size_t)style % COUNT_OF(colors)];
	result.marker = (Marker)(style % MARKER_COUNT);
	return result;
}
