-- Format 2. `assets/docs/saving.md` says what each column holds.

CREATE TABLE games (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    id      TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    match   TEXT,
    played  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    first   TEXT NOT NULL,
    second  TEXT NOT NULL,
    board   TEXT NOT NULL,
    winner  INTEGER,
    counts  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_id ON games (id);
CREATE INDEX games_by_time ON games (played);
CREATE INDEX games_by_pair ON games (first, second, board, played, counts, winner);

CREATE TABLE matches (
    id       TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,
    host     TEXT,
    seed     TEXT,
    game_id  TEXT NOT NULL,
    game     TEXT NOT NULL,
    retried  INTEGER NOT NULL
) STRICT;
CREATE INDEX matches_by_sequence ON matches (sequence);

CREATE TABLE sittings (
    id      TEXT PRIMARY KEY,
    player  TEXT NOT NULL,
    solved  INTEGER NOT NULL,
    climbed INTEGER NOT NULL,
    reached INTEGER NOT NULL
) STRICT;

CREATE TABLE forgotten (id TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (id, game)) STRICT;

CREATE TABLE old_files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) STRICT, WITHOUT ROWID;

PRAGMA user_version = 2;
