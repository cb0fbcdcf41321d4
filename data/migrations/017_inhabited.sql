-- The wall and notes are talk: see matches/talk.py.
CREATE TEMP TABLE old_remarks AS SELECT id, room, player_id, said_at, words, private_to FROM remarks;
DROP TABLE remarks;
CREATE TABLE remarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL,                  -- a match; 0 for the wall; -1 for notes
    player_id INTEGER REFERENCES players,   -- NULL for the sysop
    said_at REAL NOT NULL,
    words TEXT NOT NULL,
    private_to INTEGER,                     -- a match, to whose players it was said
    to_id INTEGER REFERENCES players,       -- whom a note is for; NULL for the sysop
    is_unread INTEGER NOT NULL DEFAULT 0
);
INSERT INTO remarks SELECT *, NULL, 0 FROM old_remarks;
DROP TABLE old_remarks;
CREATE INDEX remarks_by_room ON remarks (room);
CREATE INDEX remarks_by_age ON remarks (said_at);
CREATE INDEX remarks_left ON remarks (player_id, room, said_at) WHERE room <= 0;
CREATE INDEX remarks_unread ON remarks (to_id) WHERE is_unread;

ALTER TABLE news ADD COLUMN run INTEGER NOT NULL DEFAULT 0;  -- a streak's length
CREATE INDEX news_of_days_played ON news (table_id, player_id, at) WHERE kind = 'day placed';
ALTER TABLE results ADD COLUMN deficit INTEGER NOT NULL DEFAULT 0;  -- the most that they were behind
-- The `closed_serial` of the last season whose end they were shown.
ALTER TABLE players ADD COLUMN season_told INTEGER NOT NULL DEFAULT 0;
-- Whoever has called since a season ended has had its news already.
UPDATE players SET season_told = (
    SELECT coalesce(max(closed_serial), 0) FROM contests
    WHERE kind = 'season' AND is_closed AND ends_at <= players.last_call_at
);

-- What `notify_command` has yet to be given: see scores/outbox.py.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,                  -- the title of a game or a table
    player_id INTEGER,
    other_id INTEGER,
    match_id INTEGER,
    contest_id INTEGER,
    points INTEGER
);
INSERT INTO facts SELECT 'titles sent', value FROM facts WHERE name = 'serial';

-- Counting now finds more news.
INSERT INTO score_tables (ladder, contest_id, state)
SELECT ladder, contest_id, 'building' FROM score_tables AS live WHERE state = 'live';
UPDATE score_tables SET state = 'retired', is_behind = 1 WHERE state = 'building' AND id NOT IN
    (SELECT max(id) FROM score_tables WHERE state = 'building' GROUP BY ladder, contest_id);
