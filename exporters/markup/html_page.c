#include "config.h"

#include "exporters/markup/html_page.h"

#include "exporters/markup/xml_text.h"

/* Figures are drawn for white paper, so their few neutral colours are replaced by those of the page. */
static const char style[] =
    ":root{color-scheme:light "
    "dark;--ink:#1b1f24;--paper:#fff;--quiet:#59636e;--rule:#d8dee4;--good:#0a6b2d;--bad:#b3261e}\n"
    "@media screen and "
    "(prefers-color-scheme:dark){:root{--ink:#e6e9ed;--paper:#14171b;--quiet:#9ba5b0;--rule:#363d46;--good:#6fd58b;--"
    "bad:#ff8f87}}\n"
    "body{margin:0 auto;padding:1rem;max-width:64rem;font:1rem/1.5 "
    "system-ui,sans-serif;color:var(--ink);background:var(--paper)}\n"
    "h1{font-size:1.5rem;line-height:1.25}h2{font-size:1.2rem;margin-top:2rem;border-bottom:1px solid var(--rule)}\n"
    "h1,p,li,pre,figcaption{overflow-wrap:anywhere}pre{white-space:pre-wrap}figure{margin:1rem 0}\n"
    ".scroll{overflow-x:auto}.notes,figcaption{font-size:.85rem;color:var(--quiet)}\n"
    "table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.2rem .5rem;text-align:left;vertical-align:top;white-space:nowrap}\n"
    "td.text{white-space:normal;min-width:14rem}.number{text-align:right}th[colspan]{text-align:center;border-bottom:"
    "1px solid var(--rule)}\n"
    "thead,tbody{border-bottom:1px solid var(--ink)}tbody tr+tr{border-top:1px solid var(--rule)}\n"
    ".good{color:var(--good)}.bad{color:var(--bad)}sup{line-height:0}\n"
    "th[tabindex]{cursor:pointer}th[aria-sort=ascending]::after{content:' "
    "\\2191'}th[aria-sort=descending]::after{content:' \\2193'}\n"
    "svg{display:block;width:100%;height:auto}svg text{fill:var(--ink)}svg [fill='#ffffff']{fill:none}\n"
    "svg [stroke='#e4e4e4']{stroke:var(--rule)}svg [stroke='#333333'],svg [stroke='#000000']{stroke:var(--ink)}svg "
    "[fill='#000000']{fill:var(--ink)}\n";

/* Unknown values go last in both directions. */
static const char script[] =
    "for (const head of document.querySelectorAll('thead tr:last-child th')) {\n"
    "  const body = head.closest('table').tBodies[0], column = head.cellIndex;\n"
    "  const key = row => { const cell = row.cells[column];\n"
    "    return head.classList.contains('number') ? ('value' in cell.dataset ? +cell.dataset.value : '') : "
    "cell.textContent; };\n"
    "  const sort = () => {\n"
    "    const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;\n"
    "    for (const other of head.parentNode.cells) other.removeAttribute('aria-sort');\n"
    "    head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');\n"
    "    const rows = [...body.rows].sort((first, second) => { const a = key(first), b = key(second);\n"
    "      if (a === '' || b === '') return (a === '') - (b === '');\n"
    "      return sign * (typeof a === 'number' ? a - b : a.localeCompare(b, 'en', {numeric: true})); });\n"
    "    for (const row of rows) body.append(row);\n"
    "  };\n"
    "  head.tabIndex = 0;\n"
    "  head.addEventListener('click', sort);\n"
    "  head.addEventListener('keydown', event => event.key === 'Enter' && sort());\n"
    "}\n";

void html_begin(Buffer *out, const char *title)
{
	buffer_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n");
	html_add_element(out, "title", title);
	buffer_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", style);
	html_add_element(out, "h1", title);
}

void html_end(Buffer *out)
{
	buffer_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", script);
}

void html_add_element(Buffer *out, const char *tag, const char *text)
{
	buffer_printf(out, "<%s>", tag);
	xml_add(out, text);
	buffer_printf(out, "</%s>\n", tag);
}

void html_add_list(Buffer *out, NameList items)
{
	if (!items.count)
		return;
	buffer_add(out, "<ul>\n");
	VEC_EACH (item, items)
		html_add_element(out, "li", *item);
	buffer_add(out, "</ul>\n");
}
