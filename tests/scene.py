"""A wiki in memory that a test edits between polls, with a clock of its own."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

from fac_bot.discussion.titles import FAC, RFA
from fac_bot.home import Home
from fac_bot.poll import Mode, Poller
from fac_bot.store import open_store
from fac_bot.wiki import Revision
from fac_bot.wiki.export import ExportWiki
from tests.pages import START

OAK, ASH = f"{FAC}/Oak/archive1", f"{RFA}/Ash"


def index(*titles):
    return "==Nominations==\n" + "".join(f"{{{{{title}}}}}\n" for title in titles)


class Scene:
    def __init__(self, folder, mode=Mode.LIVE):
        self.home, self.mode = Home(folder), mode
        self.wiki = ExportWiki([], "scene.example")
        self.now = START + timedelta(days=2)
        self._numbers, self._pages = count(1), {}
        self.edit(FAC, index())
        self.edit(RFA, index())
        self.restart()

    def restart(self):
        self._poller = Poller(self.home, self.wiki, self.mode)

    def edit(self, title, text, time=None):
        self.now += timedelta(minutes=1)
        number = next(self._numbers)
        namespace = {"Wikipedia": 4, "Talk": 1}.get(title.partition(":")[0], 0)
        page = self._pages.setdefault(title, number)
        self.wiki.add(Revision(title, page, number, time or self.now, text, namespace))

    def open(self, title, text, time=None):
        self.edit(title, text, time)
        self.edit(title.partition("/")[0], index(title))

    def move(self, old, new):
        history = self.wiki.history(self.wiki.latest([old])[old])
        texts = self.wiki.texts([revision.id for revision in history])
        for revision in history:
            self.wiki.add(
                replace(revision, title=new, id=next(self._numbers), text=texts[revision.id])
            )
        self._pages[new] = self._pages.pop(old)
        self.edit(old, f"#REDIRECT [[{new}]]")

    def poll(self, **later):
        self.now += timedelta(**later)
        with self.store() as store:
            return self._poller.cycle(store, self.now).report

    def store(self):
        return open_store(self.home.database)

    def rows(self, sql):
        with self.store() as store:
            return store.db.rows(sql)
