/* Every number by which readings are weighed. A point is about a factor of two in the odds. */
#pragma once

typedef struct Weights {
	double rival_margin; /* a reading that lies closer than this to the best makes the best a guess */
	/* Penalties, each for a share from 0 to 1. A target's trials differ in: */
	double program, program_family, map_size, map_scale;
	double builds; /* at most, over their number, where the programs may be builds of one */
	/* Several targets have the same: */
	double shared_program, shared_map_size, shared_fixed_map;
	/* Options differ within a config, within all where there is none, or within a cell; or several configs share them.
	 */
	double options, options_without_config, options_in_cell, shared_options;
	double unlike_fellows, most_unlike_fellows; /* for each factor of e in the variance of a cell's values */
	double no_comparison, lone_target, empty_cells;
	double single_trials, single_when_joined, single_among_equals, uneven_cells;
	double recurring_words_as_trials, words_as_trials, words_as_only_trials, counter_as_name;
	double pooled_source, pooled_remark, pooled_counter, pooled_factor;
	double joined_configs, joined_without_target, joined_targets, empty_names, source_as_name, joined_source,
	    split_counter, unused_level;
	double unlikely_measurement, missed_measurement;
	double label_overruled, place_overruled;
	double target_first, trial_first, skipped_level;
	double names, most_names; /* a gain, for each unit by which names lean to their roles */
	double telling_names;     /* the gain from which names settle a list of single trials */
	/* Among rivals alone: for each factor of e by which values spread more than configs' usually do. */
	double spread, usual_spread, least_spread, most_spread;
	/* How far a name leans to a config, or below 0 to a target. */
	double baseline_name, fuzzer_name, config_name, name_with_config_word, target_name, one_name_for_all;
	/* How much names look like a counter. */
	double leaping_numbers, serial_names, numbered_siblings;
	/* How well a name fits a level when paths are lined up. */
	double same_name, both_numbered, both_words, unlike_names, both_last, fuller_level;
} Weights;

extern const Weights weights;
