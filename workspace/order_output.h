/* An order as one of a study's outputs. */
#pragma once

#include "core/model/study.h"
#include "workspace/order.h"

/* It keeps the study's present choice of what is compared and drawn; exclusions and names go on following the study. */
bool study_keep_order(Study *study, Order order, const char *file, Error *error);
