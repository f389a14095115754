#include "workspace/safe_output.h"
#include "exporters/atomic_file.h"
#include "exporters/markup/standalone.h"
#include "importers/source/file_names.h"

#include <sys/stat.h>

static bool would_replace(const char *output, struct stat *status)
{
	return output && !text_equal(output, "-") && !stat(output, status) && S_ISREG(status->st_mode);
}

static bool refuse(const char *output, const char *what, Error *error)
{
	return error_set(error, "%s is %s, and is not written to", output, what);
}

bool output_spares_file(const char *output, const char *path, const char *what, Error *error)
{
	struct stat target, status;
	return !path || !would_replace(output, &target) || stat(path, &status) || status.st_dev != target.st_dev ||
	       status.st_ino != target.st_ino || refuse(output, what, error);
}

bool output_spares_sources(const char *output, NameList sources, Error *error)
{
	VEC_EACH (source, sources)
		if (!output_spares_file(output, text_equal(*source, "-") ? "/dev/stdin" : *source, "a source", error))
			return false;
	return true;
}

static bool is_used(const InputFile *file, const Campaign *campaign)
{
	VEC_EACH (line, campaign->skipped)
		if (text_equal(line->path, file->path))
			return false;
	return file->format != NULL;
}

bool output_spares_inputs(const char *output, const Data *data, Error *error)
{
	struct stat target;
	if (!would_replace(output, &target))
		return true;
	VEC_EACH (batch, data->inventory->batches) {
		if ((*batch)->stamp.device != (int64_t)target.st_dev || (*batch)->stamp.inode != (int64_t)target.st_ino)
			continue;
		VEC_EACH (file, (*batch)->files)
			if (is_used(file, data->campaign))
				return refuse(output, "one of the inputs", error);
	}
	return true;
}

bool output_spares_document(const char *output, Error *error)
{
	enum { MOST_BYTES_SEARCHED = 1 << 20 };
	struct stat status;
	Buffer text = {0};
	if (would_replace(output, &status))
		file_slurp(output, MOST_BYTES_SEARCHED, &text);
	Span content = span_of_buffer(&text);
	bool is_latex =
	    content.length &&
	    (has_extension(output, "tex ltx sty cls") ? span_find(content, "\\") : span_find(content, "\\documentclass"));
	bool is_safe = !is_latex || latex_is_ours(content);
	buffer_free(&text);
	return is_safe ||
	       error_set(error,
	                 "%s is LaTeX that fuzzstat did not write, and is left alone; name another file, and \\input that",
	                 output);
}
