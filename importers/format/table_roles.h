/* What the columns of a plain table mean, from their headers. */
#pragma once

#include "importers/format/sheet.h"

/* The first three are the levels of an id, and the four values are in the order of Quantity. */
typedef enum ColumnRole {
	AS_CONFIG,
	AS_TARGET,
	AS_TRIAL,
	AS_EDGES,
	AS_CORPUS,
	AS_CRASHES,
	AS_BUG_COUNT,
	AS_TIME,
	AS_RATE,
	AS_EXECUTIONS,
	AS_SEED,
	AS_MEASUREMENT,
	AS_BUG,
	AS_RULE,
	ROLE_COUNT,
} ColumnRole;

typedef struct Roles {
	int column[ROLE_COUNT]; /* -1 for none */
	Unit unit;
	double time_unit_s;
} Roles;

Roles roles_of(Cells header, const Settings *settings);
/* Whether such columns make a campaign. */
bool roles_suffice(const Roles *roles);
/* False, with the reason, when --column names a column that is not there, or a header comes twice. */
bool roles_check(const Roles *roles, Cells header, const Settings *settings, Error *error);
