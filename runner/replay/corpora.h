/* Trials that are nothing but a folder of inputs. */
#pragma once

#include "importers/intake/inventory.h"

/* Each folder of inputs in the sources is a trial, so that the usual solver can name them. */
Inventory *corpora_inventory(NameList sources);
