-- Screens say how many have entered a contest, and how many called on a day. Counting them each
-- time would take longer as a board grew.

ALTER TABLE contests ADD COLUMN entrants INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET entrants = (SELECT count(*) FROM entries WHERE contest_id = contests.id);

CREATE TRIGGER count_new_entry AFTER INSERT ON entries BEGIN
    UPDATE contests SET entrants = entrants + 1 WHERE id = new.contest_id;
END;

CREATE TRIGGER count_removed_entry AFTER DELETE ON entries BEGIN
    UPDATE contests SET entrants = entrants - 1 WHERE id = old.contest_id;
END;

CREATE TABLE caller_counts (day TEXT PRIMARY KEY, callers INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO caller_counts SELECT day, count(*) FROM news WHERE kind = 'called' GROUP BY day;

CREATE TRIGGER count_new_caller AFTER INSERT ON news WHEN new.kind = 'called' BEGIN
    INSERT INTO caller_counts VALUES (new.day, 1)
    ON CONFLICT (day) DO UPDATE SET callers = callers + 1;
END;

CREATE TRIGGER count_removed_caller AFTER DELETE ON news WHEN old.kind = 'called' BEGIN
    UPDATE caller_counts SET callers = callers - 1 WHERE day = old.day;
END;
