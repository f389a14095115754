"""A colleague's tasks on report.html, in Chromium. Usage: FUZZSTAT=build/fuzzstat python3 test_report.py"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import A4, PHONE, Browser

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CONFIGS = ["baseline"] + [f"a_fuzzer_with_a_long_name_{i}" for i in range(1, 8)]
TARGETS = [f"t{i}" for i in range(1, 7)] + ["libxml2_xml_read_memory_fuzzer"]


def write_curves(path: Path) -> None:
    """At hour h, trial i of config c on target t has (1000 t + 100 c + i) h edges, so a median is that with i = 3.
    The baseline has two more trials on each target, which end after an hour or two."""
    rows = ["config,target,trial,time,edges"]
    for t, target in enumerate(TARGETS, 1):
        for c, config in enumerate(CONFIGS):
            for i in range(1, 6 if c else 8):
                rows += [f"{config},{target},{i},{3600 * h},{(1000 * t + 100 * c + i) * h}"
                         for h in range(25 if i <= 5 else i - 4)]
    path.write_text("\n".join(rows) + "\n")


def write_bugs(path: Path) -> None:
    """Both ran on png, where baseline found A and B, and new found B, C and D. Only new ran on xml."""
    finds = {("baseline", "png"): "AB", ("new", "png"): "BCD", ("new", "xml"): "E"}
    rows = ["config,target,trial,bug,time"]
    for (config, target), found in finds.items():
        rows += [f"{config},{target},{i},{bug},{100 + i if bug in found else ''}"
                 for i in range(5) for bug in ("ABCD" if target == "png" else "E")]
    path.write_text("\n".join(rows) + "\n")


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        write_curves(cls.folder / "curves.csv")
        write_bugs(cls.folder / "bugs.csv")
        campaigns = {"demo": ["@demo", FIXTURES / "recorded/troubled.tar.xz"], "many": ["curves.csv"],
                     "bugs": ["--hours", "1", "bugs.csv"], "awkward": [FIXTURES / "awkward-names.csv"]}
        for name, arguments in campaigns.items():
            subprocess.run([Path(os.environ["FUZZSTAT"]).resolve(), "report", "-o", name, *arguments], cwd=cls.folder,
                           check=True, stderr=subprocess.DEVNULL)
            # It is sent alone.
            (cls.folder / name / "report.html").rename(cls.folder / f"{name}.html")
        cls.pages = [cls.folder / f"{name}.html" for name in campaigns]
        cls.demo, cls.many, cls.bugs, _ = cls.pages
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        cls.ask = cls.browser.ask

    def tearDown(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])

    def rows(self, table: str) -> list[list[str]]:
        return self.ask(f"all('tbody tr', one(`{table}`)).map(row => [...row.cells].map(cell => cell.textContent))")

    def reading(self) -> str:
        return self.ask("one('#target-t6 output').textContent")

    def at_hour(self, hour: float) -> dict[str, float]:
        """Where the label of that hour stands on the curve of t6."""
        place = self.browser.place("#target-t6 svg")
        place["x"] = self.ask(f"""const label = box(all('#target-t6 text').find(text => text.textContent === '{hour}'));
            label.x + label.width / 2""")
        return place

    def test_the_contents_lead_to_every_section(self) -> None:
        self.browser.open(self.demo)
        self.assertEqual(self.ask("all('nav a').map(link => link.hash)"), self.ask("all('h2').map(h => '#' + h.id)"))
        self.browser.click("nav a[href='#flagged-trials']")
        self.assertAlmostEqual(self.ask("box(one('#flagged-trials')).top"), 0, delta=2)

    def test_a_row_leads_to_its_own_large_curve_which_the_mouse_reads(self) -> None:
        self.browser.open(self.many)
        self.assertFalse(self.ask("one('#target-t6 svg').checkVisibility()"))
        self.browser.click("td a[href='#target-t6']")
        curve = self.ask("box(one('#target-t6 svg')).toJSON()")
        self.assertTrue(0 <= curve["top"] < 200 and curve["width"] > 700, curve)
        self.browser.hover(self.at_hour(12))
        self.assertIn(f"At 12h baseline: {6003 * 12:,} ({6002 * 12:,} to {6004 * 12:,})", self.reading())
        self.assertIn(f"{CONFIGS[7]}: {6703 * 12:,}", self.reading())

    def test_the_keyboard_reads_a_curve(self) -> None:
        self.browser.open(self.many)
        self.ask("one(`td a[href='#target-t6']`).focus()")
        for key in "Enter", "Tab", "ArrowLeft":
            self.browser.press(key)
            self.browser.settle()
        self.assertIn(f"At 23h baseline: {6003 * 23:,}", self.reading())

    def test_a_finger_reads_a_curve(self) -> None:
        self.browser.open(self.many, PHONE)
        self.browser.click("td a[href='#target-t6']")
        self.browser.touch(self.at_hour(12))
        self.assertIn(f"At 12h baseline: {6003 * 12:,}", self.reading())
        self.assertLessEqual(self.ask("box(one('#target-t6 svg')).right"), PHONE[0])

    def test_everything_is_in_the_one_file_and_what_is_long_is_folded(self) -> None:
        self.browser.open(self.many)
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)
        self.assertEqual(self.ask("all('a').filter(link => !document.getElementById(link.hash.slice(1))).length"), 0)
        self.assertNotIn(".tex", self.ask("document.body.innerText"))
        summary = "[aria-label='Each config against the baseline']"
        self.assertEqual(len(self.rows(summary)), len(TARGETS) * 7 * 2)
        self.assertFalse(self.ask(f"one(`{summary}`).checkVisibility()"))
        # Five trials wholly above five others.
        self.assertEqual([row.count("0.008") for row in self.rows("#target-t6 .table table")], [1] * 14)

    def test_flagged_trials_have_their_names_and_reasons(self) -> None:
        self.browser.open(self.demo)
        reasons = {row[0]: row[2] for row in self.rows("[aria-label='Flagged trials']")}
        self.assertIn("short: ", reasons["dict/libyaml/trial-13"])
        self.assertIn("different-setup: ", reasons["dict/cjson/trial-13"])

    def test_bugs_are_counted_on_the_shared_targets(self) -> None:
        self.browser.open(self.bugs)
        self.assertEqual([row[:4] for row in self.rows("[aria-label='The bugs that each config found']")],
                         [["baseline", "2", "1", "png A"], ["new", "3", "2", "png C, png D"]])

    def test_never_found_and_not_run_look_different(self) -> None:
        self.browser.open(self.bugs)
        cells = self.ask("""Object.fromEntries(all('tbody tr', one(`[aria-label^='Time to bug']`)).map(row =>
            [row.cells[1].textContent, [row.cells[2].textContent, getComputedStyle(row.cells[2]).fontStyle]]))""")
        self.assertEqual((cells["C"], cells["E"]), (["never", "normal"], ["not run", "italic"]))

    def test_a_headline_has_its_own_caveats_beside_it(self) -> None:
        self.browser.open(self.demo)
        dictionary, mopt = self.ask("all('.answers > li').map(item => item.innerText)")
        self.assertIn("other-build on cjson: the two sides count coverage", dictionary)
        self.assertNotIn("other-build", mopt)

    def test_trials_left_out_for_one_reason_share_a_row(self) -> None:
        self.browser.open(self.many)
        (row,) = self.rows("[aria-label='Trials left out']")
        self.assertEqual(row[:3], ["short", str(2 * len(TARGETS)), "every table"])
        self.assertIn("baseline/t4/7 (short: ended at 2h of 24h)", row[4])

    def test_a_phone_shows_a_target_with_its_change(self) -> None:
        in_view = """all('tbody tr:first-child td', one('.table')).filter(cell => {
            const {x, y, width, height} = box(cell);
            return cell.contains(document.elementFromPoint(x + width - 2, y + height / 2)); }).map(cell => cell.textContent)"""
        self.browser.open(self.demo, PHONE)
        self.browser.place(".table td a")
        self.assertEqual(self.ask(in_view), ["cjson", "+14.0% ▲", "-2.6% ▼"])
        self.browser.click(".all-columns")
        self.assertIn("272", self.ask(in_view))
        self.browser.open(self.many, PHONE)
        self.browser.place(".table td a")
        self.ask("one('.scroll').scrollLeft = 1e4")
        cells = self.ask(in_view)
        self.assertEqual((cells[0], cells[-1]), (TARGETS[-1], f"+{100 * 700 / 7003:.1f}%"))

    def test_no_page_is_wider_than_a_phone(self) -> None:
        for page in self.pages:
            self.browser.open(page, PHONE)
            self.ask("all('details').forEach(fold => fold.open = true)")
            self.assertEqual(self.ask("document.documentElement.scrollWidth"), PHONE[0], page.name)

    def test_a4_cuts_off_no_column_even_without_scripts(self) -> None:
        for page in self.pages:
            self.browser.open(page, A4, scripts=False)
            self.ask("all('.extra').forEach(fold => fold.open = true)")
            self.assertEqual(self.ask(f"""all('table, svg').filter(node => box(node).right > {A4[0] + 1})
                .map(node => node.ariaLabel)"""), [], page.name)
            # Each is printed, with all of its columns, in type of 6 points or more.
            self.assertEqual(self.ask("""all('.table').filter(whole => {
                const printed = all('table', whole).filter(table => table.checkVisibility());
                const count = tables => tables.reduce((sum, table) => sum + table.tBodies[0].rows[0].cells.length, 0);
                return count(printed) < count([whole.querySelector('table')]) ||
                    printed.some(table => parseFloat(getComputedStyle(table).fontSize) < 7.99); }).length"""), 0, page.name)

    def test_columns_show_that_they_sort_and_do(self) -> None:
        self.browser.open(self.demo)
        change = ".table thead tr:last-child th:nth-child(4) button"
        mark = f"getComputedStyle(one('{change}'), '::after').content"
        self.assertIn("↕", self.ask(mark))
        self.browser.click(change)
        self.assertEqual([row[0] for row in self.rows(".table")], ["lua", "libyaml", "cjson", "md4c"])
        self.assertIn("↑", self.ask(mark))
        self.browser.press("Enter")
        self.assertEqual([row[0] for row in self.rows(".table")], ["md4c", "cjson", "libyaml", "lua"])

    def test_figures_have_names_and_no_two_texts_in_them_touch(self) -> None:
        for page in self.pages:
            self.browser.open(page, PHONE)
            self.ask("all('details').forEach(fold => fold.open = true)")
            names = self.ask("all('figure').map(figure => [figure.querySelector('svg').ariaLabel, "
                             "figure.querySelector('figcaption b').textContent])")
            self.assertEqual(len({name for name, _ in names}), len(names))
            for number, (name, caption) in enumerate(names, 1):
                self.assertEqual(caption, f"Figure {number}: {name}.")
            # The boxes of texts include the space between lines.
            self.assertEqual(self.ask("""all('svg').flatMap(svg => {
                const texts = all('text', svg).map(text => ({text: text.textContent, at: box(text)}));
                return texts.flatMap((a, i) => texts.slice(0, i).filter(b => a.at.left < b.at.right &&
                    b.at.left < a.at.right && a.at.top + 2 < b.at.bottom && b.at.top + 2 < a.at.bottom)
                    .map(b => `${svg.ariaLabel}: ${a.text} and ${b.text}`)); })"""), [], page.name)


if __name__ == "__main__":
    unittest.main()
