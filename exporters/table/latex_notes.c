#include "config.h"

#include "exporters/table/latex_notes.h"

#include "core/present/method.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/paper.h"
#include "exporters/table/table_format.h"

/* The first get their room first. */
typedef enum Need {
	NEED_CAVEAT,
	NEED_LEFT_OUT,
	NEED_WARNING,
	NEED_VERDICT_MARKS,
	NEED_TEST,
	NEED_SUBJECT,
	NEED_OTHER_MARKS,
	NEED_REST,
	NEED_COUNT
} Need;

typedef struct NoteCandidate {
	const char *full, *brief, *chosen;
	Need need;
	char letter;
} NoteCandidate;

typedef struct NoteChoice {
	Arena *arena;
	VEC(NoteCandidate) all; /* in the order of print */
	double line;            /* in the units of latex_width */
	const char *last_words; /* on the warnings that have no room; may be NULL */
} NoteChoice;

/* A full stop ends a sentence unless a small letter follows, as in "vs. baseline"; but one may begin with p. */
static NameList sentences_of(Arena *arena, const char *text)
{
	NameList sentences = {0};
	for (const char *start = text, *at = text; *start; at++) {
		bool ends = *at == '.' && at[1] == ' ' && (at[2] < 'a' || at[2] > 'z' || text_starts(at + 2, "p "));
		if (*at && !ends)
			continue;
		VEC_PUSH(arena, sentences, arena_span(arena, start, (size_t)(at - start) + ends));
		start = ends ? at + 2 : at;
	}
	return sentences;
}

/* A note says what is the matter first, and then where. */
static const char *first_clause(Arena *arena, const char *note)
{
	for (const char *at = note; *at; at++)
		if (strchr(":;", *at) && at[1] == ' ')
			return arena_printf(arena, "%.*s.", (int)(at - note), note);
	return note;
}

/* "Exact Mann-Whitney U test, Holm correction over m = 8 tests, α = 0.05." */
static const char *test_in_brief(Arena *arena, const char *sentence)
{
	static const char *const fillers[] = {"Significance is by the ", "p is from the ",  "two-sided ", "with the ",
	                                      "adjusted by the ",        " for each metric"};
	const char *brief = sentence;
	EACH (filler, fillers, COUNT_OF(fillers)) {
		const char *at = strstr(brief, *filler);
		if (at)
			brief = arena_printf(arena, "%.*s%s", (int)(at - brief), brief, at + strlen(*filler));
	}
	return *brief == *sentence ? brief : words_capital(arena, brief);
}

static Need need_of(const char *sentence, bool is_first)
{
	static const char *const marks[] = {"Bold", "–", "×", "*"};
	if (strstr(sentence, "▲"))
		return NEED_VERDICT_MARKS;
	if (strstr(sentence, "α"))
		return NEED_TEST;
	if (is_first)
		return NEED_SUBJECT;
	EACH (mark, marks, COUNT_OF(marks))
		if (strstr(sentence, *mark))
			return NEED_OTHER_MARKS;
	return NEED_REST;
}

/* Returns the caption. A method that begins with the title gives it its first sentence. */
static const char *gather(NoteChoice *choice, const Table *table)
{
	Arena *arena = choice->arena;
	const char *caption = table->print.caption;
	NameList method = sentences_of(arena, table->method);
	VEC_EACH (sentence, method)
		if (sentence == method.at && !caption && !table->print.bare && text_starts(*sentence, table->title))
			caption = *sentence;
		else
			VEC_PUSH(arena, choice->all,
			         (NoteCandidate){*sentence, strstr(*sentence, "α") ? test_in_brief(arena, *sentence) : *sentence,
			                         .need = need_of(*sentence, sentence == method.at)});
	VEC_EACH (note, table->notes)
		VEC_PUSH(arena, choice->all,
		         (NoteCandidate){*note, first_clause(arena, *note),
		                         .need = *note == table->baseline_note ? NEED_SUBJECT : NEED_WARNING});
	size_t left_out = table->left_out.count;
	if (left_out) {
		const char *words = arena_printf(arena, "%zu %s left out; see the methods.", left_out,
		                                 left_out == 1 ? "trial is" : "trials are");
		VEC_PUSH(arena, choice->all, (NoteCandidate){words, words, .need = NEED_LEFT_OUT});
	}
	NameList legend = caveat_legend(table);
	VEC_EACH (line, legend)
		VEC_PUSH(arena, choice->all,
		         (NoteCandidate){*line, first_clause(arena, *line), .need = NEED_CAVEAT,
		                         .letter = (char)('a' + (line - legend.at))});
	return caption ? caption : arena_printf(arena, "%s.", table->title);
}

/* Lines that are filled one by one; TeX never needs more. */
static bool fits(const NoteChoice *choice)
{
	Buffer text = {0};
	VEC_EACH (note, choice->all)
		if (note->chosen)
			buffer_printf(&text, "%s%s ", note->letter ? "m" : "", note->chosen);
	buffer_add(&text, choice->last_words ? choice->last_words : "");
	Arena scratch = {0};
	NameList words = names_split(&scratch, buffer_text(&text), ' ');
	double lines = 1, space = latex_width(" "), used = -space;
	VEC_EACH (word, words) {
		double width = latex_width(*word);
		used += space + width;
		if (used > choice->line) {
			lines += ceil(width / choice->line);
			used = fmod(width, choice->line);
		}
	}
	arena_free(&scratch);
	buffer_free(&text);
	return lines <= MOST_NOTE_LINES;
}

static void try_text(const NoteChoice *choice, NoteCandidate *note, const char *text)
{
	const char *before = note->chosen;
	note->chosen = text;
	if (!fits(choice))
		note->chosen = before;
}

/* First the brief forms, and then the full ones where there is room left. False if a warning had none. */
static bool choose(NoteChoice *choice)
{
	bool warns_of_all = true;
	VEC_EACH (note, choice->all)
		note->chosen = NULL;
	for (Need need = 0; need < NEED_REST; need++)
		VEC_EACH (note, choice->all)
			if (note->need == need)
				try_text(choice, note, note->brief);
	for (Need need = 0; need < NEED_COUNT; need++)
		VEC_EACH (note, choice->all)
			if (note->need == need) {
				try_text(choice, note, note->full);
				warns_of_all &= note->chosen || need > NEED_WARNING;
			}
	return warns_of_all;
}

LatexNotes latex_notes(const Table *table, double width)
{
	const Paper *paper = paper_of(&table->print);
	double size = paper->type_size - 1;
	/* Computer Modern grows wider as it gets smaller. */
	double scale = paper->text_ratio * size / 8 * (paper->text_ratio == 1 ? 1.075 : 1);
	NoteChoice choice = {.arena = table->arena, .line = width / scale};
	LatexNotes notes = {gather(&choice, table)};
	if (!choose(&choice)) {
		choice.last_words = "More warnings are not shown.";
		choose(&choice);
	}
	VEC_EACH (note, choice.all) {
		if (note->chosen)
			VEC_PUSH(table->arena, notes.printed, (PrintedNote){note->chosen, note->letter});
		if (note->chosen != note->full)
			VEC_PUSH(table->arena, notes.unprinted, note->full);
	}
	if (choice.last_words)
		VEC_PUSH(table->arena, notes.printed, (PrintedNote){choice.last_words});
	return notes;
}
