"""The archive's tables. `scores` and `dossiers`, which holds the audit's checkpoints, follow from the rest."""

import sqlite3

VERSION = 1
IS_BULLETIN = "(kind = 'boot' OR kind = 'notice' OR kind = 'status')"
CHATTER_KEPT = 10_000
# Each is made only when it is first needed, so that an archive without it is still of version 1.
REPAIRS = """CREATE TABLE IF NOT EXISTS repairs (
    box TEXT PRIMARY KEY, marked REAL NOT NULL, boot TEXT NOT NULL, sequence INTEGER NOT NULL
)"""
HEARTBEATS = "CREATE TABLE IF NOT EXISTS heartbeats (box TEXT, time INTEGER, PRIMARY KEY (box, time)) WITHOUT ROWID"

_APPLICATION = int.from_bytes(b"MIND")
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS boots (id INTEGER PRIMARY KEY, box TEXT NOT NULL, boot TEXT NOT NULL, UNIQUE (box, boot));
CREATE TABLE IF NOT EXISTS lines (
    boot INTEGER NOT NULL REFERENCES boots,
    sequence INTEGER NOT NULL,
    text TEXT NOT NULL,
    kind TEXT NOT NULL,
    arrived REAL,
    overtaken INTEGER NOT NULL,
    PRIMARY KEY (boot, sequence, text)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS bulletins ON lines (kind, arrived IS NOT NULL, boot, sequence) WHERE {IS_BULLETIN};
CREATE TABLE IF NOT EXISTS chatter (id INTEGER PRIMARY KEY, text BLOB NOT NULL, arrived REAL NOT NULL);
CREATE TABLE IF NOT EXISTS scores (
    boot INTEGER NOT NULL REFERENCES boots,
    game INTEGER NOT NULL,
    machine TEXT NOT NULL,
    target INTEGER NOT NULL,
    player_score INTEGER NOT NULL,
    machine_score INTEGER NOT NULL,
    PRIMARY KEY (boot, game)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS standings ON scores (player_score, machine_score, machine, target);
CREATE TABLE IF NOT EXISTS dossiers (box TEXT PRIMARY KEY, dossier TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


def prepare(db: sqlite3.Connection, create: bool) -> bool:
    """Says whether this version can use the database. With `create`, an empty one is given its tables."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if create and not tables:
        db.execute("PRAGMA journal_mode = WAL")  # so that an audit or a report never holds up the logger
        db.executescript(_TABLES)
    elif application != _APPLICATION:
        raise sqlite3.DatabaseError("it is another program's database")
    db.execute("PRAGMA journal_size_limit = 8000000")
    return bool(version <= VERSION)
