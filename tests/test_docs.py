import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

from fac_bot.cli import main
from fac_bot.config.settings import Settings, load_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def doc(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def options(command):
    return {p.opts[0] for p in command.params if isinstance(p, click.Option)}


def test_every_command_is_documented_with_just_its_options():
    usages = dict(
        re.findall(r"^\| `(\w+)([^`]*)` \| [A-Z]", doc("commands.md").partition("## JSON")[0], re.M)
    )
    assert {name: set(re.findall(r"--[\w-]+", usage)) for name, usage in usages.items()} == {
        name: options(command) for name, command in main.commands.items()
    }
    assert all(f"`{option}" in doc("commands.md") for option in options(main))


def test_every_setting_is_documented_and_the_example_loads(tmp_path):
    assert [s.name for s in fields(Settings) if f"`{s.name}`" not in doc("settings.md")] == []
    (tmp_path / "fac-bot.toml").write_text(
        re.search(r"```toml(.*?)```", doc("settings.md"), re.S)[1]
    )
    assert load_settings(tmp_path / "fac-bot.toml").reconfirmations == ("Example 2",)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))
    ):
        target = page.parent / file
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
