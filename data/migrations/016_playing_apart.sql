-- Each game of the Daily or of a Groan event has dice of its own, and so its own par.
ALTER TABLE matches ADD COLUMN par INTEGER;
ALTER TABLE matches ADD COLUMN par_log TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN par INTEGER;
ALTER TABLE standings ADD COLUMN par INTEGER NOT NULL DEFAULT 0;
ALTER TABLE opening_balances ADD COLUMN par INTEGER NOT NULL DEFAULT 0;

-- On shared dice, the day's par was the coach's score on each player's dice. So a day keeps its order.
UPDATE matches SET (par, par_log) = (SELECT par, par_log FROM contests WHERE id = contest_id)
WHERE ended_at NOT NULL AND contest_id IN (SELECT id FROM contests WHERE par NOT NULL);
UPDATE results SET par = (SELECT par FROM contests WHERE id = contest_id)
WHERE contest_id IN (SELECT id FROM contests WHERE par NOT NULL);
UPDATE opening_balances SET par = coalesce((SELECT par FROM contests WHERE id = contest_id), 0)
WHERE NOT had_line;
UPDATE standings SET (par, ranking) = (
    SELECT par, standings.ranking - par FROM score_tables
    JOIN contests ON contests.id = contest_id WHERE score_tables.id = table_id
) WHERE table_id IN (
    SELECT id FROM score_tables WHERE contest_id IN (SELECT id FROM contests WHERE par NOT NULL)
);
UPDATE news SET points = points - (SELECT par FROM contests WHERE id = contest_id)
WHERE kind = 'day won';
UPDATE matches SET due_at = due_at + 3600
WHERE ended_at IS NULL AND contest_id IN (SELECT id FROM contests WHERE kind = 'day');

CREATE TEMP TABLE old_spent_entries AS
SELECT contest_id, mark, secret FROM spent_entries JOIN contests ON id = contest_id;
DROP TABLE spent_entries;
CREATE TABLE spent_entries (
    contest_id INTEGER NOT NULL REFERENCES contests,
    mark BLOB NOT NULL,                     -- see scores/contests.py
    salt BLOB NOT NULL,
    PRIMARY KEY (contest_id, mark)
) WITHOUT ROWID;
INSERT INTO spent_entries SELECT * FROM old_spent_entries;
DROP TABLE old_spent_entries;

-- An event that repeats. Each time that it is held is a contest.
CREATE TABLE event_series (
    id INTEGER PRIMARY KEY REFERENCES contests,  -- its first event
    first_begins TEXT NOT NULL,             -- by the board's wall clock
    first_ends TEXT NOT NULL,
    every_days INTEGER NOT NULL,
    settled_from REAL NOT NULL,             -- between these two, the right one is on the list
    settled_to REAL NOT NULL
);

-- old_contests is dropped by 016_playing_apart.py.
CREATE TEMP TABLE old_contests AS SELECT * FROM contests;
DROP TABLE contests;
CREATE TABLE contests (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('season', 'day', 'event')),
    name TEXT NOT NULL,
    begins_at REAL NOT NULL,
    ends_at REAL,                           -- NULL for a season that lasts until the sysop ends it
    is_cancelled INTEGER NOT NULL DEFAULT 0,
    shares_places INTEGER NOT NULL DEFAULT 1,  -- 0 for one that ended when ties were broken
    entrants INTEGER NOT NULL DEFAULT 0,
    -- Whether the score tables have it as over. It follows the clock, both ways.
    is_closed INTEGER NOT NULL DEFAULT 0,
    closed_serial INTEGER,                  -- of the news of its end
    game TEXT NOT NULL DEFAULT '',
    -- Where its games are for one player:
    games INTEGER NOT NULL DEFAULT 0,       -- for each entrant
    options TEXT NOT NULL DEFAULT '{}',
    jackpot INTEGER NOT NULL DEFAULT 0,
    has_par INTEGER NOT NULL DEFAULT 0,     -- 0 for an event that was begun on shared dice
    -- A day's:
    season_id INTEGER REFERENCES contests,  -- that its points go to
    -- A repeating event's:
    series_id INTEGER,
    repeat_number INTEGER,                  -- from 0
    -- Opening balances: see scores/balances.py.
    opening_field INTEGER,
    opening_board TEXT,
    opening_board_score INTEGER
);
INSERT INTO contests
SELECT id, kind, name, begins_at, ends_at, is_cancelled, shares_places, entrants, is_closed,
    closed_serial, game, games, options, jackpot,
    kind = 'day' OR (games AND NOT is_closed
        AND id NOT IN (SELECT contest_id FROM entries WHERE games_begun)
        AND id NOT IN (SELECT contest_id FROM results WHERE contest_id NOT NULL)),
    season_id, NULL, NULL, opening_field, opening_board, opening_board_score
FROM old_contests;
CREATE UNIQUE INDEX contests_by_name ON contests (kind, name) WHERE kind != 'event';
CREATE INDEX contests_by_beginning ON contests (kind, begins_at);
CREATE INDEX contests_by_end ON contests (is_closed, ends_at) WHERE NOT is_cancelled;
CREATE UNIQUE INDEX contests_in_series ON contests (series_id, repeat_number) WHERE series_id NOT NULL;

-- What a player is told once: see matches/notices.py.
ALTER TABLE news ADD COLUMN is_untold INTEGER NOT NULL DEFAULT 0;
UPDATE news SET is_untold = serial > (SELECT news_read FROM players WHERE id = player_id)
WHERE kind IN ('declined', 'unanswered', 'seat lost');
CREATE INDEX news_untold ON news (player_id) WHERE is_untold;
ALTER TABLE entries ADD COLUMN is_untold INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET is_untold = 1
WHERE contest_id IN (SELECT id FROM contests WHERE kind = 'event' AND NOT is_closed);
CREATE INDEX entries_untold ON entries (player_id) WHERE is_untold;

-- The door played for somebody who was late, and nobody has moved since. If the clock was wrong, that
-- is taken back.
CREATE TABLE late_visits (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    log_length INTEGER NOT NULL,            -- before it
    due_at REAL NOT NULL,
    waiting_since REAL NOT NULL,
    waiting_day INTEGER NOT NULL,
    PRIMARY KEY (match_id, log_length)
) WITHOUT ROWID;
CREATE INDEX late_visits_due ON late_visits (due_at);

CREATE TABLE cup_members (
    id INTEGER PRIMARY KEY,                 -- in the order that they joined
    player_id INTEGER NOT NULL UNIQUE REFERENCES players,
    lost_match_id INTEGER                   -- on time, which has put them out
);
ALTER TABLE results ADD COLUMN is_cup INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_in_the_cup ON results (is_cup) WHERE is_cup;
CREATE INDEX results_in_the_cup_by_player ON results (player_id, contest_id) WHERE is_cup;
