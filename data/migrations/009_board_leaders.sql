-- Each standing's league board, so that a board's best are found without reading all its players.
ALTER TABLE standings ADD COLUMN league_tag TEXT NOT NULL DEFAULT '';  -- empty for this board's own
UPDATE standings SET league_tag = (SELECT board FROM players WHERE id = player_id)
WHERE player_id IN (SELECT id FROM players WHERE kind = 'league');
CREATE INDEX standings_by_board ON standings (ladder, season, league_tag, score DESC, game_id);

CREATE TRIGGER tag_new_standing AFTER INSERT ON standings BEGIN
    UPDATE standings
    SET league_tag = coalesce((SELECT board FROM players WHERE id = player_id AND kind = 'league'), '')
    WHERE (ladder, season, player_id) = (new.ladder, new.season, new.player_id);
END;

CREATE TRIGGER tag_moved_standing AFTER UPDATE OF player_id ON standings BEGIN
    UPDATE standings
    SET league_tag = coalesce((SELECT board FROM players WHERE id = player_id AND kind = 'league'), '')
    WHERE (ladder, season, player_id) = (new.ladder, new.season, new.player_id);
END;
