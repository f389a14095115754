/* How much memory a tree of processes holds, by /proc. */
#pragma once

/* In MiB: their proportional shares, so that what a fork shares counts once, or the peak of one if that is more. */
double descendants_memory(long ancestor);
