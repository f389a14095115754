#pragma once

#include "core/tables/tables.h"

TableBuilder build_live;
