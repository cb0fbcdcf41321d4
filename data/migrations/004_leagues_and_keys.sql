-- The boards of a league, whose callers come in by RLogin.
CREATE TABLE boards (
    tag TEXT PRIMARY KEY,            -- in capitals
    secret_hash TEXT UNIQUE,         -- SHA-256; NULL once revoked
    added_at REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE ssh_keys (
    player_id INTEGER NOT NULL REFERENCES players,
    key BLOB NOT NULL,               -- in SSH's wire format
    comment TEXT NOT NULL,
    PRIMARY KEY (player_id, key)
) WITHOUT ROWID;
