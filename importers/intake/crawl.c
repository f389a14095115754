#include "importers/intake/crawl.h"

#include "core/model/study.h"
#include "importers/guess/names.h"
#include "importers/intake/file_reader.h"
#include "importers/source/demo.h"
#include "importers/source/file_names.h"
#include "importers/source/threads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Links to folders may lead on to further ones only so often, or a web of them would never end. */
enum { MOST_LINKS_FOLLOWED = 4 };

typedef struct CrawlJob {
	const Root *root;
	const char *real_root; /* without links */
	const char *disk_path, *path;
	int depth, links;
	bool is_folder;
} CrawlJob;

typedef struct Crawl {
	pthread_mutex_t lock;
	pthread_cond_t changed;
	VEC(CrawlJob) jobs;
	size_t busy, reused;
	atomic_int spare_cpus;
	Arena paths;
	Arena *arena; /* of the list of batches */
	BatchList batches;
	const ReadOptions *options;
	Map previous; /* batches by key */
} Crawl;

static void add_job(Crawl *crawl, CrawlJob job)
{
	pthread_mutex_lock(&crawl->lock);
	job.disk_path = arena_string(&crawl->paths, job.disk_path);
	job.path = arena_string(&crawl->paths, job.path);
	VEC_PUSH(NULL, crawl->jobs, job);
	crawl->spare_cpus--;
	pthread_cond_signal(&crawl->changed);
	pthread_mutex_unlock(&crawl->lock);
}

static Stamp stamp_of(const struct stat *status)
{
	return (Stamp){(int64_t)status->st_ino, status->st_size,
	               (int64_t)status->st_mtim.tv_sec * 1000000000 + status->st_mtim.tv_nsec, (int64_t)status->st_dev};
}

static bool stamps_equal(Stamp a, Stamp b)
{
	return a.inode == b.inode && a.size == b.size && a.changed_ns == b.changed_ns;
}

static void read_descriptor(Intake *intake, const char *path, int descriptor)
{
	Stream *stream = stream_from_descriptor(descriptor, intake->options->progress);
	if (intake->options->checksums)
		stream = stream_checksummed(stream);
	intake_stream(intake, path, stream);
	bool used = false;
	VEC_EACH (file, intake->batch->files)
		used |= file->format != NULL;
	if (intake->options->checksums && used)
		intake->batch->checksum = stream_checksum(&intake->batch->arena, stream);
	stream_close(stream, NULL);
}

static void read_file(Intake *intake, const CrawlJob *job, Batch *earlier)
{
	Batch *batch = intake->batch;
	struct stat status;
	/* Without blocking, in case a FIFO has taken the file's place. */
	int descriptor = open(job->disk_path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (job->depth ? O_NONBLOCK : 0));
	if (descriptor < 0 || fstat(descriptor, &status)) {
		intake_unreadable(intake, job->path, strerror(errno));
	} else {
		batch->stamp = stamp_of(&status);
		intake->may_grow = intake->options->watch;
		if (earlier && earlier->reader && earlier->stamp.inode == batch->stamp.inode &&
		    intake_appended(intake, job->path, earlier->reader, descriptor))
			earlier->reader = NULL;
		else
			read_descriptor(intake, job->path, descriptor);
		if (batch->files.count == 1 && text_equal(path_base(batch->files.at->path), path_base(job->path))) {
			batch->files.at->disk_path = arena_string(&batch->arena, job->disk_path);
			batch->files.at->changed_unix_s = (double)status.st_mtim.tv_sec;
		}
	}
	if (descriptor >= 0)
		close(descriptor);
}

