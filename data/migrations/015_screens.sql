-- Its player left the game's screen by choice, so their next call does not open in it.
ALTER TABLE seats ADD COLUMN is_left INTEGER NOT NULL DEFAULT 0;

-- A page has an address to come back to, and gets its cookie from the form that signs it in.
CREATE TEMP TABLE old_sessions AS
SELECT id, secret_hash, player_id, origin, expires_at, tab, call_id, farewell
FROM sessions WHERE is_claimed;
DROP TABLE sessions;
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash TEXT NOT NULL UNIQUE,    -- SHA-256 of the cookie
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    origin TEXT NOT NULL,                -- of the page that signed in
    expires_at REAL NOT NULL,
    tab TEXT NOT NULL,                   -- the one that called last
    call_id TEXT NOT NULL,
    farewell TEXT NOT NULL DEFAULT ''    -- if that call was ended on purpose
);
INSERT INTO sessions SELECT * FROM old_sessions;
DROP TABLE old_sessions;
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- A link that admits one person to a private table, or to a challenge.
CREATE TABLE invitation_links (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    token TEXT NOT NULL UNIQUE
);
