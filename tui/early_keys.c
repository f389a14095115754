#include "tui/early_keys.h"

#include "tui/dispatch.h"

bool workbench_is_ready(Workbench *bench)
{
	return bench->snapshot && shelf_has_essentials(&bench->shelf);
}

static bool lacks_its_object(const Workbench *bench, uint32_t key)
{
	RequestId id = bench->dialog ? REQUEST_NONE : request_for_key(key).id;
	if (id >= REQUEST_CURSOR_LEFT && id <= REQUEST_ZOOM_OUT)
		return bench->shelf.lacks_figure;
	return bench->shelf.lacks_table && (id == REQUEST_OPEN || (id >= REQUEST_DOWN && id <= REQUEST_LAST));
}

void early_keys_take(EarlyKeys *early, Workbench *bench, Input input)
{
	bool ready = workbench_is_ready(bench), any = early->replayed < early->keys.count;
	RequestId id = request_for_key(input.key).id;
	if (!ready && (input.key == KEY_CODE_ESCAPE || ((id == REQUEST_CLOSE || id == REQUEST_QUIT) && !any))) {
		bench->leaving = true;
	} else if (input.key && (!ready || any || lacks_its_object(bench, input.key))) {
		VEC_PUSH(NULL, early->keys, input.key);
	} else if (ready) {
		early->keys.count = early->replayed = 0;
		dispatch_input(bench, input);
	}
}

/* A key that can act does not wait behind those that cannot. */
bool early_keys_are_due(const EarlyKeys *early, Workbench *bench)
{
	for (size_t i = early->replayed; i < early->keys.count; i++)
		if (!lacks_its_object(bench, early->keys.at[i]))
			return workbench_is_ready(bench);
	return false;
}

void early_keys_replay_one(EarlyKeys *early, Workbench *bench)
{
	dispatch_input(bench, (Input){early->keys.at[early->replayed++]});
}
