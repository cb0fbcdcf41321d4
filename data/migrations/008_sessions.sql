-- The browsers that are signed in.
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash TEXT NOT NULL UNIQUE,    -- SHA-256: of the ticket, and once claimed of the cookie
    is_claimed INTEGER NOT NULL DEFAULT 0,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    origin TEXT NOT NULL,                -- of the page that signed in
    expires_at REAL NOT NULL,
    tab TEXT NOT NULL,                   -- the one that called last
    call_id TEXT NOT NULL,
    trail TEXT NOT NULL DEFAULT '[]',    -- the way to the screen that it was on: see ui/trail.py
    farewell TEXT NOT NULL DEFAULT ''    -- if that call was ended on purpose
);
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- Here, so that no way of changing a password or barring a player can forget it.
CREATE TRIGGER sessions_end AFTER UPDATE OF password_hash, is_banned ON players
WHEN new.password_hash IS NOT old.password_hash OR new.is_banned
BEGIN
    DELETE FROM sessions WHERE player_id = new.id;
END;