static void gather_file(Intake *intake, const Gatherer *gatherer, const CrawlJob *file)
{
	int descriptor = gatherer->reads_content ? open(file->disk_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
	Stream *content = descriptor >= 0 ? stream_from_descriptor(descriptor, intake->options->progress) : NULL;
	intake_gather(intake, gatherer, file->path, content);
	stream_close(content, NULL);
	if (descriptor >= 0)
		close(descriptor);
}

static bool lies_within(const char *path, const char *folder)
{
	size_t length = strlen(folder);
	return text_starts(path, folder) && (!path[length] || path[length] == '/' || length == 1);
}

/* A link to the source's own folders would count them twice, and one to a folder above it would loop. */
static bool worth_following(const CrawlJob *link, const CrawlJob *folder)
{
	char *target = realpath(link->disk_path, NULL), *here = realpath(folder->disk_path, NULL);
	bool seen_anyway =
	    target && lies_within(target, link->real_root) && !strstr(target + strlen(link->real_root), "/.");
	bool worth = target && here && link->links <= MOST_LINKS_FOLLOWED && !seen_anyway &&
	             !lies_within(link->real_root, target) && !lies_within(here, target);
	free(target);
	free(here);
	return worth;
}

typedef struct FolderEntry {
	const char *name;
	unsigned char type;
} FolderEntry;

/* Jobs are taken from the end, so they are added in reverse. */
static int by_name_reversed(const void *a, const void *b)
{
	return strcmp(((const FolderEntry *)b)->name, ((const FolderEntry *)a)->name);
}

/* By its name, as a link that leads nowhere. */
static bool may_be_results(const char *name)
{
	const char *dot = strrchr(name, '.');
	return length_without_archive(name) < strlen(name) || counter_start(name) ||
	       (dot && word_among(span_of(dot + 1), WORDS_EXTENSION));
}

static void visit_entry(Crawl *crawl, Intake *intake, const CrawlJob *folder, FolderEntry entry, bool skip_inputs,
                        Arena *scratch)
{
	CrawlJob job = {folder->root,
	                folder->real_root,
	                arena_printf(scratch, "%s/%s", folder->disk_path, entry.name),
	                arena_printf(scratch, "%s/%s", folder->path, entry.name),
	                folder->depth + 1,
	                folder->links + (entry.type == DT_LNK),
	                entry.type == DT_DIR};
	const char *folder_name = path_base(folder->path);
	const Gatherer *gatherer = gatherer_for(folder_name, entry.name);
	struct stat status = {.st_mode = DTTOIF(entry.type)};
	bool missing = (entry.type == DT_LNK || entry.type == DT_UNKNOWN) && stat(job.disk_path, &status);
	int cause = errno;
	job.is_folder = S_ISDIR(status.st_mode);
	if (is_hidden_name(entry.name)) {
		intake_skip(intake, job.path, IS_HIDDEN);
	} else if (skip_inputs && may_hold_inputs(span_of(entry.name)) &&
	           !(job.is_folder && gatherer_for(entry.name, NULL))) {
		intake_skip(intake, job.path, HOLDS_INPUTS);
	} else if (job.is_folder) {
		if (entry.type == DT_LNK && !worth_following(&job, folder))
			intake_skip(intake, job.path, "it is a link that loops, or leads to a folder that is read anyway");
		else if (job.depth > MOST_FOLDER_DEPTH)
			intake_damage(intake, folder->root->name, "its folders are nested deeper than the limit of 64");
		else
			add_job(crawl, job);
	} else if (gatherer && S_ISREG(status.st_mode)) {
		gather_file(intake, gatherer, &job);
	} else if (is_named_like_input(entry.name)) {
		intake_count_input(intake, job.path);
	} else {
		if (S_ISREG(status.st_mode))
			add_job(crawl, job);
		else if (is_usual_name(entry.name) || (missing && cause != ELOOP && may_be_results(entry.name)))
			intake_unreadable(intake, job.path, missing ? strerror(cause) : "it is not a regular file");
		else
			intake_leave_unread(intake, job.path, missing ? strerror(cause) : "it is not a regular file");
	}
}

static void read_folder(Crawl *crawl, Intake *intake, const CrawlJob *job, DIR *folder)
{
	Arena scratch = {0};
	VEC(FolderEntry) entries = {0};
	bool has_fuzzer_files = false;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (text_equal(entry->d_name, ".") || text_equal(entry->d_name, ".."))
			continue;
		VEC_PUSH(&scratch, entries, (FolderEntry){arena_string(&scratch, entry->d_name), entry->d_type});
		has_fuzzer_files |= entry->d_type != DT_DIR && is_usual_name(entry->d_name);
	}
	VEC_SORT(entries, by_name_reversed);
	if (job->depth)
		intake_folder(intake, job->path);
	VEC_EACH (entry, entries)
		if (!crawl->options->progress->cancelled)
			visit_entry(crawl, intake, job, *entry, has_fuzzer_files, &scratch);
	intake_finish(intake);
	arena_free(&scratch);
}

