/* fuzzstat pack -o FILE */
#include "exporters/pack.h"
#include "cli/commands.h"

#include <unistd.h>

static void add_manifest(Pack *pack, const Inventory *inventory, Arena *arena)
{
	NameList sources = {0};
	VEC_EACH (file, inventory->files)
		if (!sources.count || !text_equal(VEC_LAST(sources), (*file)->source))
			VEC_PUSH(arena, sources, (*file)->source);
	Span text = span_of(pack_manifest(arena, sources));
	pack_add(pack, PACK_MANIFEST, &text, NULL);
}

bool write_pack(Dataset *dataset, Options *options, const char *path, Error *error)
{
	Pack *pack = pack_open(path, error);
	if (!pack)
		return false;
	bool read = dataset_open(dataset, options,
	                         (ReadOptions){.tap = pack_add, .tap_file = pack_add_file, .tap_context = pack}, error);
	if (read)
		add_manifest(pack, dataset->inventory, &options->arena);
	return pack_close(pack, read, error);
}

ExitStatus run_pack(Options *options, Error *error)
{
	const char *output = options->value[OPTION_OUTPUT];
	if (!output || (text_equal(output, "-") && isatty(STDOUT_FILENO))) {
		error_set(error, "a pack needs a file or a pipe: fuzzstat pack -o FILE SOURCE...");
		return STATUS_TROUBLE;
	}
	Dataset dataset = {0};
	bool done = write_pack(&dataset, options, output, error);
	dataset_close(&dataset);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
