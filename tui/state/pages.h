/* Which of a view's pages are listed: those whose table applies to these data, or can be built from them. */
#pragma once

#include "tui/state/view.h"

/* As far as can be told without building it. */
bool page_may_apply(const Workbench *bench, const Page *page);
/* It is listed until its table proves that it cannot be built. */
bool page_is_listed(const Workbench *bench, const Page *page);
/* Asks the worker for the tables that tell which of the current view's pages are listed. */
void pages_probe(Workbench *bench);
/* The next listed page of the current view in that direction, or the current one if there is no other. */
size_t page_beside(Workbench *bench, bool to_the_left);
/* Until the user chooses a page, a view shows the first that is listed. */
void pages_settle(Workbench *bench);
void page_choose(Place *place, size_t page);
