/* Holds the vector code to the portable code. It needs no library, so that it can be built for other processors. */
#pragma once

/* The first way in which they differ on seeded random rows, or NULL. */
const char *scanners_fault(void);
