#include "tui/workbench/loader.h"

#include "importers/import.h"

Data *data_new(Inventory *inventory, const Settings *settings, bool watching, Error *error)
{
	Campaign *campaign = inventory ? campaign_import(inventory, settings, watching, error) : NULL;
	if (!campaign) {
		inventory_free(inventory);
		return NULL;
	}
	Data *data = NEW(Data, 1);
	*data = (Data){inventory, campaign, 1};
	return data;
}

Data *data_hold(Data *data)
{
	if (data)
		data->users++;
	return data;
}

void data_release(Data *data)
{
	if (!data || --data->users)
		return;
	campaign_free(data->campaign);
	inventory_free(data->inventory);
	free(data);
}

/* A fuzzer can die without touching a file. */
static bool has_running_trials(const Data *data)
{
	VEC_EACH (trial, data->campaign->trials)
		if (trial->running)
			return true;
	return false;
}

static void load(Task *task)
{
	Loader *loader = (Loader *)task;
	ReadOptions options = {loader->study->settings, &loader->progress, loader->jobs, loader->watching};
	Inventory *inventory = inventory_read(loader->study->sources, &options,
	                                      loader->previous ? loader->previous->inventory : NULL, &loader->error);
	if (inventory && loader->quiet && loader->previous && !inventory->changed && !has_running_trials(loader->previous))
		inventory_free(inventory);
	else
		loader->data = data_new(inventory, loader->study->settings, loader->watching, &loader->error);
}

Loader *loader_start(const Study *study, Data *previous, int jobs, bool watching, bool quiet)
{
	Loader *loader = NEW(Loader, 1);
	*loader = (Loader){{load}, study_copy(study), data_hold(previous), jobs, watching, quiet};
	task_start(&loader->task);
	return loader;
}

void loader_free(Loader *loader)
{
	if (!loader)
		return;
	loader->progress.cancelled = true;
	while (!task_wait(&loader->task, 100))
		continue;
	data_release(loader->data);
	data_release(loader->previous);
	study_free(loader->study);
	free(loader);
}
