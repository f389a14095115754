#include "tui/dialogs/picker.h"

#include "core/base/unicode.h"
#include "tui/widgets/line_edit.h"

enum { WIDTH = 74, MOST_LINES = 24, MOST_NAME_WIDTH = 32 };

struct Picker {
	Dialog dialog;
	Arena arena;
	const char *title, *hint;
	VEC(Choice) choices;
	VEC(size_t) shown;
	size_t cursor, top; /* among those */
	int page;
	LineEdit edit;
	Request for_several;
	bool was_ticked; /* by the user */
};

Picker *picker_new(const char *title, const char *hint)
{
	Picker *self = NEW(Picker, 1);
	self->title = arena_string(&self->arena, title);
	self->hint = arena_string(&self->arena, hint);
	return self;
}

void picker_add(Picker *picker, Choice choice)
{
	const char **texts[] = {&choice.name, &choice.about, &choice.keys};
	EACH (text, texts, COUNT_OF(texts))
		**text = arena_string(&picker->arena, **text ? **text : "");
	choice.request.text = arena_string(&picker->arena, choice.request.text);
	VEC_PUSH(&picker->arena, picker->choices, choice);
}

typedef enum Closeness { LIKENESS_SAME, LIKENESS_START, LIKENESS_NAME, LIKENESS_ABOUT, LIKENESS_NONE } Closeness;

static Closeness closeness(Arena *arena, const Choice *choice, const char *typed, bool by_name_alone)
{
	const char *name = text_folded(arena, choice->name),
	           *about = by_name_alone ? "" : text_folded(arena, choice->about);
	if (text_starts(name, typed))
		return name[strlen(typed)] ? LIKENESS_START : LIKENESS_SAME;
	Closeness worst = LIKENESS_NAME;
	NameList words = names_split(arena, typed, ' ');
	VEC_EACH (word, words)
		worst = MAX(worst, strstr(name, *word) ? LIKENESS_NAME : strstr(about, *word) ? LIKENESS_ABOUT : LIKENESS_NONE);
	return worst;
}

static void narrow(Picker *self)
{
	Arena arena = {0};
	const char *typed = text_folded(&arena, buffer_text(&self->edit.text));
	Closeness *closenesses = ARENA_NEW(&arena, Closeness, self->choices.count);
	for (size_t i = 0; i < self->choices.count; i++)
		closenesses[i] = closeness(&arena, &self->choices.at[i], typed, self->for_several.id);
	self->shown.count = self->cursor = 0;
	for (Closeness wanted = 0; wanted < LIKENESS_NONE; wanted++)
		for (size_t i = 0; i < self->choices.count; i++)
			if (closenesses[i] == wanted)
				VEC_PUSH(&self->arena, self->shown, i);
	arena_free(&arena);
}

static void lay_choice(const Picker *self, Scene *scene, Rect line, size_t index, int name_width)
{
	const Choice *choice = &self->choices.at[self->shown.at[index]];
	Rect rest = line;
	scene_spot(scene, line, (Request){REQUEST_SELECT, (long)index});
	scene_text(scene, &rest, index == self->cursor ? "> " : "  ", INK_KEY);
	if (self->for_several.id)
		scene_text(scene, &rest, choice->in_force ? "[x] " : "[ ] ", INK_KEY);
	scene_text_right(scene, &rest,
	                 SCENE_TEXT(scene, " %s", choice->in_force && !self->for_several.id ? "in force" : choice->keys),
	                 INK_KEY);
	Rect name = rect_take_left(&rest, *choice->about ? name_width + 2 : rest.width);
	scene_text(scene, &name, choice->name, INK_TEXT);
	scene_text(scene, &rest, choice->about, INK_QUIET);
	if (index == self->cursor)
		scene_select(scene, line);
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	Picker *self = (Picker *)dialog;
	Rect inside = lay_frame(scene, area, area.width >= 110 ? WIDTH + 26 : WIDTH,
	                        (int)MIN(self->choices.count, MOST_LINES) + 4, self->title),
	     line = rect_take_top(&inside, 1);
	scene_text(scene, &line, "› ", INK_KEY);
	scene_text_right(scene, &line,
	                 self->edit.text.length ? SCENE_TEXT(scene, " %zu of %zu", self->shown.count, self->choices.count)
	                                        : "type to narrow",
	                 INK_QUIET);
	lay_line_edit(scene, line, &self->edit);
	scene_fill(scene, rect_take_top(&inside, 1), L'─', INK_FRAME);
	lay_hint(bench, scene, rect_take_bottom(&inside, 2), self->hint);
	int name_width = 0;
	VEC_EACH (choice, self->choices)
		name_width = CLAMP(scene_measure(scene, choice->name), name_width, MOST_NAME_WIDTH);
	self->page = inside.height;
	self->top = scrolled_top(self->top, self->cursor, inside.height);
	for (size_t i = self->top; i < self->shown.count && inside.height; i++)
		lay_choice(self, scene, rect_take_top(&inside, 1), i, name_width);
	if (!self->shown.count)
		scene_paragraph(scene, inside, "  Nothing has that name.", INK_QUIET);
}

