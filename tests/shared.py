"""Real pages and votes, which are kept beside the project and not in it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHARED = Path(os.environ.get("FAC_BOT_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
WIKI_ELEC = DATA / "elections" / "wikiElec.ElecBs3.txt.gz"

needs_shared = pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data in {SHARED}")


def real(name):
    return (DATA / name).read_text("utf-8")
