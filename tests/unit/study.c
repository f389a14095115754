#include "config.h"

#include "core/model/study.h"
#include "exporters/study_write.h"
#include "importers/study_read.h"
#include "tests/support/test.h"

TEST(a_studys_outputs_survive_a_save_and_a_merge)
{
	Study *before = study_new((NameList){0}, NULL, (NameList){0}), *after = study_copy(before);
	StudyOutput output = {.file = "a.tex", .table = "main", .filter = "lua"};
	VEC_PUSH(&scratch, output.settings, (SettingEntry){SETTING_EXCLUDE, "new/lua/1", "shared core"});
	assert_true(study_add_output(after, &(StudyOutput){.file = "a.tex", .table = "summary"}, NULL));
	assert_true(study_add_output(after, &output, NULL));
	assert_false(study_add_output(after, &(StudyOutput){.file = "b.svg", .plot = "box", .sort = "p"}, NULL));
	assert_false(studies_agree(before, after));
	assert_true(study_write(after, "a.study", NULL));
	Study *read = study_read("a.study", NULL), *other = study_copy(before);
	assert_non_null(read);
	assert_true(studies_agree(read, after));
	assert_string_equal(study_output(read, "a.tex")->settings.at->value, "shared core");
	assert_true(study_add_output(other, &(StudyOutput){.file = "b.svg", .plot = "box"}, NULL));
	study_apply_changes(other, before, after);
	assert_int_equal(other->outputs.count, 2);
	assert_string_equal(study_output(other, "a.tex")->table, "main");
	Study *const all[] = {before, after, read, other};
	EACH (study, all, COUNT_OF(all))
		study_free(*study);
}