/* Typing and then Enter, with no tick between, means just those that match. */
static Reply ticked_names(Picker *self)
{
	bool by_typing = self->edit.text.length && !self->was_ticked;
	NameList names = {0};
	for (size_t i = 0; i < (by_typing ? self->shown.count : self->choices.count); i++) {
		const Choice *choice = &self->choices.at[by_typing ? self->shown.at[i] : i];
		if (by_typing || choice->in_force)
			VEC_PUSH(&self->arena, names, choice->name);
	}
	if (!names.count)
		return (Reply){0};
	self->for_several.text = names.count == self->choices.count ? "" : names_as_typed(&self->arena, names);
	return (Reply){self->for_several, true};
}

static void tick_all_or_none(Picker *self)
{
	bool all = true;
	VEC_EACH (index, self->shown)
		all &= self->choices.at[*index].in_force;
	VEC_EACH (index, self->shown)
		self->choices.at[*index].in_force = !all;
	self->was_ticked = true;
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)bench;
	Picker *self = (Picker *)dialog;
	uint32_t key = request_key(request);
	bool several = self->for_several.id, clicked = request.id == REQUEST_SELECT;
	if (clicked)
		self->cursor = (size_t)request.number;
	Choice *choice = self->cursor < self->shown.count ? &self->choices.at[self->shown.at[self->cursor]] : NULL;
	if (key == KEY_CODE_ESCAPE)
		return (Reply){.closes = true};
	if (several && key == KEY_CODE_ENTER)
		return ticked_names(self);
	if (choice && !several && (clicked || key == KEY_CODE_ENTER))
		return (Reply){choice->request, true};
	if (choice && several && (clicked || key == ' ')) {
		choice->in_force = !choice->in_force;
		self->was_ticked = true;
	} else if (several && key == CONTROL('a')) {
		tick_all_or_none(self);
	} else if (!dialog_moves(request, false, &self->cursor, self->shown.count, self->page) &&
	           line_edit_key(&self->edit, key)) {
		narrow(self);
	}
	return (Reply){0};
}

static void release(Dialog *dialog)
{
	Picker *self = (Picker *)dialog;
	buffer_free(&self->edit.text);
	arena_free(&self->arena);
}

Dialog *picker_of_one(Picker *picker)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "choose"}, {KEY_CODE_DOWN, "next"}, {KEY_CODE_ESCAPE, "cancel"}, {0}};
	picker->dialog = (Dialog){lay_out, handle, release, keys};
	narrow(picker);
	for (size_t i = 0; i < picker->choices.count; i++)
		picker->cursor = picker->choices.at[i].in_force ? i : picker->cursor;
	return &picker->dialog;
}

Dialog *picker_of_several(Picker *picker, Request request)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "accept"}, {' ', "tick"}, {CONTROL('a'), "all or none"}, {KEY_CODE_ESCAPE, "cancel"}, {0}};
	picker->dialog = (Dialog){lay_out, handle, release, keys};
	picker->for_several = request;
	narrow(picker);
	return &picker->dialog;
}
