-- A row of players is a way in. One that was merged leads to another, and one that was forgotten
-- leads nowhere. Both stay, as finished games refer to them, and both count as banned.
ALTER TABLE players ADD COLUMN is_gone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN merged_into INTEGER REFERENCES players;
ALTER TABLE players ADD COLUMN real_name_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN skeleton TEXT;             -- see players/handles.py
ALTER TABLE players ADD COLUMN call_id TEXT;              -- the only call that may carry on
ALTER TABLE players ADD COLUMN farewell TEXT NOT NULL DEFAULT '';  -- why the last was ended
CREATE INDEX players_banned ON players (id) WHERE is_banned;
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into NOT NULL;
CREATE INDEX players_by_login ON players (login);
CREATE INDEX players_by_skeleton ON players (skeleton);

ALTER TABLE calls ADD COLUMN address TEXT NOT NULL DEFAULT '';

-- Where accounts have signed in from.
CREATE TABLE addresses (
    player_id INTEGER NOT NULL REFERENCES players,
    address TEXT NOT NULL,           -- with IPv6, the /64
    used_at REAL NOT NULL,
    PRIMARY KEY (player_id, address)
) WITHOUT ROWID;
CREATE INDEX addresses_by_address ON addresses (address);
CREATE INDEX addresses_by_age ON addresses (used_at);

CREATE TABLE address_bans (
    subnet TEXT PRIMARY KEY,
    ends_at REAL                     -- NULL is never
) WITHOUT ROWID;

CREATE TABLE call_counts (
    day TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    line TEXT NOT NULL,
    calls INTEGER NOT NULL,
    PRIMARY KEY (day, player_id, line)
) WITHOUT ROWID;

CREATE INDEX remarks_by_age ON remarks (said_at);

CREATE TABLE complaints (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at REAL NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    speaker_id INTEGER NOT NULL REFERENCES players,
    room INTEGER NOT NULL,
    remarks TEXT NOT NULL,           -- a copy of the speaker's last few, one to a line
    UNIQUE (player_id, speaker_id, room)
);
