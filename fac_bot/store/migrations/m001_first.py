"""The first format."""

from sqlite_utils import Database


def m001_first(db: Database) -> None:
    for statement in (
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE pages (
            asked TEXT PRIMARY KEY, title TEXT, page_id INTEGER, revision_id INTEGER, time TEXT,
            text BLOB)""",
        """CREATE TABLE articles (
            asked TEXT PRIMARY KEY, fetched TEXT NOT NULL, title TEXT, description TEXT,
            words INTEGER)""",
        """CREATE TABLE discussions (
            id INTEGER PRIMARY KEY, kind TEXT NOT NULL, title TEXT, page_id INTEGER,
            subject TEXT NOT NULL, state TEXT NOT NULL, state_since TEXT, opened TEXT, closed TEXT,
            outcome TEXT, source TEXT, revision_id INTEGER, reader INTEGER, standing TEXT)""",
        "CREATE INDEX discussions_by_title ON discussions (title)",
        "CREATE INDEX discussions_by_page ON discussions (page_id)",
        "CREATE INDEX discussions_by_state ON discussions (state, kind, opened)",
        """CREATE TABLE comments (
            discussion_id INTEGER NOT NULL REFERENCES discussions, author TEXT, time TEXT,
            depth INTEGER NOT NULL, text TEXT NOT NULL)""",
        "CREATE INDEX comments_by_discussion ON comments (discussion_id)",
        """CREATE TABLE stances (
            discussion_id INTEGER NOT NULL REFERENCES discussions, user TEXT, time TEXT,
            side TEXT NOT NULL, strength TEXT NOT NULL, scope TEXT NOT NULL)""",
        "CREATE INDEX stances_by_discussion ON stances (discussion_id)",
        """CREATE TABLE revisions (
            discussion_id INTEGER PRIMARY KEY REFERENCES discussions, data BLOB NOT NULL)""",
        """CREATE TABLE summaries (
            discussion_id INTEGER PRIMARY KEY REFERENCES discussions, data BLOB NOT NULL)""",
        """CREATE TABLE ledger (
            kind TEXT, user TEXT, discussion_id INTEGER REFERENCES discussions, entry INTEGER,
            known INTEGER NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (kind, user, discussion_id, entry)) WITHOUT ROWID""",
        """CREATE TABLE surveyed (
            page_id INTEGER PRIMARY KEY, revision_id INTEGER NOT NULL, ended TEXT, outcome TEXT)""",
        """CREATE TABLE forecasts (
            discussion_id INTEGER REFERENCES discussions, step INTEGER, time TEXT NOT NULL,
            probability REAL NOT NULL, settled INTEGER NOT NULL, model TEXT NOT NULL,
            PRIMARY KEY (discussion_id, step)) WITHOUT ROWID""",
        """CREATE TRIGGER forecasts_are_never_rewritten BEFORE UPDATE ON forecasts
            BEGIN SELECT RAISE(ABORT, 'a published forecast is never rewritten'); END""",
        """CREATE TABLE changes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, discussion_id INTEGER REFERENCES discussions,
            time TEXT NOT NULL, data TEXT NOT NULL)""",
        "CREATE TABLE talk_users (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
        """CREATE TABLE talk_edges (
            target INTEGER, source INTEGER, time INTEGER NOT NULL,
            PRIMARY KEY (target, source)) WITHOUT ROWID""",
    ):
        db.execute(statement)
