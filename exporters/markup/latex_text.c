#include "exporters/markup/latex_text.h"

#include "core/base/unicode.h"
#include "exporters/markup/safe_name.h"

#include <wchar.h>

static const struct {
	uint32_t character;
	const char *command;
} commands[] = {
    {'\\', "\\textbackslash{}"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'$', "{\\char36}"},
    {'&', "\\&"},
    {'#', "\\#"},
    {'%', "\\%"},
    {'_', "\\_"},
    {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'"', "\\texttt{\\char34}"},
    {'`', "{}`{}"},
    {'[', "{[}"},
    {']', "{]}"},
    {'*', "{*}"},
    {L'α', "$\\alpha$"},
    {L'×', "$\\times$"},
    {L'·', "$\\cdot$"},
    {L'→', "$\\rightarrow$"},
    {L'▲', "$\\uparrow$"},
    {L'▼', "$\\downarrow$"},
    {L'✓', "$\\surd$"},
    {L'–', "--"},
    {L'…', "\\dots{}"},
    {L'≥', "$\\geq$"},
    {L'≤', "$\\leq$"},
    {L'±', "$\\pm$"},
    {L'ß', "\\ss{}"},
    {L'ø', "\\o{}"},
    {L'Ø', "\\O{}"},
    {L'æ', "\\ae{}"},
    {L'Æ', "\\AE{}"},
    {L'œ', "\\oe{}"},
    {L'ł', "\\l{}"},
    {L'Ł', "\\L{}"},
};

static const struct {
	const char *command;
	const wchar_t *letters;
	const char *bases;
} accents[] = {
    {"\\'", L"áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ", "aeiouycnszAEIOUYCNSZ"},
    {"\\`", L"àèìòùÀÈÌÒÙ", "aeiouAEIOU"},
    {"\\^", L"âêîôûÂÊÎÔÛ", "aeiouAEIOU"},
    {"\\\"", L"äëïöüÿÄËÏÖÜ", "aeiouyAEIOU"},
    {"\\~", L"ãñõÃÑÕ", "anoANO"},
    {"\\c", L"çşÇŞ", "csCS"},
    {"\\v", L"čěňřšžČĚŇŘŠŽ", "cenrszCENRSZ"},
    {"\\.", L"żŻėĖ", "zZeE"},
    {"\\u", L"ăĂğĞ", "aAgG"},
    {"\\r", L"åůÅŮ", "auAU"},
    {"\\H", L"őűŐŰ", "ouOU"},
};

/* False when there is no glyph for it. */
static bool add_character(Buffer *out, uint32_t character)
{
	EACH (entry, commands, COUNT_OF(commands))
		if (entry->character == character) {
			buffer_add(out, entry->command);
			return true;
		}
	if (character >= ' ' && character < 0x7f) {
		buffer_add_char(out, (char)character);
		return true;
	}
	EACH (accent, accents, COUNT_OF(accents)) {
		const wchar_t *letter = wcschr(accent->letters, (wchar_t)character);
		if (!letter)
			continue;
		char base = accent->bases[letter - accent->letters];
		buffer_printf(out, "%s{%s%c}", accent->command, base == 'i' ? "\\" : "", base);
		return true;
	}
	buffer_printf(out, "\\textless{}U+%04X\\textgreater{}", character);
	return false;
}

/* Ordinary words are left to TeX; only in a long one may it break anywhere. */
static bool starts_long_word(const char *text)
{
	return strcspn(text, " ") > 14;
}

static void add_text(Buffer *out, const char *text, bool breakable)
{
	enum { LONGEST_UNBROKEN = 12 };
	bool in_long_word = starts_long_word(text);
	for (size_t unbroken = 0; *text;) {
		if (text_starts(text, "Â12")) {
			buffer_add(out, "$\\hat{A}_{12}$");
			text += strlen("Â12");
			continue;
		}
		uint32_t character = utf8_next(&text);
		bool has_glyph = add_character(out, character);
		unbroken = character == ' ' ? 0 : unbroken + 1;
		in_long_word = character == ' ' ? starts_long_word(text) : in_long_word;
		/* -- and '' are ligatures. */
		if ((character == '-' || character == '\'') && *text == (char)character)
			buffer_add(out, "{}");
		if (breakable && *text && *text != ' ' &&
		    (!has_glyph ||
		     (in_long_word && (unbroken >= LONGEST_UNBROKEN || (character < 0x80 && strchr("/_-", (int)character)))))) {
			buffer_add(out, "\\allowbreak{}");
			unbroken = 0;
		}
	}
}

