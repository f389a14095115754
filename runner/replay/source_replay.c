#include "runner/replay/source_replay.h"

#include "runner/replay/coverage_text.h"

enum { MOST_IN_A_BATCH = 256, MOST_IN_A_PIECE = 16, MOST_TIMES_TAKEN_SINGLY = 16 };

/* A function of the profile, and the first input that enters it. */
typedef struct FirstEntry {
	size_t function;
	const QueuedInput *input;
} FirstEntry;

typedef VEC(FirstEntry) FirstList;

/* Inputs of one step that one thread runs: for libFuzzer, in one process. */
typedef struct InputBatch {
	QueuedInput *inputs;
	size_t count, step;
	Counts counts;
	FirstList firsts; /* on the heap */
} InputBatch;

/* The inputs up to a time of the grid. */
typedef struct Step {
	double time_s; /* of its last input */
	SourceTotals totals;
	bool is_taken;
} Step;

typedef struct TrialReplay {
	const SourceBuild *build;
	const SourceRequest *request;
	const ReplayOptions *options;
	Arena arena;
	VEC(InputBatch) pieces;
	VEC(Step) steps;
	VEC(size_t) wanted; /* the steps to take in this round */
} TrialReplay;

/* The next round time at or after it. They lie at most a quarter of the time apart, and never over an hour. */
static double grid_time(double time_s)
{
	static const double spacings[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600};
	double spacing = spacings[0];
	EACH (candidate, spacings, COUNT_OF(spacings))
		spacing = 4 * *candidate < time_s ? *candidate : spacing;
	return ceil(time_s / spacing) * spacing;
}

static void plan(TrialReplay *replay)
{
	InputList inputs = replay->request->inputs;
	double horizon_s = replay->request->horizon_s;
	size_t times = 0, most = replay->build->tools.binary->is_libfuzzer ? MOST_IN_A_BATCH : MOST_IN_A_PIECE;
	for (size_t i = 1; i < inputs.count; i++)
		times += inputs.at[i].time_s > inputs.at[i - 1].time_s;
	VEC_EACH (input, inputs) {
		double last_s = replay->steps.count ? VEC_LAST(replay->steps).time_s : NAN;
		bool begins_step = !replay->steps.count ||
		                   input->time_s > (times < MOST_TIMES_TAKEN_SINGLY ? last_s : grid_time(last_s)) ||
		                   (last_s <= horizon_s && input->time_s > horizon_s);
		if (begins_step)
			VEC_PUSH(&replay->arena, replay->steps, (Step){0});
		if (begins_step || VEC_LAST(replay->pieces).count == most)
			VEC_PUSH(&replay->arena, replay->pieces, (InputBatch){input, 0, replay->steps.count - 1});
		VEC_LAST(replay->steps).time_s = input->time_s;
		VEC_LAST(replay->pieces).count++;
	}
}

static bool enters(ProfileFunctions functions, Counts counts, size_t function)
{
	return counts_have(counts, functions.at[function].slot);
}

static bool run_singly(Profiler *profiler, InputBatch *piece, QueuedInput *input, Error *error)
{
	Counts counts = {0};
	bool done = profiler_run(profiler, input, 1, &counts, error);
	if (done && input->fate == FATE_RAN) {
		ProfileFunctions functions = profiler_functions(profiler);
		for (size_t function = 0; function < functions.count; function++)
			if (enters(functions, counts, function) && !enters(functions, piece->counts, function))
				VEC_PUSH(NULL, piece->firsts, (FirstEntry){function, input});
		counts_add(&piece->counts, counts);
	}
	free(counts.at);
	return done;
}

static bool run_piece(void *context, size_t index, Error *error)
{
	TrialReplay *replay = context;
	InputBatch *piece = &replay->pieces.at[index];
	Profiler *profiler = replay->build->profiler;
	bool done = true;
	if (replay->build->tools.binary->is_libfuzzer)
		done = profiler_run(profiler, piece->inputs, piece->count, &piece->counts, error);
	else
		EACH (input, piece->inputs, piece->count)
			done = done && run_singly(profiler, piece, input, error);
	replay->options->progress->files += piece->count;
	return done;
}

