-- score_counts says how many players hold each score, so that finding a rank means adding up
-- scores and not counting players. It leaves out the banned, as the tables do.

DROP TRIGGER count_new_standing;
DROP TRIGGER count_changed_standing;
DROP TRIGGER count_removed_standing;
DROP TRIGGER forget_unheld_score;
DROP TRIGGER count_new_score;
DROP TRIGGER count_changed_score;
DROP TABLE band_counts;

CREATE VIEW listed_standings AS
SELECT * FROM standings WHERE +player_id NOT IN (SELECT id FROM players WHERE is_banned);

DELETE FROM score_counts;
INSERT INTO score_counts SELECT ladder, season, score, count(*) FROM listed_standings
GROUP BY 1, 2, 3;

CREATE TRIGGER count_new_standing AFTER INSERT ON standings BEGIN
    INSERT INTO score_counts SELECT new.ladder, new.season, new.score, 1
    FROM players WHERE id = new.player_id AND NOT is_banned
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_standing AFTER DELETE ON standings BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE (ladder, season, score) = (old.ladder, old.season, old.score)
        AND NOT (SELECT is_banned FROM players WHERE id = old.player_id);
END;

CREATE TRIGGER count_changed_standing AFTER UPDATE OF score, player_id ON standings BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE (ladder, season, score) = (old.ladder, old.season, old.score)
        AND NOT (SELECT is_banned FROM players WHERE id = old.player_id);
    INSERT INTO score_counts SELECT new.ladder, new.season, new.score, 1
    FROM players WHERE id = new.player_id AND NOT is_banned
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_ban AFTER UPDATE OF is_banned ON players BEGIN
    INSERT INTO score_counts SELECT ladder, season, score, old.is_banned - new.is_banned
    FROM standings WHERE player_id = new.id
    ON CONFLICT (ladder, season, score) DO UPDATE SET players = players + excluded.players;
END;
