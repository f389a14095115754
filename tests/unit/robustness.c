/* No input may crash a reader or what follows it. Under the sanitizers, nor may it leak or overflow. */
#include "core/stats/random.h"
#include "tests/support/exercise.h"
#include "tests/support/test.h"

#include <glob.h>

static NameList files_in(const char *folder)
{
	glob_t found;
	NameList paths = {0};
	if (glob(TEXT("%s/*", fixture(folder)), 0, NULL, &found))
		return paths;
	EACH (path, found.gl_pathv, found.gl_pathc)
		VEC_PUSH(&scratch, paths, arena_string(&scratch, *path));
	globfree(&found);
	return paths;
}

TEST(every_sample_is_read_and_survives_being_cut_or_changed)
{
	gsl_rng *random = random_new();
	NameList samples = files_in("formats");
	assert_true(samples.count >= 20);
	VEC_EACH (path, samples) {
		const char *name = path_base(*path);
		Span bytes = read_bytes(*path);
		REQUIRE(exercise_reader(name, bytes) || text_among(name, "fuzz_bitmap fuzzer_setup captainrc manifest.json"),
		        "%s gives no trial", name);
		for (int round = 0; round < 60; round++) {
			char *changed = arena_span(&scratch, bytes.at, bytes.length);
			changed[random_below(random, bytes.length)] = "0123456789,;\"\n\r\t -.e\xff"[random_below(random, 22)];
			exercise_reader(name, (Span){changed, round % 2 ? bytes.length : random_below(random, bytes.length)});
		}
	}
	gsl_rng_free(random);
}
