CREATE TABLE zilch_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER UNIQUE,           -- as the lobby shows it; NULL once the game is over
    version INTEGER NOT NULL,
    state TEXT NOT NULL,             -- a rules.zilch.table.Table, as JSON
    clock_set REAL NOT NULL,         -- both on the machine's monotonic clock
    due REAL,
    rematch INTEGER
);

-- Who holds a seat at a table that is not over. A player holds one at most.
CREATE TABLE zilch_seats (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    table_id INTEGER NOT NULL REFERENCES zilch_tables ON DELETE CASCADE,
    is_dropped INTEGER NOT NULL
);
CREATE INDEX zilch_seats_by_table ON zilch_seats (table_id);

-- One row for each person in each finished game.
CREATE TABLE zilch_results (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    table_id INTEGER NOT NULL,
    ladder TEXT NOT NULL,
    season INTEGER NOT NULL REFERENCES seasons,
    ended_at REAL NOT NULL,
    score INTEGER NOT NULL,
    has_won INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    coached INTEGER NOT NULL,
    is_struck INTEGER NOT NULL DEFAULT 0,
    is_untold INTEGER NOT NULL DEFAULT 0,  -- it ended while their line was down
    UNIQUE (player_id, table_id)
);
CREATE INDEX zilch_results_untold ON zilch_results (player_id) WHERE is_untold;

ALTER TABLE standings ADD COLUMN mu REAL;
ALTER TABLE standings ADD COLUMN sigma REAL;
