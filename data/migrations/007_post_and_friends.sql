-- A seat that is held for somebody who has been invited or challenged. With no player, for anybody.
ALTER TABLE seats ADD COLUMN is_pending INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_for_anybody ON seats (match_id) WHERE is_pending AND player_id IS NULL;

ALTER TABLE matches ADD COLUMN opener_id INTEGER REFERENCES players;
ALTER TABLE matches ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN is_unrated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN previous_id INTEGER;   -- the game that this is a rematch of
ALTER TABLE matches ADD COLUMN room INTEGER;          -- whose talk it shares, if not its own

-- Those whom an opener has removed, and who may not sit down again.
CREATE TABLE removals (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;

CREATE TABLE remarks (
    id INTEGER PRIMARY KEY,
    room INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    said_at REAL NOT NULL,
    words TEXT NOT NULL
);
CREATE INDEX remarks_by_room ON remarks (room);

CREATE TABLE blocks (
    player_id INTEGER NOT NULL REFERENCES players,
    blocked_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, blocked_id)
) WITHOUT ROWID;

ALTER TABLE players ADD COLUMN openings_clear_at REAL NOT NULL DEFAULT 0;
CREATE INDEX players_by_last_call ON players (last_call_at);

ALTER TABLE results ADD COLUMN rating_change INTEGER;
ALTER TABLE results ADD COLUMN beat_master INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN master_wins INTEGER NOT NULL DEFAULT 0;

-- A provisional rating is stored lower, so that it ranks lower. Past seasons keep their champions.
UPDATE standings SET score = score - 100000
WHERE ladder = 'zilch' AND games < 5
    AND season IN (0, (SELECT max(id) FROM contests WHERE kind = 'season'));
