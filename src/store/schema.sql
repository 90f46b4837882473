-- Format 3. `assets/docs/saving.md` says what each column holds.
-- Every table starts with its key, and ends with `changed` and `checksum`.

CREATE TABLE games (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL,
    attempt   INTEGER,
    match     TEXT,
    played    INTEGER,
    game      TEXT,
    forgotten INTEGER,
    first     TEXT,
    second    TEXT,
    board     TEXT,
    winner    INTEGER,
    changed   INTEGER NOT NULL,
    checksum  INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_id ON games (id);
CREATE INDEX games_by_match ON games (match) WHERE match IS NOT NULL;
CREATE INDEX games_by_pair ON games (forgotten, first, second, board, played, winner);
CREATE INDEX games_by_change ON games (changed);

CREATE TABLE matches (
    id       TEXT PRIMARY KEY,
    host     TEXT,
    seed     TEXT,
    game_id  TEXT NOT NULL,
    start    TEXT NOT NULL,
    changed  INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX matches_by_change ON matches (changed);

CREATE TABLE sittings (
    id       TEXT PRIMARY KEY,
    player   TEXT NOT NULL,
    solved   INTEGER NOT NULL,
    climbed  INTEGER NOT NULL,
    reached  INTEGER NOT NULL,
    changed  INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

PRAGMA user_version = 3;
