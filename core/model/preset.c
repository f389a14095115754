#include "core/model/preset.h"

const Preset presets[PRESET_COUNT] = {
    [PRESET_SMITE] = {.family = "pair",
                      .has_own_test = true,
                      .test = TEST_SMITE,
                      .ends_at_last_row = true,
                      .has_no_guards = true,
                      .has_no_short = true,
                      .grid_points = 1000,
                      .rate_as_written = true,
                      .has_script_files = true,
                      .disclosure = "The numbers follow the Smite project's evaluation script."},
};