/* Lists, for each batch, the functions that no earlier one entered. Their inputs are still to be found. */
static void list_new_functions(TrialReplay *replay)
{
	ProfileFunctions functions = profiler_functions(replay->build->profiler);
	for (size_t function = 0; function < functions.count; function++)
		VEC_EACH (piece, replay->pieces)
			if (enters(functions, piece->counts, function)) {
				VEC_PUSH(NULL, piece->firsts, (FirstEntry){function});
				break;
			}
}

/* Runs the first half of the inputs again, and follows each function into the half that enters it first. */
static bool bisect(Profiler *profiler, const QueuedInput **inputs, size_t count, FirstEntry *firsts, size_t wanted,
                   Error *error)
{
	if (count < 2 || !wanted) {
		EACH (first, firsts, wanted)
			first->input = inputs[0];
		return true;
	}
	size_t half = count / 2, early = 0;
	QueuedInput *copies = NEW(QueuedInput, half);
	for (size_t i = 0; i < half; i++)
		copies[i] = *inputs[i];
	Counts counts = {0};
	bool done = profiler_run(profiler, copies, half, &counts, error);
	EACH (first, firsts, wanted)
		if (enters(profiler_functions(profiler), counts, first->function)) {
			FirstEntry moved = firsts[early];
			firsts[early++] = *first;
			*first = moved;
		}
	free(counts.at);
	free(copies);
	return done && bisect(profiler, inputs, half, firsts, early, error) &&
	       bisect(profiler, inputs + half, count - half, firsts + early, wanted - early, error);
}

static bool find_first_inputs(void *context, size_t index, Error *error)
{
	TrialReplay *replay = context;
	InputBatch *piece = &replay->pieces.at[index];
	if (!piece->firsts.count)
		return true;
	const QueuedInput **ran = NEW(const QueuedInput *, piece->count);
	size_t count = 0;
	EACH (input, piece->inputs, piece->count)
		if (input->fate == FATE_RAN)
			ran[count++] = input;
	bool done = bisect(replay->build->profiler, ran, count, piece->firsts.at, piece->firsts.count, error);
	free(ran);
	return done;
}

static bool take_step(TrialReplay *replay, size_t step, bool full, CoverageExport *export, Error *error)
{
	Counts sum = {0};
	VEC_EACH (piece, replay->pieces)
		if (piece->step <= step)
			counts_add(&sum, piece->counts);
	Buffer profile = {0};
	profiler_write(replay->build->profiler, sum, &profile);
	bool done = llvm_export(&replay->build->tools, span_of_buffer(&profile), full, export, error);
	replay->steps.at[step].totals = export_totals(export);
	replay->steps.at[step].is_taken = true;
	buffer_free(&profile);
	free(sum.at);
	return done;
}

static bool take_wanted_step(void *context, size_t index, Error *error)
{
	TrialReplay *replay = context;
	CoverageExport export;
	bool done = take_step(replay, replay->wanted.at[index], false, &export, error);
	export_free(&export);
	return done;
}

static bool totals_differ(const Step *a, const Step *b)
{
	bool differ = false;
	for (SourceTotal total = 0; total < TOTAL_COUNT; total++)
		differ |= a->totals.covered[total] != b->totals.covered[total];
	return differ;
}

/* An export costs as much as thousands of inputs. Coverage never falls, so none is needed between two equal ones. */
static bool take_steps(TrialReplay *replay, Error *error)
{
	const Step *steps = replay->steps.at;
	if (!steps[0].is_taken)
		VEC_PUSH(&replay->arena, replay->wanted, 0);
	while (replay->wanted.count) {
		if (!run_tasks(replay->options, replay->request->jobs, replay->wanted.count, take_wanted_step, replay, error))
			return false;
		replay->wanted.count = 0;
		for (size_t low = 0, high = 1; high < replay->steps.count; high++) {
			if (!steps[high].is_taken)
				continue;
			if (high > low + 1 && totals_differ(&steps[low], &steps[high]))
				VEC_PUSH(&replay->arena, replay->wanted, (low + high) / 2);
			low = high;
		}
	}
	return true;
}