void latex_add(Buffer *out, const char *text)
{
	add_text(out, text, false);
}

void latex_add_breakable(Buffer *out, const char *text)
{
	add_text(out, text, true);
}

void latex_add_narrow(Buffer *out, const char *text, double width)
{
	Buffer run = {0};
	while (*text) {
		const char *start = text;
		utf8_next(&text);
		text += text_starts(start, "Â12") ? 2 : 0;
		buffer_append(&run, start, (size_t)(text - start));
		if (*text && !strchr(" /_-:", *start) && latex_width(buffer_text(&run)) < width - (*text & 0x80 ? 58 : 9))
			continue;
		latex_add(out, buffer_text(&run));
		buffer_add(out, *text && *start != ' ' ? "\\allowbreak{}" : "");
		buffer_cut(&run, 0);
	}
	buffer_free(&run);
}

double latex_width(const char *text)
{
	double width = 0;
	Buffer scratch = {0};
	while (*text) {
		uint32_t character = utf8_next(&text);
		char byte = (char)(character < 0x7f ? character : '?');
		if (character == L'▲' || character == L'▼')
			width += 4.5;
		else if (character >= 0x7f)
			width += add_character(&scratch, character) ? 8.6 : 58;
		else if (is_digit(byte))
			width += 4.3;
		else if (byte == '.' || byte == ',' || byte == 'i' || byte == 'l')
			width += 2.4;
		else if (strchr("jftr:;'!()[]|- ", byte))
			width += 3.4;
		else if (byte == '_')
			width += 4.2;
		else if (strchr("MW", byte))
			width += 8.8;
		else if ((byte >= 'A' && byte <= 'Z') || strchr("mw%+=<>&#@", byte))
			width += 7.1;
		else
			width += 4.75;
	}
	buffer_free(&scratch);
	return width;
}

static bool is_name_character(char byte)
{
	return is_letter(byte) || is_digit(byte) || (byte && strchr("_+-/", byte));
}

/* The longest name that stands at `at` as a word of its own. In "the baseline", that word is fuzzstat's and no name. */
static const NameMacro *macro_at(const char *text, const char *at, NameMacros macros)
{
	const NameMacro *found = NULL;
	if ((at > text && is_name_character(at[-1])) ||
	    (at - text >= 4 && span_among((Span){at - 4, 3}, "the") && text_starts(at, "baseline")))
		return NULL;
	VEC_EACH (macro, macros)
		if (text_starts(at, macro->name) && !is_name_character(at[strlen(macro->name)]) &&
		    (!found || strlen(macro->name) > strlen(found->name)))
			found = macro;
	return found;
}

void latex_add_named(Buffer *out, const char *text, NameMacros macros)
{
	Buffer plain = {0};
	for (const char *at = text; *at;) {
		const NameMacro *macro = macro_at(text, at, macros);
		if (!macro) {
			buffer_add_char(&plain, *at++);
			continue;
		}
		latex_add_breakable(out, buffer_text(&plain));
		buffer_free(&plain);
		buffer_printf(out, "%s{}", macro->macro);
		at += strlen(macro->name);
	}
	latex_add_breakable(out, buffer_text(&plain));
	buffer_free(&plain);
}

void latex_provide_macros(Buffer *out, NameMacros macros)
{
	VEC_EACH (macro, macros) {
		buffer_printf(out, "\\providecommand{%s}{", macro->macro);
		latex_add(out, macro->name);
		buffer_add(out, "}%\n");
	}
}

void latex_add_label(Buffer *out, const Print *print, const char *prefix, const char *name)
{
	Arena arena = {0};
	if (print->label)
		buffer_printf(out, "\\label{%s}\n", print->label);
	else
		buffer_printf(out, "\\label{%s:fuzzstat-%s}\n", prefix, file_safe_name(&arena, name));
	arena_free(&arena);
}