static void read_job(Crawl *crawl, Intake *intake, const CrawlJob *job, Batch *earlier)
{
	if (!job->depth && text_equal(job->disk_path, "-")) {
		read_descriptor(intake, job->path, STDIN_FILENO);
	} else if (!job->depth && text_equal(job->disk_path, DEMO_SOURCE)) {
		Stream demo = {.pending = demo_archive(), .ended = true};
		intake_stream(intake, job->path, &demo);
	} else if (!job->is_folder) {
		read_file(intake, job, earlier);
	} else {
		DIR *folder = opendir(job->disk_path);
		if (folder) {
			struct stat status;
			if (!fstat(dirfd(folder), &status))
				intake->batch->stamp = stamp_of(&status);
			read_folder(crawl, intake, job, folder);
			closedir(folder);
		} else if (errno == ENOMEM) {
			memory_exhausted();
		} else {
			notice_add(&intake->batch->arena, &intake->batch->notices, SEVERITY_WARNING,
			           "%s: the folder cannot be read, so its trials are missing: %s", job->path, strerror(errno));
		}
	}
}

/* A folder is listed again even if it is the same, since its files may have grown; but a gathered one is left alone. */
static Batch *run_job(Crawl *crawl, const CrawlJob *job, bool *unchanged)
{
	Batch *earlier = map_get(&crawl->previous, job->path);
	struct stat status;
	bool stamped = earlier && !stat(job->disk_path, &status);
	*unchanged = earlier && stamped && stamps_equal(earlier->stamp, stamp_of(&status));
	if (*unchanged && (!job->is_folder || (gatherer_for(path_base(job->path), NULL) && earlier->files.count))) {
		earlier->users++;
		return earlier;
	}
	Intake intake = {.options = crawl->options,
	                 .batch = batch_new(job->path),
	                 .source = job->root->name,
	                 .named_by_user = !job->depth,
	                 .spare_cpus = &crawl->spare_cpus};
	if (stamped)
		intake.batch->stamp = stamp_of(&status);
	read_job(crawl, &intake, job, earlier);
	return intake.batch;
}

static void *work(void *argument)
{
	Crawl *crawl = argument;
	pthread_mutex_lock(&crawl->lock);
	while (crawl->jobs.count || crawl->busy) {
		if (!crawl->jobs.count) {
			pthread_cond_wait(&crawl->changed, &crawl->lock);
			continue;
		}
		CrawlJob job = crawl->jobs.at[--crawl->jobs.count];
		if (crawl->options->progress->cancelled)
			continue;
		crawl->busy++;
		pthread_mutex_unlock(&crawl->lock);
		bool unchanged;
		Batch *batch = run_job(crawl, &job, &unchanged);
		pthread_mutex_lock(&crawl->lock);
		VEC_PUSH(crawl->arena, crawl->batches, batch);
		crawl->reused += unchanged;
		crawl->busy--;
		crawl->spare_cpus++;
	}
	pthread_cond_broadcast(&crawl->changed);
	pthread_mutex_unlock(&crawl->lock);
	return NULL;
}

BatchList crawl(Arena *arena, const Root *roots, size_t count, const ReadOptions *options, const BatchList *previous,
                bool *changed)
{
	Crawl state = {.lock = PTHREAD_MUTEX_INITIALIZER,
	               .changed = PTHREAD_COND_INITIALIZER,
	               .spare_cpus = options->jobs,
	               .arena = arena,
	               .options = options};
	if (previous)
		VEC_EACH (batch, *previous)
			map_put(&state.previous, (*batch)->key, *batch);
	bool any_folder = false;
	for (size_t i = count; i-- > 0;) {
		struct stat status;
		char *real = realpath(roots[i].disk_path, NULL);
		bool is_folder = real && !stat(real, &status) && S_ISDIR(status.st_mode);
		add_job(&state, (CrawlJob){&roots[i], arena_string(&state.paths, real), roots[i].disk_path, roots[i].name,
		                           .is_folder = is_folder});
		any_folder |= is_folder;
		free(real);
	}
	run_on_threads(any_folder ? options->jobs : MIN(options->jobs, (int)count), work, &state);
	*changed = !previous || state.reused != previous->count || state.reused != state.batches.count;
	free(state.jobs.at);
	map_free(&state.previous);
	arena_free(&state.paths);
	return state.batches;
}
