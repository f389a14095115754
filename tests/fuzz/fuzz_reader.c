/* The libFuzzer harness. FUZZ_AS names the sample that an input stands in for, and so the reader that gets it. */
#include "tests/support/exercise.h"

#include <gsl/gsl_errno.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	const char *name = getenv("FUZZ_AS");
	gsl_set_error_handler_off();
	exercise_reader(name ? name : "plot_data", (Span){(const char *)bytes, length});
	return 0;
}
