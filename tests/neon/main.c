/* Built for AArch64 by run.sh. */
#include "importers/format/row_stencil.h"
#include "tests/unit/scanners.h"

#include <stdio.h>

int main(void)
{
	const char *fault = stencil_is_supported() ? scanners_fault() : "no vector scanner was built";
	printf("NEON: %s.\n", fault ? fault : "the scanners agree");
	return fault != NULL;
}
