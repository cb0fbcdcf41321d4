-- Everything played becomes a match. 005_matches.py then brings over the unfinished games.

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    format INTEGER NOT NULL DEFAULT 1,     -- the game's own version of state, opening and log
    options TEXT NOT NULL DEFAULT '{}',
    clock_seconds INTEGER NOT NULL DEFAULT 0,
    is_by_post INTEGER NOT NULL DEFAULT 0,
    phase TEXT NOT NULL,
    table_number INTEGER,                  -- as the lobby shows it, while people are at it
    to_move INTEGER,                       -- a place
    due REAL,                              -- on the machine's monotonic clock; or else
    due_at REAL,                           -- by the calendar
    is_hurried INTEGER NOT NULL DEFAULT 0,
    is_damaged INTEGER NOT NULL DEFAULT 0,
    season INTEGER,                        -- in which it began
    began_at REAL,
    ended_at REAL,
    rematch INTEGER,
    version INTEGER NOT NULL DEFAULT 0,
    recent TEXT NOT NULL DEFAULT '[]',
    state TEXT,
    opening TEXT NOT NULL DEFAULT '',
    log TEXT NOT NULL DEFAULT ''           -- see matches/notation.py
);
CREATE UNIQUE INDEX matches_at_tables ON matches (table_number) WHERE table_number NOT NULL;
CREATE INDEX matches_due ON matches (due) WHERE due NOT NULL;
CREATE INDEX matches_due_at ON matches (due_at) WHERE due_at NOT NULL;

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    place INTEGER NOT NULL,
    player_id INTEGER REFERENCES players,
    computer TEXT NOT NULL DEFAULT '',
    name TEXT NOT NULL DEFAULT '',         -- only a computer's
    pose INTEGER NOT NULL DEFAULT 0,
    is_dropped INTEGER NOT NULL DEFAULT 0,
    has_resigned INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0,
    fed INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    jackpots INTEGER NOT NULL DEFAULT 0,
    score INTEGER NOT NULL DEFAULT 0,
    has_won INTEGER NOT NULL DEFAULT 0,
    ended_at REAL,
    PRIMARY KEY (match_id, place)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, ended_at) WHERE player_id NOT NULL;

-- What each person's finished match counts for, in the order that they ended.
-- standings.game_id is one of these.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches,
    player_id INTEGER NOT NULL REFERENCES players,
    ladder TEXT NOT NULL,
    season INTEGER NOT NULL,               -- 0 counts for all time only
    ended_at REAL NOT NULL,
    score INTEGER NOT NULL,
    has_won INTEGER NOT NULL DEFAULT 0,
    best_turn INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0,
    choices INTEGER NOT NULL DEFAULT 0,
    good_choices INTEGER NOT NULL DEFAULT 0,
    is_struck INTEGER NOT NULL DEFAULT 0,
    is_untold INTEGER NOT NULL DEFAULT 0   -- it ended while their line was down
);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_by_match ON results (match_id);
CREATE INDEX results_untold ON results (player_id) WHERE is_untold;

-- Finished games of Groan keep their numbers.
INSERT INTO matches (id, game, phase, season, began_at, ended_at)
SELECT id, 'groan', 'over', season, began_at, ended_at FROM groan_games;

INSERT INTO seats (match_id, place, player_id, coached, fed, won, jackpots, score, ended_at)
SELECT id, 0, player_id, coached, fed, won, jackpots, score, ended_at FROM groan_games;

INSERT INTO results (id, match_id, player_id, ladder, season, ended_at, score, coached, choices,
    good_choices, is_struck)
SELECT id, id, player_id, 'groan', season, ended_at, score, coached, choices, good_choices,
    is_struck FROM groan_games;

-- Those of Zilch are numbered after them. Their computer players were never recorded.
CREATE TEMP TABLE shift AS SELECT coalesce(max(id), 0) AS ids FROM groan_games;

INSERT INTO matches (id, game, phase, season, ended_at)
SELECT table_id + ids, 'zilch', 'over', max(season), max(ended_at) FROM zilch_results, shift
GROUP BY table_id;

INSERT INTO seats (match_id, place, player_id, coached, score, has_won, ended_at)
SELECT table_id + ids, row_number() OVER (PARTITION BY table_id ORDER BY id) - 1, player_id,
    coached, score, has_won, ended_at FROM zilch_results, shift;

INSERT INTO results
SELECT id + ids, table_id + ids, player_id, ladder, season, ended_at, score, has_won, best_turn,
    coached, choices, good_choices, is_struck, is_untold FROM zilch_results, shift;

UPDATE standings SET game_id = game_id + (SELECT ids FROM shift) WHERE ladder != 'groan';

DROP TABLE shift;
DROP TABLE groan_games;
DROP TABLE zilch_results;
DROP TABLE zilch_decisions;
DROP TABLE zilch_seats;

-- Nobody is on during an upgrade.
DELETE FROM calls;
DELETE FROM processes;

DROP TABLE events;
CREATE TABLE broadcasts (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL,
    body TEXT NOT NULL
);
