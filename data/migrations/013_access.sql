-- Two callers with no user number may now share a name, so the table's key takes in the real name.
CREATE TEMP TABLE old_players AS SELECT * FROM players;
DROP TABLE players;
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,              -- how they prove who they are: see players/players.py
    board TEXT NOT NULL,
    user_number TEXT NOT NULL,
    login TEXT NOT NULL,             -- the case-folded name that they come in under
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    label TEXT NOT NULL,             -- the name, with the board when two players share it
    password_hash TEXT,
    options TEXT NOT NULL DEFAULT '{}',
    is_sysop INTEGER NOT NULL DEFAULT 0,
    is_banned INTEGER NOT NULL DEFAULT 0,
    joined_at REAL NOT NULL,
    last_call_at REAL,
    news_read INTEGER NOT NULL DEFAULT 0,
    openings_clear_at REAL NOT NULL DEFAULT 0,
    is_gone INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER REFERENCES players,
    real_name_hash TEXT NOT NULL DEFAULT '',
    skeleton TEXT,                   -- see players/handles.py
    call_id TEXT,                    -- the only call that may carry on
    farewell TEXT NOT NULL DEFAULT '',    -- why the last was ended
    last_signs TEXT NOT NULL DEFAULT '',  -- what their BBS last said: see players/recognition.py
    guest_of INTEGER REFERENCES players,  -- for one call's guest, the account that guests share
    UNIQUE (kind, board, user_number, login, real_name_hash)
);
INSERT INTO players
SELECT *, CASE WHEN kind IN ('bbs', 'league')
    THEN board || char(10) || login || char(10) || user_number || char(10) || real_name_hash
    ELSE '' END, NULL
FROM old_players;
DROP TABLE old_players;

CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX players_by_last_call ON players (last_call_at);
CREATE INDEX players_banned ON players (id) WHERE is_banned;
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into NOT NULL;
CREATE INDEX players_by_login ON players (login);
CREATE INDEX players_by_skeleton ON players (skeleton);
CREATE INDEX players_guests ON players (guest_of) WHERE guest_of NOT NULL;

-- Here, so that no way of changing a password or barring a player can forget it.
CREATE TRIGGER sessions_end AFTER UPDATE OF password_hash, is_banned ON players
WHEN new.password_hash IS NOT old.password_hash OR new.is_banned
BEGIN
    DELETE FROM sessions WHERE player_id = new.id;
END;
CREATE TRIGGER count_ban AFTER UPDATE OF is_banned ON players BEGIN
    INSERT INTO score_counts SELECT ladder, season, score, old.is_banned - new.is_banned
    FROM standings WHERE player_id = new.id
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + excluded.players;
END;

-- An earlier `forget` left the name here after a rename.
UPDATE players SET farewell = '' WHERE kind = 'forgotten';

-- A remark made at a private table is for those with a seat in that match, whoever has the room
-- later. Which match an older one was made in is not known, so the room's last private one stands.
ALTER TABLE remarks ADD COLUMN private_to INTEGER;
CREATE TEMP TABLE private_rooms (room INTEGER PRIMARY KEY, match_id INTEGER);
INSERT INTO private_rooms SELECT coalesce(room, id), max(id) FROM matches WHERE is_private GROUP BY 1;
UPDATE remarks SET private_to = (SELECT match_id FROM private_rooms WHERE room = remarks.room);
DROP TABLE private_rooms;

-- A challenge to anybody is closed to those whom its maker had blocked when it was made.
INSERT OR IGNORE INTO removals
SELECT match_id, blocked_id FROM seats JOIN matches ON id = match_id
JOIN blocks ON blocks.player_id = opener_id WHERE is_pending AND seats.player_id IS NULL;

-- Contests that a forgotten player had entered, so that they cannot come back for a second try.
CREATE TABLE spent_entries (
    contest_id INTEGER NOT NULL REFERENCES contests,
    mark BLOB NOT NULL,              -- see scores/contests.py
    PRIMARY KEY (contest_id, mark)
) WITHOUT ROWID;

-- Single facts about the whole board: see store/facts.py.
CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

DELETE FROM broadcasts;
