/* Every choice that shapes a result. One table serves the options, the study file and the settings dialog. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/model/margin_list.h"
#include "core/model/metric_rows.h"
#include "core/model/preset.h"
#include "core/model/stop_rule.h"
#include "core/stats/correction.h"
#include "core/stats/mann_whitney.h"

typedef enum SettingId {
	SETTING_METRIC,
	SETTING_BASELINE,
	SETTING_COMPARE,
	SETTING_HOURS,
	SETTING_SHORT,
	SETTING_TEST,
	SETTING_CORRECTION,
	SETTING_FAMILY,
	SETTING_ALPHA,
	SETTING_CENTER,
	SETTING_CONFIGS,
	SETTING_TARGETS,
	SETTING_MEASUREMENT,
	SETTING_TRUST_BUILDS,
	SETTING_GROUPS,
	SETTING_GROUP_BY,
	SETTING_MARGIN,
	SETTING_WATCH_ONLY,
	SETTING_BUDGET,
	SETTING_BATCH,
	SETTING_STOP,
	SETTING_EXPERIMENT,
	SETTING_EFFECT,
	SETTING_GOAL,
	SETTING_SEED_COVERAGE,
	SETTING_PHASES,
	SETTING_PRESET,
	SETTING_BAND,
	SETTING_AXIS,
	SETTING_LAYOUT,
	SETTING_HISTORY,
	SETTING_VALUE,
	SETTING_DECIMAL,
	SETTING_STEP,
	SETTING_DEPTH,
	SETTING_IGNORE_FRAMES,
	SETTING_COLUMN,
	SETTING_WHERE,
	SETTING_HEADER,
	SETTING_LINE,
	SETTING_MAP_SIZE,
	SETTING_RENAME,
	SETTING_EXCLUDE,
	SETTING_COLUMNS,
	SETTING_CELLS,
	SETTING_FOOTERS,
	SETTING_ORDER,
	SETTING_DECIMALS,
	SETTING_PAPER,
	SETTING_WIDTH,
	SETTING_CAPTION,
	SETTING_LABEL,
	SETTING_TABULAR,
	SETTING_MACRO,
	SETTING_PANELS,
	SETTING_AXIS_LABELS,
	SETTING_LEGEND,
	SETTING_HIGHLIGHT,
	SETTING_SEED_LINE,
	SETTING_COUNT,
} SettingId;

extern const char *const metric_names[METRIC_COUNT];
/* METRIC_COUNT when there is none of that name. */
MetricId metric_named(const char *name);

typedef enum ShortPolicy { SHORT_DROP, SHORT_CARRY } ShortPolicy;
typedef enum Family { FAMILY_METRIC, FAMILY_PAIR, FAMILY_ALL } Family;
typedef enum Center { CENTER_MEDIAN, CENTER_MEAN } Center;
typedef enum GroupBy { GROUP_RELATIVE, GROUP_ABSOLUTE } GroupBy;
typedef enum Band { BAND_IQR, BAND_MIN_MAX, BAND_NONE, BAND_CONFIDENCE } Band;
typedef enum AxisChoice { AXIS_TIME, AXIS_LOG_TIME, AXIS_EXECUTIONS } AxisChoice;
typedef enum ValueRole { VALUE_NONE, VALUE_TIME, VALUE_EDGES } ValueRole;
typedef enum Switch { SWITCH_OFF, SWITCH_ON } Switch;
typedef enum Decimal { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } Decimal;

typedef enum PaperId {
	PAPER_ARTICLE,
	PAPER_IEEE,
	PAPER_IEEE_COMPSOC,
	PAPER_ACM,
	PAPER_ACM_SMALL,
	PAPER_USENIX,
	PAPER_LLNCS,
	PAPER_COUNT
} PaperId;
typedef enum WidthChoice { WIDTH_AUTO, WIDTH_COLUMN, WIDTH_PAGE, WIDTH_GIVEN } WidthChoice;
typedef enum AxisLabels { AXIS_LABELS_SHARED, AXIS_LABELS_EACH } AxisLabels;
typedef enum LegendPlace { LEGEND_TOP, LEGEND_BOTTOM, LEGEND_NONE } LegendPlace;

/* What must be done again when a setting changes. */
typedef enum Reach { REACH_ANALYSIS, REACH_ASSEMBLY, REACH_READING } Reach;

