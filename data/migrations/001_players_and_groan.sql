-- Times ending in _at are Unix seconds. Leases are on the machine's monotonic clock.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,              -- how they prove who they are: see store/players.py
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
    UNIQUE (kind, board, user_number, login)
);
CREATE INDEX players_by_name ON players (folded_name);

CREATE TABLE processes (
    id TEXT PRIMARY KEY,
    doorbell INTEGER NOT NULL,
    renewed REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    process_id TEXT NOT NULL,
    player_id INTEGER NOT NULL UNIQUE REFERENCES players,
    line TEXT NOT NULL,
    activity TEXT NOT NULL,
    began_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX calls_by_process ON calls (process_id);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL,
    body TEXT NOT NULL
);

-- The Jackpot is the last row's pot.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('seed', 'fed', 'won', 'adjusted')),
    points INTEGER NOT NULL,         -- signed, as the pot sees it
    pot INTEGER NOT NULL CHECK (pot >= 0),
    player_id INTEGER REFERENCES players,
    note TEXT NOT NULL DEFAULT ''
);
CREATE INDEX ledger_wins ON ledger (points) WHERE kind = 'won';

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    began_at REAL NOT NULL,
    ended_at REAL
);

CREATE TABLE groan_in_play (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    began_at REAL NOT NULL,
    turns INTEGER NOT NULL,
    turns_left INTEGER NOT NULL,
    current INTEGER NOT NULL DEFAULT 0,
    saved INTEGER NOT NULL DEFAULT 0,
    last_outcome TEXT,
    last_faces BLOB NOT NULL DEFAULT x'',
    last_points INTEGER NOT NULL DEFAULT 0,
    last_fed INTEGER NOT NULL DEFAULT 0,
    history TEXT NOT NULL DEFAULT '', -- see notation in rules/groan.py
    fed INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    jackpots INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0
);

-- In the order that they ended.
CREATE TABLE groan_games (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    season INTEGER NOT NULL REFERENCES seasons,
    began_at REAL NOT NULL,
    ended_at REAL NOT NULL,
    score INTEGER NOT NULL,
    fed INTEGER NOT NULL,
    won INTEGER NOT NULL,
    jackpots INTEGER NOT NULL,
    coached INTEGER NOT NULL,
    is_struck INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX groan_games_by_player ON groan_games (player_id, id);

-- A player's line in one high-score file. Season 0 is all time.
CREATE TABLE standings (
    ladder TEXT NOT NULL,
    season INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    score INTEGER NOT NULL,
    game_id INTEGER NOT NULL,        -- the game that set the score: the earlier ranks higher
    scored_at REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    best_turn INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (ladder, season, player_id)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (ladder, season, score DESC, game_id, player_id);

-- How many players hold each score, so that a rank does not mean counting the players.
CREATE TABLE score_counts (
    ladder TEXT NOT NULL,
    season INTEGER NOT NULL,
    score INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (ladder, season, score DESC)
) WITHOUT ROWID;

CREATE TRIGGER count_new_standing AFTER INSERT ON standings BEGIN
    INSERT INTO score_counts VALUES (new.ladder, new.season, new.score, 1)
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_standing AFTER UPDATE OF score ON standings
WHEN new.score != old.score BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE (ladder, season, score) = (old.ladder, old.season, old.score);
    INSERT INTO score_counts VALUES (new.ladder, new.season, new.score, 1)
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_standing AFTER DELETE ON standings BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE (ladder, season, score) = (old.ladder, old.season, old.score);
END;

CREATE TRIGGER forget_unheld_score AFTER UPDATE ON score_counts WHEN new.players = 0 BEGIN
    DELETE FROM score_counts WHERE (ladder, season, score) = (new.ladder, new.season, new.score);
END;

-- The same for bands of 64 scores, so that it does not mean counting the scores either.
CREATE TABLE band_counts (
    ladder TEXT NOT NULL,
    season INTEGER NOT NULL,
    top INTEGER NOT NULL,            -- the band's highest score
    players INTEGER NOT NULL,
    PRIMARY KEY (ladder, season, top DESC)
) WITHOUT ROWID;

CREATE TRIGGER count_new_score AFTER INSERT ON score_counts BEGIN
    INSERT INTO band_counts VALUES (new.ladder, new.season, new.score | 63, new.players)
    ON CONFLICT (ladder, season, top) DO UPDATE SET players = players + new.players;
END;

CREATE TRIGGER count_changed_score AFTER UPDATE ON score_counts BEGIN
    UPDATE band_counts SET players = players + new.players - old.players
    WHERE (ladder, season, top) = (new.ladder, new.season, new.score | 63);
END;
