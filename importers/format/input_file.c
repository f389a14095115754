#include "importers/format/input_file.h"

#include "core/base/map.h"

#include <string.h>

uint64_t file_fingerprint(const InputFile *file)
{
	enum { FEWEST_TELLING_RECORDS = 4 };
	uint64_t sum = 0;
	EACH (record, file->records,
	      file->record_count < FEWEST_TELLING_RECORDS || !is_table_kind(file->kind) ? 0 : file->record_count) {
		uint64_t hash = record_fingerprint(record);
		EACH (key, record->keys.at, record->keys.count)
			hash = hash_bytes(hash, key->value, strlen(key->value));
		sum += hash;
	}
	return sum;
}
