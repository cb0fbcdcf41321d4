-- Seasons, the Daily's days and the sysop's events are all contests: a stretch of time with score
-- tables of its own. The column called `season` in standings and results holds any contest's id.

CREATE TABLE contests (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('season', 'day', 'event')),
    name TEXT NOT NULL,
    began_at REAL NOT NULL,
    ended_at REAL,                          -- for a day or an event, known in advance
    is_settled INTEGER NOT NULL DEFAULT 0,  -- its points are given and its winners announced
    is_cancelled INTEGER NOT NULL DEFAULT 0,
    game TEXT NOT NULL DEFAULT '',
    -- Where its games are on shared dice:
    games INTEGER NOT NULL DEFAULT 0,       -- for each entrant
    options TEXT NOT NULL DEFAULT '{}',
    jackpot INTEGER NOT NULL DEFAULT 0,
    secret BLOB,
    -- A day's:
    season INTEGER,                         -- that its points went to
    par INTEGER,
    par_log TEXT NOT NULL DEFAULT '',
    -- A season's:
    top_board TEXT,
    top_board_score INTEGER
);
CREATE UNIQUE INDEX contests_by_name ON contests (kind, name) WHERE kind != 'event';
CREATE INDEX contests_by_kind ON contests (kind);
CREATE INDEX contests_unsettled ON contests (ended_at) WHERE NOT is_settled;

INSERT INTO contests (id, kind, name, began_at, ended_at)
SELECT id, 'season', name, began_at, ended_at FROM seasons;
DROP TABLE seasons;

CREATE TABLE entries (
    player_id INTEGER NOT NULL REFERENCES players,
    contest_id INTEGER NOT NULL REFERENCES contests,
    games_begun INTEGER NOT NULL DEFAULT 0,
    match_id INTEGER REFERENCES matches,    -- the latest
    points INTEGER NOT NULL DEFAULT 0,      -- that a day earned them, once it is settled
    has_won INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, contest_id)
) WITHOUT ROWID;
CREATE INDEX entries_by_contest ON entries (contest_id);

ALTER TABLE matches ADD COLUMN contest_id INTEGER REFERENCES contests;

CREATE TABLE news (
    id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    player_id INTEGER REFERENCES players,   -- whom it concerns
    other_id INTEGER REFERENCES players,
    points INTEGER NOT NULL DEFAULT 0,
    subject TEXT NOT NULL DEFAULT '',
    detail TEXT NOT NULL DEFAULT ''
);
CREATE INDEX news_by_day ON news (day, kind);
CREATE INDEX news_by_player ON news (player_id, kind) WHERE player_id NOT NULL;
CREATE INDEX news_by_kind ON news (kind);

ALTER TABLE players ADD COLUMN news_read INTEGER NOT NULL DEFAULT 0;

CREATE TABLE feats (
    player_id INTEGER NOT NULL REFERENCES players,
    feat TEXT NOT NULL,
    earned_at REAL NOT NULL,
    PRIMARY KEY (player_id, feat)
) WITHOUT ROWID;

INSERT INTO feats
SELECT player_id, 'jackpot', min(made_at) FROM ledger WHERE kind = 'won' GROUP BY player_id;
