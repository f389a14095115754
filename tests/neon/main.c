/* Built for AArch64 by run.sh. */
#include "importers/format/row_scan.h"
#include "tests/unit/scanners.h"

#include <stdio.h>

int main(void)
{
	const char *fault = best_row_scanner() == scan_rows_portably ? "no vector scanner was built" : scanners_fault();
	printf("NEON: %s.\n", fault ? fault : "the scanners agree");
	return fault != NULL;
}
