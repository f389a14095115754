#include "runner/replay/llvm_tools.h"

#include "exporters/atomic_file.h"

#include <errno.h>

enum { DEADLINE_S = 1800, MOST_COMPLAINT_BYTES = 600 };

static const char *find_tool(Arena *arena, const char *name, const char *variable, int version, Error *error)
{
	const char *given = getenv(variable), *path;
	if (given && *given) {
		if (!(path = process_find(arena, given)))
			error_set(error, "%s names %s, which is not a program that can be run", variable, given);
		return path;
	}
	path = process_find(arena, arena_printf(arena, "%s-%d", name, version));
	if (!path && !(path = process_find(arena, name)))
		error_set(error, "measure needs %s, which is not in PATH; on Debian and Ubuntu, install llvm%s", name,
		          version ? arena_printf(arena, "-%d", version) : "");
	return path;
}

/* Rust has an LLVM of its own, whose tools rustup's component llvm-tools puts beside its libraries. */
static bool find_rust_tools(Arena *arena, LlvmTools *tools)
{
	Answer answer;
	if (!process_ask(arena, (const char *[]){"rustc", "--print", "target-libdir", NULL}, &answer) ||
	    !answer.lines.count)
		return false;
	tools->cov = process_find(arena, arena_printf(arena, "%s/../bin/llvm-cov", answer.lines.at[0]));
	tools->profdata = process_find(arena, arena_printf(arena, "%s/../bin/llvm-profdata", answer.lines.at[0]));
	return tools->cov && tools->profdata;
}

bool llvm_tools_find(Arena *arena, LlvmTools *tools, const Binary *binary, const ReplayOptions *options, Error *error)
{
	*tools = (LlvmTools){.binary = binary, .options = options};
	Error other = {""};
	if (binary->is_rust && !getenv("LLVM_COV") && find_rust_tools(arena, tools))
		return true;
	tools->cov = find_tool(arena, "llvm-cov", "LLVM_COV", binary->clang_version, error);
	tools->profdata =
	    find_tool(arena, "llvm-profdata", "LLVM_PROFDATA", binary->clang_version, tools->cov ? error : &other);
	return tools->cov && tools->profdata;
}

typedef struct Complaints {
	Buffer text;
	bool mismatched;
} Complaints;

static void hear(void *context, Span line)
{
	Complaints *complaints = context;
	complaints->mismatched |= span_find(line, "mismatched data") != NULL;
	if (complaints->text.length < MOST_COMPLAINT_BYTES)
		buffer_printf(&complaints->text, "%s%.300s", complaints->text.length ? "; " : "", line.at);
}

static bool run_tool(const LlvmTools *tools, NameList words, const char *output, Error *error)
{
	Complaints complaints = {0};
	ProcessSpec spec = {.command = words, .output = output, .hear = hear, .context = &complaints};
	ProcessResult result;
	bool done = process_run(&spec, &(double){process_clock_s() + DEADLINE_S}, &tools->options->progress->cancelled,
	                        &result, error);
	/* llvm-cov only warns of this, and leaves those functions out of its totals. */
	if (done && complaints.mismatched)
		done = error_set(error, "the profile does not match %s (%s); was it rebuilt, or does it start another build?",
		                 tools->binary->path, buffer_text(&complaints.text));
	else if (done && (result.ending != ENDING_EXITED || result.code))
		done = error_set(error,
		                 "%s failed on %s: %s. It must be of the compiler's version; LLVM_COV and LLVM_PROFDATA "
		                 "name others%s",
		                 words.at[0], tools->binary->path,
		                 result.ending == ENDING_TIMED_OUT ? "it took over 30 minutes"
		                 : complaints.text.length          ? complaints.text.bytes
		                                                   : "it gave no reason",
		                 tools->binary->is_rust ? ", or `rustup component add llvm-tools` gets those of Rust" : "");
	buffer_free(&complaints.text);
	return done;
}

static NameList export_words(Arena *arena, const LlvmTools *tools, const char *profile, const char *format,
                             const char *extent)
{
	const char *first[] = {tools->cov, "export", format, extent, "-num-threads=1", "-instr-profile", profile};
	NameList words = {ARENA_COPY(arena, &first[0], COUNT_OF(first)), COUNT_OF(first), COUNT_OF(first)};
	VEC_EACH (module, tools->binary->covered) {
		if (module > tools->binary->covered.at)
			VEC_PUSH(arena, words, "-object");
		VEC_PUSH(arena, words, module->path);
	}
	return words;
}

static bool export_in(Arena *arena, const char *folder, const LlvmTools *tools, Span profile, bool full,
                      CoverageExport *export, Error *error)
{
	const char *raw = arena_printf(arena, "%s/raw", folder), *merged = arena_printf(arena, "%s/merged", folder),
	           *out = arena_printf(arena, "%s/out", folder);
	const char *merge[] = {tools->profdata, "merge", "-sparse", "-num-threads=1", raw, "-o", merged};
	StagedFile staged;
	if (!file_stage(&staged, raw, profile, false, error) || !file_commit(&staged, error) ||
	    !run_tool(tools, (NameList){merge, COUNT_OF(merge)}, NULL, error) ||
	    !run_tool(tools,
	              export_words(arena, tools, merged, "-format=text", full ? "-skip-expansions" : "-summary-only"), out,
	              error))
		return false;
	json_error_t fault;
	if (!(export->root = json_load_file(out, JSON_DECODE_INT_AS_REAL, &fault)))
		return error_set(error, "what %s wrote cannot be read: %s", tools->cov, fault.text);
	const json_t *data = json_array_get(json_object_get(export->root, "data"), 0);
	export->totals = json_object_get(data, "totals");
	export->functions = json_object_get(data, "functions");
	if (!json_object_get(export->totals, "branches"))
		return error_set(error, "%s counts no branches; that takes LLVM 12 or later", tools->cov);
	return !full ||
	       (run_tool(tools, export_words(arena, tools, merged, "-format=lcov", "-skip-functions"), out, error) &&
	        (file_slurp(out, SIZE_MAX, &export->lcov) || error_set(error, "cannot read %s: %s", out, strerror(errno))));
}

bool llvm_export(const LlvmTools *tools, Span profile, bool full, CoverageExport *export, Error *error)
{
	Arena arena = {0};
	*export = (CoverageExport){0};
	const char *folder = scratch_folder(&arena, tools->options->scratch, error);
	bool done = folder && export_in(&arena, folder, tools, profile, full, export, error);
	if (folder)
		remove_tree(folder);
	arena_free(&arena);
	return done;
}

void export_free(CoverageExport *export)
{
	json_decref(export->root);
	buffer_free(&export->lcov);
	*export = (CoverageExport){0};
}
