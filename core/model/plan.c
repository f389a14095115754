#include "core/model/plan.h"

const PlanSection *section_named(SectionList sections, const char *name)
{
	VEC_EACH (section, sections)
		if (text_equal(section->name, name))
			return section;
	return NULL;
}
