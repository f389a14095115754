#include "importers/intake/heap.h"

#include "core/base/memory.h"

#include <malloc.h>
#include <sys/mman.h>

void heap_prefer_huge_pages(void)
{
#if defined(M_TOP_PAD) && defined(MADV_HUGEPAGE)
	enum { HUGE_PAGE_BYTES = 2 << 20, PAD_BYTES = 60 << 20, PROBE_BYTES = 512 << 10 };
	/* glibc then maps that much beyond a large allocation; only what is touched takes memory. */
	mallopt(M_TOP_PAD, PAD_BYTES);
	char *probe = memory_resize(NULL, PROBE_BYTES, 1);
	madvise(probe + (HUGE_PAGE_BYTES - (uintptr_t)probe % HUGE_PAGE_BYTES), PAD_BYTES, MADV_HUGEPAGE);
	free(probe);
#endif
}
