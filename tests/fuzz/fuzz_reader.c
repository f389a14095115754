/* The libFuzzer harness. FUZZ_AS names the sample that an input stands in for, and so the reader that gets it. */
#include "tests/support/exercise.h"

#include <gsl/gsl_errno.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	const char *name = getenv("FUZZ_AS");
	gsl_set_error_handler_off();
	char *copy = memcpy(memory_resize(NULL, length, 1), bytes, length);
	/* ASan takes half a second over a zstd window of 2 GiB, so the first frame gets one of 1 MiB at most. */
	if (length > 5 && span_starts((Span){copy, length}, "\x28\xb5\x2f\xfd") && bytes[5] > 0x50)
		copy[5] = 0x50;
	exercise_reader(name ? name : "plot_data", (Span){copy, length});
	free(copy);
	return 0;
}
