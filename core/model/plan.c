#include "core/model/plan.h"

const PlanSection *section_named(SectionList sections, const char *name)
{
	VEC_EACH (section, sections)
		if (text_equal(section->name, name))
			return section;
	return NULL;
}

const char *plan_option(const Plan *plan, const PlanSection *config, const PlanSection *target, const char *key)
{
	const char *value = config ? fact_named(config->options, key) : NULL;
	if (!value && target)
		value = fact_named(target->options, key);
	return value ? value : fact_named(plan->options, key);
}

int plan_cores(const Plan *plan, const PlanSection *config, const PlanSection *target)
{
	const char *cores = plan_option(plan, config, target, "cores");
	return cores ? (int)CLAMP(strtol(cores, NULL, 10), 1, MOST_CPUS) : 1;
}
