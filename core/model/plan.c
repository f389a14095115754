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

const char *const stop_rule_names[STOP_RULES] = {"targets", "overall", "best"};

StopRule stop_rule_named(const char *name)
{
	StopRule rule = 0;
	while (rule < STOP_RULES && !text_among(name, stop_rule_names[rule]))
		rule++;
	return rule;
}

Experiment plan_experiment(const Plan *plan, int index)
{
	int before = index ? plan->added_after[index - 1] : 0;
	return (Experiment){index, before, (index < plan->additions ? plan->added_after[index] : plan->trials) - before};
}

Experiment plan_experiment_of(const Plan *plan, int number)
{
	int index = 0;
	while (index < plan->additions && number > plan->added_after[index])
		index++;
	return plan_experiment(plan, index);
}
