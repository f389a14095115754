/* Reads a whole number eight digits at once, since a loop over them costs most of a short line's time. */
#pragma once

#include "core/base/text.h"

#include <endian.h>

typedef struct Digits {
	uint64_t value; /* of no use past 19 digits */
	size_t count;
} Digits;

/* Those that the text begins with. */
__attribute__((always_inline)) static inline Digits leading_digits(Span text)
{
	Digits digits = {0};
	uint64_t word;
	if (text.length >= sizeof word) {
		memcpy(&word, text.at, sizeof word);
		word = le64toh(word) ^ 0x3030303030303030U;
		/* A byte above 9 has its top bit set, or gets it here. A carry reaches only those after it. */
		uint64_t others = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
		digits.count = others ? (size_t)__builtin_ctzll(others) / 8 : sizeof word;
		if (!digits.count)
			return digits;
		/* Neighbours are joined into 2, 4 and then 8 digits. */
		word <<= 64 - 8 * digits.count;
		word = (word * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ffU;
		word = (word * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffffU;
		digits.value = (word * ((uint64_t)10000 << 32 | 1)) >> 32;
		if (others)
			return digits;
	}
	for (; digits.count < text.length && is_digit(text.at[digits.count]); digits.count++)
		digits.value = digits.value * 10 + (uint64_t)(text.at[digits.count] - '0');
	return digits;
}
