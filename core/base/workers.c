#include "core/base/workers.h"

#include "core/base/memory.h"

#include <stdatomic.h>

typedef struct Items {
	ItemWork *work;
	void *context;
	size_t count;
	atomic_size_t next;
} Items;

static void *take_items(void *argument)
{
	Items *items = argument;
	for (size_t item; (item = items->next++) < items->count;)
		items->work(items->context, item);
	return NULL;
}

void workers_share(Workers workers, size_t count, ItemWork *work, void *context)
{
	Items items = {.work = work, .context = context, .count = count};
	if (workers.count > 1 && count > 1)
		workers.run((int)MIN((size_t)workers.count, count), take_items, &items);
	else
		take_items(&items);
}
