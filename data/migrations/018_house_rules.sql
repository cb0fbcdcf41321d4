-- It was begun under other rules than the board's, so it is not rated and makes no records.
ALTER TABLE matches ADD COLUMN is_friendly INTEGER NOT NULL DEFAULT 0;