static void write_curve(const TrialReplay *replay, Buffer *out)
{
	const Step *last = replay->steps.at;
	if (last->time_s > 0)
		coverage_text_totals(out, 0, &(SourceTotals){0});
	coverage_text_totals(out, last->time_s, &last->totals);
	VEC_EACH (step, replay->steps)
		if (step->is_taken && totals_differ(step, last)) {
			coverage_text_totals(out, step->time_s, &step->totals);
			last = step;
		}
	double end_s = fmax(replay->request->end_s, VEC_LAST(replay->steps).time_s);
	if (end_s > last->time_s)
		coverage_text_totals(out, end_s, &last->totals);
}

static bool write_reach(TrialReplay *replay, const CoverageExport *export, Buffer *out)
{
	const Catalog *catalog = &replay->build->catalog;
	ProfileFunctions functions = profiler_functions(replay->build->profiler);
	Covered covered;
	if (!catalog_match(&replay->arena, catalog, export, &covered))
		return false;
	Map by_name = {0};
	VEC_EACH (piece, replay->pieces)
		VEC_EACH (first, piece->firsts) {
			uint64_t hash = functions.at[first->function].name_hash;
			MapEntry *entry = map_entry(&by_name, (Span){(const char *)&hash, sizeof hash});
			if (!entry->value || first->input < ((FirstEntry *)entry->value)->input)
				entry->value = first;
		}
	Entered *entered = ARENA_NEW(&replay->arena, Entered, catalog->program.functions.count);
	bool matched = true;
	VEC_EACH (instance, covered.instances) {
		const FirstEntry *first = map_find(&by_name, (Span){(const char *)&instance->name_hash, sizeof(uint64_t)});
		Entered *function = &entered[instance->function];
		matched &= first != NULL;
		if (first && (!function->input || first->input < function->input))
			function->input = first->input;
		function->branches = MAX(function->branches, instance->branches);
	}
	map_free(&by_name);
	coverage_text_reach(out, entered, catalog->program.functions.count, covered.lines, covered.branches);
	return matched;
}

static bool summarise(TrialReplay *replay, Buffer *out, Error *error)
{
	const Binary *binary = replay->build->tools.binary;
	if (binary->is_libfuzzer) {
		list_new_functions(replay);
		if (!run_tasks(replay->options, replay->request->jobs, replay->pieces.count, find_first_inputs, replay, error))
			return false;
	}
	CoverageExport export;
	bool done = take_step(replay, replay->steps.count - 1, true, &export, error) &&
	            (write_reach(replay, &export, out) ||
	             error_set(error, "the profile does not match %s; was it rebuilt meanwhile?", binary->path));
	export_free(&export);
	if (!done || !take_steps(replay, error))
		return false;
	write_curve(replay, out);
	return true;
}

/* An empty corpus covers nothing, which is a result. */
static void write_nothing(const Program *program, double end_s, Buffer *out)
{
	uint64_t *zeros = NEW(uint64_t, bitmap_word_count(MAX(program->lines.count, program->branch_slots)) + 1);
	coverage_text_totals(out, known(end_s) ? 0 : NAN, &(SourceTotals){0});
	if (end_s > 0)
		coverage_text_totals(out, end_s, &(SourceTotals){0});
	coverage_text_reach(out, NULL, 0, (Bitmap){zeros, program->lines.count}, (Bitmap){zeros, program->branch_slots});
	free(zeros);
}

bool source_replay(const SourceBuild *build, const SourceRequest *request, Buffer *out, Error *error)
{
	TrialReplay replay = {build, request, build->tools.options};
	plan(&replay);
	bool done = run_tasks(replay.options, request->jobs, replay.pieces.count, run_piece, &replay, error),
	     any_ran = false;
	VEC_EACH (input, request->inputs)
		any_ran |= input->fate == FATE_RAN;
	if (!request->inputs.count)
		write_nothing(&build->catalog.program, request->end_s, out);
	else if (done && any_ran && replay.steps.count)
		done = summarise(&replay, out, error);
	VEC_EACH (piece, replay.pieces) {
		free(piece->counts.at);
		free(piece->firsts.at);
	}
	arena_free(&replay.arena);
	return done;
}
