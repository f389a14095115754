/* Page faults take a quarter of the time of reading, unless the heap lies in huge pages. */
#pragma once

/* Asks for those for the calling thread's heap, where the system has them. Call it before starting threads, too. */
void heap_prefer_huge_pages(void);
