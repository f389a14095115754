/* The exact two-sided sign test. */
#pragma once

#include <stddef.h>

/* Ties are dropped by the caller. With no wins and no losses, p is 1. */
double sign_test(size_t wins, size_t losses);
