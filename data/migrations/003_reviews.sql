-- How many choices a game held, and how many of them were the best: the card's accuracy.
ALTER TABLE groan_games ADD COLUMN choices INTEGER NOT NULL DEFAULT 0;
ALTER TABLE groan_games ADD COLUMN good_choices INTEGER NOT NULL DEFAULT 0;
ALTER TABLE zilch_results ADD COLUMN choices INTEGER NOT NULL DEFAULT 0;
ALTER TABLE zilch_results ADD COLUMN good_choices INTEGER NOT NULL DEFAULT 0;

-- Kept for the review, and gone with the table.
CREATE TABLE zilch_decisions (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES zilch_tables ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    decision TEXT NOT NULL           -- a strategy.review.Decision, as JSON
);
CREATE INDEX zilch_decisions_by_table ON zilch_decisions (table_id, player_id);
