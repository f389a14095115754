#include "importers/reading/plan.h"

TablePlan plan_new(Region region)
{
	TablePlan plan = {.region = region, .more_crashes = -1, .missed = -1, .denominator = -1};
	EACH (column, plan.column, ROLE_COUNT)
		*column = -1;
	EACH (key, region.keys.at, region.keys.count)
		plan_add_key(&plan, *key, -1);
	return plan;
}

void plan_add_key(TablePlan *plan, Key key, int column)
{
	if (plan->key_count < MOST_KEYS)
		plan->keys[plan->key_count++] = (KeyColumn){key, column};
	else
		plan->lacks_keys = true;
}

bool plan_has_key(const TablePlan *plan, Role role)
{
	EACH (key, plan->keys, plan->key_count)
		if (key->key.role == role && key->key.force >= FORCE_NAME)
			return true;
	return false;
}
