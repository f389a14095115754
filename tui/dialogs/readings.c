/* How the input is read: what each level and column is, and the other ways to tell configs from targets. */
#include "core/present/reading_words.h"
#include "tui/dialogs/dialogs.h"

enum { WIDTH = 76, NAME_WIDTH = 18, ROLE_WIDTH = 27, DETAIL_LINES = 2 };

typedef struct ReadingsDialog {
	Dialog dialog;
	size_t cursor, top;
} ReadingsDialog;

/* Just one is set. */
typedef struct ReadingLine {
	const Mapping *mapping;
	const ReadingItem *item;
} ReadingLine;
typedef VEC(ReadingLine) ReadingLines;

static void add_mappings(Arena *arena, const Campaign *campaign, ReadingLines *lines)
{
	if (campaign->mappings.count > 1)
		VEC_EACH (mapping, campaign->mappings)
			VEC_PUSH(arena, *lines, (ReadingLine){mapping});
}

/* A doubt comes first. */
static ReadingLines lines_of(Arena *arena, const Campaign *campaign)
{
	ReadingLines lines = {0};
	if (campaign->doubtful)
		add_mappings(arena, campaign, &lines);
	ItemOrder items = items_in_order(arena, campaign);
	VEC_EACH (item, items)
		VEC_PUSH(arena, lines, (ReadingLine){.item = *item});
	if (!campaign->doubtful)
		add_mappings(arena, campaign, &lines);
	return lines;
}

static void lay_cell(Scene *scene, Rect *line, int width, const char *text, Ink ink)
{
	Rect cell = rect_take_left(line, width);
	cell.width--;
	scene_text(scene, &cell, text, ink);
}

static void lay_item(Scene *scene, Rect line, const ReadingItem *item)
{
	Ink ink = item->role >= ROLE_IGNORED ? INK_QUIET : INK_TEXT;
	int width = line.width;
	lay_cell(scene, &line, MIN(NAME_WIDTH, width / 3), item->name ? item->name : item_subject(&scene->arena, item),
	         ink);
	lay_cell(scene, &line, MIN(ROLE_WIDTH, width / 3), item->role == ROLE_NONE ? "not needed" : role_words(item->role),
	         ink);
	scene_text(scene, &line, names_join(&scene->arena, item->samples, ", "), INK_QUIET);
}

static void lay_mapping(Scene *scene, Rect line, const Mapping *mapping)
{
	const char *status = mapping->is_rival ? "nearly as likely" : "unlikely";
	scene_text(
	    scene, &line,
	    SCENE_TEXT(scene, "%s (%s)", mapping_counts(&scene->arena, mapping), mapping->in_force ? "in force" : status),
	    mapping->in_force || mapping->is_rival ? INK_TEXT : INK_QUIET);
	scene_text(scene, &line, mapping->swaps ? "  swaps config and target" : "", INK_QUIET);
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	const Campaign *campaign = bench_campaign(bench);
	ReadingLines lines = lines_of(&scene->arena, campaign);
	Rect inside =
	    lay_frame(scene, area, WIDTH, (int)MIN(lines.count, 99) + DETAIL_LINES + 4,
	              campaign->doubtful ? "Which names are configs, and which are targets?" : "How the input is read");
	Rect detail = rect_take_bottom(&inside, DETAIL_LINES + 1);
	if (!lines.count)
		return;
	self->cursor = MIN(self->cursor, lines.count - 1);
	if (inside.height > 4)
		scene_paragraph(scene, rect_take_top(&inside, 2),
		                campaign->doubtful ? "The files leave some doubt. Enter settles it, and the study keeps that."
		                                   : "Enter changes a role, and the study keeps that.",
		                campaign->doubtful ? INK_WARNING : INK_TEXT);
	self->top = scrolled_top(self->top, self->cursor, inside.height);
	for (size_t i = self->top; i < lines.count && inside.height > 0; i++) {
		Rect whole = rect_take_top(&inside, 1), line = whole;
		scene_spot(scene, whole, (Request){REQUEST_SELECT, (long)i});
		scene_text(scene, &line, i == self->cursor ? "> " : "  ", INK_TEXT);
		if (lines.at[i].item)
			lay_item(scene, line, lines.at[i].item);
		else
			lay_mapping(scene, line, lines.at[i].mapping);
		if (i == self->cursor)
			scene_select(scene, whole);
	}
	ReadingLine chosen = lines.at[self->cursor];
	if (chosen.item)
		rect_take_top(&detail, 1);
	scene_paragraph(scene, detail,
	                chosen.item ? item_words(&scene->arena, chosen.item)
	                            : SCENE_TEXT(scene, "%s: %s", mapping_words(&scene->arena, chosen.mapping),
	                                         chosen.mapping->example),
	                INK_TEXT);
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	const Campaign *campaign = bench_campaign(bench);
	Arena arena = {0};
	ReadingLines lines = lines_of(&arena, campaign);
	ReadingLine line = self->cursor < lines.count ? lines.at[self->cursor] : (ReadingLine){0};
	arena_free(&arena);
	uint32_t key = request_key(request);
	bool chooses = key == KEY_CODE_ENTER || (request.id == REQUEST_SELECT && (size_t)request.number == self->cursor);
	if (chooses && line.item)
		return (Reply){{REQUEST_PICK_ROLE, line.item - campaign->items.at}, true};
	if (chooses && line.mapping)
		return (Reply){{REQUEST_CHOOSE_READING, line.mapping - campaign->mappings.at}, true};
	if (request.id == REQUEST_SELECT)
		self->cursor = (size_t)request.number;
	if (dialog_moves(request, true, &self->cursor, lines.count, 8))
		return (Reply){0};
	return (Reply){{key == 'q' ? REQUEST_QUIT : REQUEST_NONE}, key != 0};
}

Dialog *readings_dialog_new(void)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "choose"}, {KEY_CODE_DOWN, "next"}, {KEY_CODE_ESCAPE, "close"}, {'q', "quit"}, {0}};
	ReadingsDialog *self = NEW(ReadingsDialog, 1);
	self->dialog = (Dialog){lay_out, handle, NULL, keys};
	return &self->dialog;
}
