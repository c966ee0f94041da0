"""Times `fac_bot.parse` beside mwparserfromhell on real pages, and alone on hostile ones.

python -m benchmarks.reader [FOLDER with fac/*.wiki and rfa/*.wiki]
"""

import sys
from pathlib import Path

import mwparserfromhell

import fac_bot
from benchmarks.measure import seconds
from fac_bot.discussion.lines import MAX_PAGE_BYTES

SIGNATURE = "[[User:Bo|Bo]] ([[User talk:Bo|talk]]) 10:00, 3 March 2026 (UTC)"
HOSTILE = [
    *("{{", "[[", "<s>", "<!--", "'", "'''", "{{tq|", "<nowiki>", "[[User:", "word "),
    *("{{\n", "[[\n", "<s>\n", "<!--\n", "'''\n", "'''support''' ", "(UTC) "),
    *("a\n", "#\n", "{{unsigned|a}}\n"),
    f"Yes {SIGNATURE} ",
    f"#'''Support''' {SIGNATURE}\n",
    f"====Bo====\n*Why? {SIGNATURE}\n",
]
HEAD = f"===[[Oak]]===\nA tree. {SIGNATURE.replace('Bo', 'Ada')}\n=====Support=====\n#"


def real_pages(folder: Path) -> None:
    print("| Page | fac-bot, ms | mwparserfromhell, ms | Ratio |\n|---|---|---|---|")
    for kind in ("fac", "rfa"):
        rows = []
        for path in sorted((folder / kind).glob("*.wiki")):
            text = path.read_text("utf-8")
            ours = seconds(fac_bot.parse, text, kind, repeat=25)
            rows.append((path.stem, ours, seconds(mwparserfromhell.parse, text, repeat=25)))
        total = (f"All {kind}", sum(row[1] for row in rows), sum(row[2] for row in rows))
        for name, ours, theirs in [*rows, total]:
            print(f"| {name} | {ours * 1e3:.1f} | {theirs * 1e3:.1f} | {theirs / ours:.1f} |")


def hostile_pages() -> None:
    print("\n| Page made of | 512 KiB, s | 2 MiB, s |\n|---|---|---|")
    for piece in HOSTILE:
        times = []
        for size in (MAX_PAGE_BYTES // 4, MAX_PAGE_BYTES):
            text = HEAD + piece * ((size - len(HEAD) - 100) // len(piece)) + SIGNATURE
            times.append(max(seconds(fac_bot.parse, text, kind) for kind in ("fac", "rfa")))
        print(f"| {piece[:24]!r} | {times[0]:.2f} | {times[1]:.2f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        real_pages(Path(sys.argv[1]))
    hostile_pages()
