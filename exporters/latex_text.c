#include "exporters/latex_text.h"

#include "core/base/unicode.h"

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

bool latex_can_break(const char *text)
{
	bool can = starts_long_word(text) || strchr(text, ' ');
	Buffer scratch = {0};
	while (*text && !can)
		can = !add_character(&scratch, utf8_next(&text));
	buffer_free(&scratch);
	return can;
}

double latex_width(const char *text)
{
	double width = 0;
	Buffer scratch = {0};
	while (*text) {
		uint32_t character = utf8_next(&text);
		char byte = (char)(character < 0x7f ? character : '?');
		if (character >= 0x7f)
			width += add_character(&scratch, character) ? 8.6 : 58;
		else if (strchr("iljftr.,:;'!()[]|- ", byte))
			width += 3.4;
		else if (strchr("MW", byte))
			width += 8.8;
		else if ((byte >= 'A' && byte <= 'Z') || strchr("mw%+=<>&#@_", byte))
			width += 7.1;
		else
			width += is_digit(byte) ? 4.3 : 4.75;
	}
	buffer_free(&scratch);
	return width;
}

void latex_add_preamble(Buffer *out, bool two_columns, bool with_plots)
{
	buffer_printf(out, "\\documentclass[10pt%s]{article}\n\\usepackage{booktabs}\n", two_columns ? ",twocolumn" : "");
	if (with_plots)
		buffer_add(out, "\\usepackage{pgfplots}\n\\pgfplotsset{compat=1.14}\n");
	buffer_add(out, "\\setlength{\\textheight}{650pt}\n\\setlength{\\topmargin}{-36pt}\n");
	if (!two_columns)
		buffer_add(out, "\\setlength{\\textwidth}{469pt}\n\\setlength{\\oddsidemargin}{0pt}\n");
	buffer_add(out, "\\setlength{\\emergencystretch}{8em}\n");
}
