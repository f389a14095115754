#include "importers/source/demo.h"

#include "core/base/embed.h"

EMBED_FILE(demo_bytes, "data/demo.tar.xz");

Span demo_archive(void)
{
	return EMBEDDED(demo_bytes);
}
