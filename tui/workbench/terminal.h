#pragma once

#include "tui/workbench/terminal/terminal.h"