typedef struct Settings Settings;

typedef struct SettingSpec {
	const char *name;
	const char *argument; /* how the value is shown in help; NULL for a choice */
	const char *choices;  /* space-separated, in the order of the enum */
	const char *fallback; /* the default, as text */
	const char *help;
	bool (*parse)(Settings *settings, const char *text, Error *error);
	size_t offset; /* of the field that a choice sets */
	Reach reach;
	bool keyed;         /* may repeat, once for each key */
	bool is_switch;     /* a choice of no and yes, whose option takes no value */
	bool is_particular; /* only the tables and figures that name it make use of it */
	/* For one of looks alone: the formats, tables and figures that show it, as latex, table:main or plot:curve. */
	const char *shown_by;
	const char *more; /* sentences after the help, or NULL; `code` is marked */

} SettingSpec;

extern const SettingSpec setting_specs[SETTING_COUNT];

/* A setting as the user gave it. */
typedef struct SettingEntry {
	SettingId id;
	const char *key; /* NULL unless the setting is keyed */
	const char *value;
	bool from_study; /* or from a pack: it was not typed for these sources */
} SettingEntry;

/* An amount of coverage that the user names. */
typedef struct Landmark {
	const char *target; /* NULL for all that are not named */
	double coverage;
} Landmark;

typedef VEC(Landmark) LandmarkList;

typedef struct MetricList {
	MetricId at[METRIC_COUNT];
	size_t count;
} MetricList;

/* The fields after `entries` are derived from them; change them through the functions below. */
struct Settings {
	Arena arena;
	VEC(SettingEntry) entries;

	MetricList metrics;
	NameList compare, configs, targets;
	LandmarkList goals, seed_coverages;
	double horizon_s; /* unknown unless --hours is a number */
	bool shortest_horizon;
	MarginList margins;
	NameList watch_only;
	double alpha, effect, phase_limits_s[2];
	bool effect_is_percent;
	int groups;
	int depth;               /* the frames of a stack that tell bugs apart */
	int trial_budget, batch; /* trials a side; the budget is 0 for none */
	StopRule stop;
	int experiment; /* from 1; 0 unless it is given */
	ShortPolicy short_policy;
	TestChoice test;
	Correction correction;
	Family family;
	Center center;
	GroupBy group_by;
	PresetId preset_id;
	Preset preset;
	Band band;
	AxisChoice axis;
	ValueRole value_role;
	Decimal decimal;
	Switch trust_builds;
	Switch history;
	double step_s; /* unknown unless it is given */
	/* How results look. */
	NameList cells, footers, order;
	int decimals; /* -1 for as many as the numbers deserve */
	int panels;   /* in a row; 0 for as many as suit */
	PaperId paper;
	WidthChoice width;
	double width_pt;
	AxisLabels axis_labels;
	LegendPlace legend;
	Switch tabular, seed_line;
};

Settings *settings_new(void);
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);

/* SETTING_COUNT when there is none of that name. */
SettingId setting_named(const char *name);
/* Sets an entry, or removes it when its value is NULL. A bad value changes nothing. */
bool settings_put(Settings *settings, SettingEntry entry, Error *error);
/* The same from an option's argument, which for a keyed setting is KEY=VALUE. */
bool settings_set(Settings *settings, SettingId id, const char *text, Error *error);
/* What the user gave, or NULL. */
const char *settings_given(const Settings *settings, SettingId id, const char *key);
/* Whether it is given, and by neither a study nor a pack. */
bool settings_typed(const Settings *settings, SettingId id, const char *key);
/* The value in force, as text. */
const char *settings_text(const Settings *settings, SettingId id);
/* Whether the preset gives it another default. */
bool settings_preset_decides(const Settings *settings, SettingId id);
/* The entry as an option's argument. */
const char *setting_argument(Arena *arena, const SettingEntry *entry);
/* The name that --rename gives, else `name`. */
const char *settings_printed_name(const Settings *settings, const char *name);
/* Whether any setting of at least that reach differs. */
bool settings_differ(const Settings *a, const Settings *b, Reach least);
/* Makes in `settings` every change that leads from `before` to `after`. */
void settings_apply_changes(Settings *settings, const Settings *before, const Settings *after);
/* The name of the n-th value of a choice. */
const char *setting_choice(Arena *arena, SettingId id, int index);
