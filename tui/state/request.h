/* What the user can ask for. A key or a click becomes a request, once; the help and the bottom bar follow the table. */
#pragma once

#include "tui/terminal/input.h"

typedef enum RequestId {
	REQUEST_NONE,
	REQUEST_HELP,
	REQUEST_FIND_ACTION,
	REQUEST_CLOSE,
	REQUEST_QUIT,
	REQUEST_NEXT_VIEW,
	REQUEST_PREVIOUS_VIEW,
	REQUEST_TREND,
	REQUEST_DOWN,
	REQUEST_UP,
	REQUEST_PAGE_DOWN,
	REQUEST_PAGE_UP,
	REQUEST_HALF_DOWN,
	REQUEST_HALF_UP,
	REQUEST_FIRST,
	REQUEST_LAST,
	REQUEST_RIGHT,
	REQUEST_LEFT,
	REQUEST_OPEN,
	REQUEST_BACK,
	REQUEST_FIND_TARGET,
	REQUEST_SEARCH,
	REQUEST_FILTER,
	REQUEST_SORT,
	REQUEST_PICK_SORT,
	REQUEST_REVERSE,
	REQUEST_TOGGLE_PLOT,
	REQUEST_TOGGLE_GAPS,
	REQUEST_NEXT_METRIC,
	REQUEST_PICK_METRIC,
	REQUEST_NEXT_BASELINE,
	REQUEST_PICK_BASELINE,
	REQUEST_PICK_CONFIGS,
	REQUEST_PICK_TARGETS,
	REQUEST_PICK_MEASUREMENT,
	REQUEST_NEXT_CORRECTION,
	REQUEST_EARLIER,
	REQUEST_LATER,
	REQUEST_SETTINGS,
	REQUEST_GROUPS,
	REQUEST_NEXT_AXIS,
	REQUEST_NEXT_BAND,
	REQUEST_CURSOR_LEFT,
	REQUEST_CURSOR_RIGHT,
	REQUEST_ZOOM_IN,
	REQUEST_ZOOM_OUT,
	REQUEST_NEXT_FLAGGED,
	REQUEST_PREVIOUS_FLAGGED,
	REQUEST_MARK,
	REQUEST_EXCLUDE,
	REQUEST_EXCLUDE_SECTION,
	REQUEST_UNDO,
	REQUEST_REDO,
	REQUEST_NOTE,
	REQUEST_EXPORT,
	REQUEST_COPY,
	REQUEST_SWAP_LEVELS,
	REQUEST_READINGS,
	REQUEST_LAYOUT,
	REQUEST_RELOAD,
	REQUEST_NEXT_THEME,
	REQUEST_NEXT_GLYPHS,
	REQUEST_REPAINT,

	/* These have no key of their own, and take what their comment names. */
	REQUEST_KEY,            /* number: a key, for a dialog */
	REQUEST_VIEW,           /* number; page, or SIZE_MAX for the last one seen */
	REQUEST_ENTER_VIEW,     /* number; text: a page, or NULL. Esc comes back */
	REQUEST_SHOW_TARGET,    /* text */
	REQUEST_COMPARE_SIDES,  /* of the selected change */
	REQUEST_SELECT,         /* number: a row; it is opened if it was selected already */
	REQUEST_MARK_ROW,       /* number */
	REQUEST_SCROLL,         /* number: rows */
	REQUEST_SORT_BY,        /* text: a column; in the grid, number */
	REQUEST_POINT,          /* from: a share of the curves' axis */
	REQUEST_ZOOM_TO,        /* from, to; REQUEST_ZOOM_IN with a number takes from too */
	REQUEST_SEEK,           /* text; number: whether to pass over the selected row */
	REQUEST_TRY_FILTER,     /* text, which may be unfinished */
	REQUEST_SET_FILTER,     /* text */
	REQUEST_EDIT_SETTING,   /* number */
	REQUEST_SET,            /* number, text */
	REQUEST_STEP_SETTING,   /* number; from: 1 or -1 */
	REQUEST_LEAD_METRIC,    /* number */
	REQUEST_CHOOSE_READING, /* number */
	REQUEST_PICK_ROLE,      /* number: the item */
	REQUEST_CHANGE_ROLE,    /* number: the role; text: the item's name */
	REQUEST_RESUME,         /* number: whether to */
	REQUEST_ADD_NOTE,       /* text */
	REQUEST_EXCLUDE_FOR,    /* text: the reason */
	REQUEST_PICK_EXPORT,
	REQUEST_OFFER_EXPORT, /* text: a name; number: whether it is a table's */
	REQUEST_RENAME,       /* text: all of OLD=NEW,... */
	REQUEST_WRITE_EXPORT, /* export */
	REQUEST_USE_THEME,    /* text */
	REQUEST_LEAVE,        /* number: whether the run is to stop */
	REQUEST_COUNT,
} RequestId;

typedef struct Request {
	RequestId id;
	long number;
	const char *text; /* borrowed */
	size_t page;
	double from, to;
	const struct Export *export;
} Request;

enum { MOST_KEYS = 2 };

typedef struct RequestSpec {
	uint32_t keys[MOST_KEYS];
	const char *name;  /* by which : finds it; NULL for a mere move */
	const char *label; /* in the bottom bar */
	const char *pair;  /* there, for its key and that of its opposite, which is the next request; may be NULL */
	const char *help;
} RequestSpec;

extern const RequestSpec request_specs[REQUEST_COUNT];

/* REQUEST_NONE for a key that does nothing. */
Request request_for_key(uint32_t key);
/* "Enter", "Ctrl-R", "↓" */
const char *key_name(Arena *arena, uint32_t key);
/* All of a request's keys. */
const char *request_keys(Arena *arena, RequestId id);
/* Moves an index as the request says; false if it is no move. */
bool request_moves(Request request, size_t *index, size_t count, int page);
