#include "core/assemble/identity.h"

/* Past this many namesakes, each is its own trial unless its rows are another's. */
enum { MOST_COMPARED = 64 };

typedef enum Relation { RELATION_APART, RELATION_SAME, RELATION_CONFLICT } Relation;

static bool in_one_folder(const Placement *a, const Placement *b)
{
	size_t length = (size_t)(path_base(a->file) - a->file);
	return a->source == b->source && length == (size_t)(path_base(b->file) - b->file) &&
	       !strncmp(a->file, b->file, length);
}

static Relation relate(const Bundle *bundle, const Placement *parts, size_t count)
{
	bool overlap = false, differ = false, copied = false;
	const Placement *first = bundle->parts.at[0];
	VEC_EACH (earlier, bundle->parts)
		EACH (part, parts, count) {
			if (!records_overlap((*earlier)->record, part->record))
				continue;
			bool equal = record_fingerprint((*earlier)->record) == record_fingerprint(part->record);
			overlap = true;
			differ |= !equal;
			copied |= equal && (record_is_distinctive(part->record) ||
			                    (part->file_fingerprint && part->file_fingerprint == (*earlier)->file_fingerprint));
		}
	bool from_table = parts->origin != ORIGIN_FUZZER;
	if (copied || (from_table && !overlap && !(parts->record->problem && first->origin != ORIGIN_FUZZER)))
		return RELATION_SAME;
	if (parts->origin == ORIGIN_RESULTS && first->origin == ORIGIN_FUZZER && parts->source == first->source)
		return RELATION_SAME;
	if (parts->origin == ORIGIN_TABLE && first->origin == ORIGIN_TABLE && in_one_folder(first, parts))
		return differ ? RELATION_CONFLICT : RELATION_SAME;
	return RELATION_APART;
}

/* The components of each home that not all homes have at that place, counted from the right. */
static NameList *distinguishing_names(Arena *arena, const Bundle *bundles, size_t count)
{
	NameList *homes = ARENA_NEW(arena, NameList, count), *names = ARENA_NEW(arena, NameList, count);
	size_t deepest = 0;
	for (size_t i = 0; i < count; i++) {
		homes[i] = names_split(arena, bundles[i].parts.at[0]->home, '/');
		deepest = MAX(deepest, homes[i].count);
	}
	for (size_t place = deepest; place > 0; place--) {
		bool shared = true;
		EACH (home, homes, count)
			shared = shared && home->count >= place &&
			         text_equal(home->at[home->count - place], homes->at[homes->count - place]);
		for (size_t i = 0; i < count && !shared; i++)
			if (homes[i].count >= place)
				VEC_PUSH(arena, names[i], homes[i].at[homes[i].count - place]);
	}
	return names;
}

static void name_apart(Arena *arena, Bundle *bundles, size_t count)
{
	NameList *names = distinguishing_names(arena, bundles, count), firsts = {0};
	EACH (name, names, count)
		VEC_PUSH(arena, firsts, name->count ? name->at[0] : "");
	names_sort(&firsts);
	Map taken = {0};
	for (size_t i = 0; i < count; i++) {
		bundles[i].origin = names[i].count ? names[i].at[0] : bundles[i].parts.at[0]->home;
		names[i].count = MIN(names[i].count, firsts.count == count ? 1 : SIZE_MAX);
		VEC_PUSH(arena, names[i], bundles[i].name);
		bundles[i].name = names_join(arena, names[i], ":");
		if (!map_add(&taken, bundles[i].name))
			bundles[i].name = arena_printf(arena, "%s:%zu", bundles[i].name, i + 1);
	}
	map_free(&taken);
}

bool bundle_namesakes(Arena *arena, const Placement *placements, size_t count, BundleList *bundles, Error *error)
{
	size_t first_bundle = bundles->count;
	for (size_t start = 0, end = 0; start < count; start = end) {
		const Placement *parts = placements + start;
		while (end < count && text_equal(placements[end].home, parts->home) && placements[end].origin == parts->origin)
			end++;
		Bundle *chosen = NULL;
		for (size_t i = first_bundle; !chosen && i < MIN(bundles->count, first_bundle + MOST_COMPARED); i++) {
			Relation relation = relate(&bundles->at[i], parts, end - start);
			if (relation == RELATION_CONFLICT)
				return error_set(error,
				                 "%s and %s disagree about the trial %s/%s/%s; name the one to read as the source, or "
				                 "keep both with --column config=config+file",
				                 bundles->at[i].parts.at[0]->file, parts->file, parts->label[ROLE_CONFIG],
				                 parts->label[ROLE_TARGET], parts->label[ROLE_TRIAL]);
			chosen = relation == RELATION_SAME ? &bundles->at[i] : NULL;
		}
		if (!chosen) {
			VEC_PUSH(arena, *bundles, (Bundle){.name = parts->label[ROLE_TRIAL]});
			chosen = &VEC_LAST(*bundles);
		}
		EACH (part, parts, end - start)
			VEC_PUSH(arena, chosen->parts, part);
	}
	if (bundles->count > first_bundle + 1)
		name_apart(arena, bundles->at + first_bundle, bundles->count - first_bundle);
	return true;
}
