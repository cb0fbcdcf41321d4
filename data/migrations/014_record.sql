-- The record (finished games, contests, and the sysop's acts) is parted from what is read from it
-- (score tables, ratings, titles, feats and their news). What the old tables held is left in the
-- staged_ tables, for scores/balances.py to hold against a first count.

DROP VIEW listed_standings;
DROP TRIGGER count_ban;
DROP TRIGGER sessions_end;
DROP TRIGGER count_new_entry;
DROP TRIGGER count_removed_entry;
DROP TABLE score_counts;
DROP TABLE caller_counts;
DELETE FROM broadcasts;

CREATE TEMP TABLE old_matches AS SELECT * FROM matches;
CREATE TEMP TABLE old_results AS SELECT * FROM results;
CREATE TEMP TABLE old_contests AS SELECT * FROM contests;
CREATE TEMP TABLE old_entries AS SELECT * FROM entries;
CREATE TEMP TABLE old_news AS SELECT * FROM news;
CREATE TEMP TABLE old_sequence AS SELECT seq FROM sqlite_sequence WHERE name = 'matches';
CREATE UNIQUE INDEX temp.old_matches_by_id ON old_matches (id);
CREATE INDEX temp.old_results_by_match ON old_results (match_id);
CREATE INDEX temp.old_news_by_day ON old_news (kind, day);
CREATE INDEX temp.old_news_by_player ON old_news (player_id, kind);
CREATE INDEX temp.old_entries_by_key ON old_entries (player_id, contest_id);
CREATE TABLE staged_standings AS
SELECT ladder, season AS contest_id, player_id, score + 100000 * (score < -50000) AS score, games,
    wins, master_wins, mu, sigma, best_turn, coached, score < -50000 AS is_provisional,
    game_id AS reached, scored_at
FROM standings;
CREATE INDEX staged_standings_by_table ON staged_standings (ladder, contest_id);
DROP TABLE standings;
DROP TABLE matches;
DROP TABLE results;
DROP TABLE contests;
DROP TABLE entries;
DROP TABLE news;

-- Players. One who is gone was merged or forgotten, which is no longer called a ban.

UPDATE players SET is_banned = 0 WHERE is_gone;
ALTER TABLE players ADD COLUMN folded_label TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN has_games_to_move INTEGER NOT NULL DEFAULT 0;  -- after a merge
DROP INDEX players_banned;
DROP INDEX players_by_login;
CREATE INDEX players_shut_out ON players (id) WHERE is_banned OR is_gone;
CREATE INDEX players_by_login ON players (login, board);
CREATE INDEX players_by_label ON players (folded_label);
CREATE INDEX players_moving ON players (id) WHERE has_games_to_move;
CREATE INDEX players_by_real_name ON players (real_name_hash) WHERE real_name_hash != '';

-- Here, so that no way of changing a password or barring a player can forget it.
CREATE TRIGGER sessions_end AFTER UPDATE OF password_hash, is_banned, is_gone ON players
WHEN new.password_hash IS NOT old.password_hash OR new.is_banned OR new.is_gone
BEGIN
    DELETE FROM sessions WHERE player_id = new.id;
END;

-- The calendar.

CREATE TABLE call_days (
    id INTEGER PRIMARY KEY,                 -- in the order that they came, whatever their dates
    day TEXT NOT NULL UNIQUE,
    callers INTEGER NOT NULL DEFAULT 0,
    is_excused INTEGER NOT NULL DEFAULT 0   -- a restore lost part of it, so it breaks no streak
);
INSERT INTO call_days (day)
SELECT day FROM call_counts UNION SELECT day FROM old_news WHERE kind = 'called'
UNION SELECT name FROM old_contests WHERE kind = 'day' ORDER BY 1;

CREATE TABLE callers (
    id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    UNIQUE (player_id, day)
);
CREATE INDEX callers_by_day ON callers (day);
CREATE TRIGGER count_new_caller AFTER INSERT ON callers BEGIN
    UPDATE call_days SET callers = callers + 1 WHERE day = new.day;
END;
CREATE TRIGGER count_removed_caller AFTER DELETE ON callers BEGIN
    UPDATE call_days SET callers = callers - 1 WHERE day = old.day;
END;
INSERT OR IGNORE INTO callers (day, player_id)
SELECT day, player_id FROM old_news WHERE kind = 'called' ORDER BY id;

-- A contest is a window of time: a season, a day of the Daily, or a sysop's event.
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
    -- Where its games are on shared dice:
    games INTEGER NOT NULL DEFAULT 0,       -- for each entrant
    options TEXT NOT NULL DEFAULT '{}',
    jackpot INTEGER NOT NULL DEFAULT 0,
    secret BLOB,
    -- A day's:
    season_id INTEGER REFERENCES contests,  -- that its points go to
    par INTEGER,
    par_log TEXT NOT NULL DEFAULT '',
    -- Opening balances: see scores/balances.py.
    opening_field INTEGER,
    opening_board TEXT,
    opening_board_score INTEGER
);
INSERT INTO contests
SELECT id, kind, name, began_at, ended_at, is_cancelled, NOT is_settled, entrants,
    is_settled AND NOT is_cancelled,
    CASE WHEN is_settled THEN coalesce(CASE kind
        WHEN 'day' THEN (SELECT max(id) FROM old_news WHERE kind = 'day placed' AND day = name)
        ELSE (SELECT max(id) FROM old_news WHERE kind = 'title'
            AND (subject = name OR substr(subject, -length(name) - 8) = ' season ' || name))
    END, 0) END,
    game, games, options, jackpot, secret, season, par, par_log, NULL, top_board, top_board_score
FROM old_contests;
CREATE UNIQUE INDEX contests_by_name ON contests (kind, name) WHERE kind != 'event';
CREATE INDEX contests_by_beginning ON contests (kind, begins_at);
CREATE INDEX contests_by_end ON contests (is_closed, ends_at) WHERE NOT is_cancelled;

CREATE TABLE entries (
    player_id INTEGER NOT NULL REFERENCES players,
    contest_id INTEGER NOT NULL REFERENCES contests,
    games_begun INTEGER NOT NULL DEFAULT 0,
    match_id INTEGER REFERENCES matches,    -- the latest
    PRIMARY KEY (player_id, contest_id)
) WITHOUT ROWID;
INSERT INTO entries SELECT player_id, contest_id, games_begun, match_id FROM old_entries;
CREATE INDEX entries_by_contest ON entries (contest_id);
CREATE TRIGGER count_new_entry AFTER INSERT ON entries BEGIN
    UPDATE contests SET entrants = entrants + 1 WHERE id = new.contest_id;
END;
CREATE TRIGGER count_removed_entry AFTER DELETE ON entries BEGIN
    UPDATE contests SET entrants = entrants - 1 WHERE id = old.contest_id;
END;

-- Matches.

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    format INTEGER NOT NULL DEFAULT 1,     -- the game's own version of its state
    options TEXT NOT NULL DEFAULT '{}',
    pace TEXT NOT NULL DEFAULT 'solo',     -- see matches/paces.py
    clock_seconds INTEGER NOT NULL DEFAULT 0,
    contest_id INTEGER REFERENCES contests,  -- on whose shared dice it is played,
    game_number INTEGER,                   -- and which of the entrant's games there it is
    season_id INTEGER REFERENCES contests, -- in which it began
    phase TEXT NOT NULL,
    table_number INTEGER,                  -- as the lobby shows it, while people are at it
    to_move INTEGER,                       -- a place
    due REAL,                              -- on the machine's monotonic clock; or else
    due_at REAL,                           -- by the calendar, at the earliest
    waiting_since REAL,                    -- by post: when the present wait began,
    waiting_day INTEGER,                   -- and the last of call_days at that time
    lapsed_at REAL,                        -- if the calendar ended it, the moment that it did
    voided_at REAL,
    is_hurried INTEGER NOT NULL DEFAULT 0,
    is_damaged INTEGER NOT NULL DEFAULT 0,
    is_private INTEGER NOT NULL DEFAULT 0,
    is_unrated INTEGER NOT NULL DEFAULT 0,
    began_at REAL,
    ended_at REAL,
    opener_id INTEGER REFERENCES players,
    previous_id INTEGER,                   -- the game that this is a rematch of
    rematch INTEGER,
    room INTEGER,                          -- whose talk it shares, if not its own
    version INTEGER NOT NULL DEFAULT 0,
    recent TEXT NOT NULL DEFAULT '[]',
    state TEXT,
    attendance TEXT NOT NULL DEFAULT '',   -- see core/absence.py
    opening TEXT NOT NULL DEFAULT '',      -- the state that the log starts from,
    opening_format INTEGER NOT NULL DEFAULT 1,
    opening_attendance TEXT NOT NULL DEFAULT '',  -- with this, if not everybody was there
    log TEXT NOT NULL DEFAULT ''           -- see matches/notation.py
);
CREATE TEMP TABLE numbered (match_id INTEGER PRIMARY KEY, number INTEGER);
INSERT INTO numbered
SELECT id, row_number() OVER (
    PARTITION BY contest_id, player_id,
        EXISTS (SELECT 1 FROM old_results WHERE match_id = old_matches.id AND ladder = '')
    ORDER BY id
) FROM old_matches JOIN seats ON match_id = id WHERE contest_id NOT NULL;
INSERT INTO matches
SELECT id, game, format, options,
    CASE WHEN is_by_post THEN 'by post' WHEN contest_id THEN 'contest'
        WHEN game = 'groan' THEN 'solo' ELSE 'live' END,
    clock_seconds, contest_id, (SELECT number FROM numbered WHERE match_id = id), season, phase,
    table_number, to_move, due,
    CASE WHEN contest_id AND phase = 'playing' AND NOT is_damaged
        THEN (SELECT ends_at FROM contests WHERE contests.id = contest_id) ELSE due_at END,
    CASE WHEN is_by_post THEN due_at - CASE
        WHEN EXISTS (SELECT 1 FROM seats WHERE match_id = id AND is_pending) THEN 7 * 86400
        ELSE clock_seconds END END,
    CASE WHEN is_by_post AND due_at NOT NULL THEN 0 END,
    NULL, NULL, is_hurried, is_damaged, is_private, is_unrated, began_at, ended_at, opener_id,
    previous_id, rematch, room, version, recent, state, '', opening, format, '', log
FROM old_matches;
DELETE FROM sqlite_sequence WHERE name = 'matches';
INSERT INTO sqlite_sequence SELECT 'matches', max(seq) FROM old_sequence WHERE seq NOT NULL GROUP BY 1;
CREATE UNIQUE INDEX matches_at_tables ON matches (table_number) WHERE table_number NOT NULL;
CREATE INDEX matches_due ON matches (due) WHERE due NOT NULL;
CREATE INDEX matches_due_at ON matches (due_at) WHERE due_at NOT NULL;
CREATE INDEX matches_waiting ON matches (waiting_since) WHERE due_at NOT NULL AND waiting_since NOT NULL;
CREATE INDEX matches_lapsed ON matches (lapsed_at) WHERE lapsed_at NOT NULL;
CREATE INDEX matches_unfinished ON matches (phase, contest_id) WHERE ended_at IS NULL;

-- A game's feats are kept with it, and count once it is finished. An old one is given to the game
-- that was being played when it was earned, where there was only one.
ALTER TABLE seats ADD COLUMN feats TEXT NOT NULL DEFAULT '';
CREATE TEMP TABLE earned_in AS
SELECT feats.player_id, feat, min(id) AS match_id
FROM feats JOIN seats USING (player_id) JOIN matches ON id = match_id
WHERE feat NOT IN ('day won', 'week', 'month', 'par week', 'champion') AND contest_id IS NULL
    AND (game = 'groan') = (feat IN ('jackpot', 'four hundred', 'benefactor'))
    AND earned_at BETWEEN began_at AND coalesce(matches.ended_at, earned_at)
GROUP BY 1, 2 HAVING count(*) = 1;
CREATE INDEX temp.earned_in_by_seat ON earned_in (match_id, player_id);
UPDATE seats SET feats = (
    SELECT group_concat(feat) FROM earned_in
    WHERE (earned_in.match_id, earned_in.player_id) = (seats.match_id, seats.player_id)
) WHERE (match_id, player_id) IN (SELECT match_id, player_id FROM earned_in);

ALTER TABLE ledger ADD COLUMN match_id INTEGER;  -- in which a Jackpot was won
UPDATE ledger SET match_id = (
    SELECT max(id) FROM seats JOIN matches ON id = seats.match_id
    WHERE seats.player_id = ledger.player_id AND jackpots AND began_at <= made_at
) WHERE kind = 'won';

-- How each person's finished match came out, in the order that they ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches,
    player_id INTEGER NOT NULL REFERENCES players,
    ladder TEXT NOT NULL,
    contest_id INTEGER REFERENCES contests,  -- its season, day or event; NULL for all time only
    serial INTEGER NOT NULL,               -- of its news; 0 for a result from before this format
    ended_at REAL NOT NULL,
    score INTEGER NOT NULL,
    has_won INTEGER NOT NULL DEFAULT 0,
    has_forfeited INTEGER NOT NULL DEFAULT 0,
    has_left_early INTEGER NOT NULL DEFAULT 0,
    has_winner INTEGER NOT NULL DEFAULT 0,
    is_rated INTEGER NOT NULL DEFAULT 1,   -- 0 where a game between people did not rate this one
    best_turn INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0,
    beat_master INTEGER NOT NULL DEFAULT 0,
    feats TEXT NOT NULL DEFAULT '',
    set_aside TEXT,                        -- why it counts for nothing: see scores/record.py
    is_void INTEGER NOT NULL DEFAULT 0,
    choices INTEGER,                       -- NULL until its moves have been judged
    good_choices INTEGER,
    is_untold INTEGER NOT NULL DEFAULT 0,  -- it ended while their line was down
    opening_points INTEGER,                -- what its day earned: see scores/balances.py
    opening_has_won INTEGER
);
INSERT INTO results
SELECT old.id, old.match_id, old.player_id,
    CASE WHEN old.ladder != '' THEN old.ladder WHEN matches.contest_id THEN 'contest'
        WHEN game = 'groan' THEN 'groan'
        WHEN (SELECT count(*) FROM old_results WHERE match_id = old.match_id) > 1 THEN 'zilch'
        ELSE 'zilch_solo' END,
    nullif(old.season, 0), 0, old.ended_at, old.score, old.has_won, 0, 0,
    EXISTS (SELECT 1 FROM seats WHERE match_id = old.match_id AND has_won),
    old.ladder != '' OR rating_change NOT NULL OR game = 'groan',
    best_turn, old.coached, beat_master,
    coalesce((SELECT feats FROM seats WHERE match_id = old.match_id AND +player_id = old.player_id), ''),
    CASE WHEN is_struck THEN 'struck' WHEN old.ladder != '' THEN NULL
        WHEN merged_into THEN 'own opponent'
        WHEN matches.contest_id AND NOT is_gone THEN 'second go' END,
    0, choices, good_choices, is_untold, entry.points, entry.has_won
FROM old_results AS old JOIN matches ON matches.id = old.match_id
JOIN players ON players.id = old.player_id
LEFT JOIN old_entries AS entry ON (entry.player_id, entry.contest_id) = (old.player_id, old.season);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_by_match ON results (match_id);
CREATE INDEX results_by_ladder ON results (ladder);
CREATE INDEX results_by_contest ON results (contest_id, ladder);
CREATE INDEX results_untold ON results (player_id) WHERE is_untold;
CREATE INDEX results_unjudged ON results (ended_at) WHERE choices IS NULL;

-- The rated results that count in an event: those of players who had entered it by then.
CREATE TABLE event_results (
    contest_id INTEGER NOT NULL REFERENCES contests,
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    PRIMARY KEY (contest_id, result_id)
) WITHOUT ROWID;
CREATE INDEX event_results_by_result ON event_results (result_id);
INSERT INTO event_results
SELECT contests.id, results.id FROM contests JOIN entries ON entries.contest_id = contests.id
JOIN results USING (player_id) JOIN matches ON matches.id = results.match_id
WHERE kind = 'event' AND NOT games AND ladder = 'zilch' AND is_rated
    AND began_at >= begins_at AND results.ended_at < ends_at;

-- What the sysop has seen on the desk, and wants no more of.
CREATE TABLE dismissals (item TEXT PRIMARY KEY) WITHOUT ROWID;

-- What release 1.1 had in a line, less what its games give.
CREATE TABLE opening_balances (
    ladder TEXT NOT NULL,
    contest_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    had_line INTEGER NOT NULL,             -- whether its games gave a line at all
    score INTEGER NOT NULL,                -- these are added,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    master_wins INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    best_turn INTEGER,                     -- and these are put in place, unless they are NULL
    coached INTEGER,
    is_provisional INTEGER,
    reached INTEGER,
    scored_at REAL
);
CREATE INDEX opening_balances_by_table ON opening_balances (ladder, contest_id);

-- The readings. All of them can be counted afresh: see scores/counting.py. They have no foreign
-- keys, so that `check` can count into temporary tables of the same shape.

CREATE TABLE score_tables (
    id INTEGER PRIMARY KEY,
    ladder TEXT NOT NULL,
    contest_id INTEGER NOT NULL,           -- 0 is all time
    state TEXT NOT NULL CHECK (state IN ('live', 'building', 'retired')),
    is_behind INTEGER NOT NULL DEFAULT 1,
    counted_to REAL NOT NULL DEFAULT -1e18,  -- a result's id; or for the Daily's points, a day's start
    counted_player INTEGER,                -- and if that day is only begun, its last player so far
    opening_from INTEGER DEFAULT 0,        -- the next opening balance; NULL once all are in
    is_crowned INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX score_tables_by_name ON score_tables (ladder, contest_id, state);
CREATE INDEX score_tables_behind ON score_tables (state) WHERE is_behind;

CREATE TABLE standings (
    table_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    is_listed INTEGER NOT NULL,            -- 0 for a guest, and one who is banned or gone
    league_tag TEXT NOT NULL,              -- empty for this board's own
    ranking INTEGER NOT NULL,              -- the score; much less for a provisional rating
    score INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    master_wins INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    best_turn INTEGER NOT NULL,
    coached INTEGER NOT NULL,
    is_provisional INTEGER NOT NULL,
    reached INTEGER NOT NULL,              -- of two equal scores, the lower is listed first
    scored_at REAL NOT NULL,
    PRIMARY KEY (table_id, player_id)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (table_id, is_listed, ranking DESC, reached);
CREATE INDEX standings_by_board ON standings (table_id, is_listed, league_tag, ranking DESC, reached);

-- How many listed players have each ranking, so that a rank is not found by counting players.
CREATE TABLE rank_counts (
    table_id INTEGER NOT NULL,
    ranking INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (table_id, ranking DESC)
) WITHOUT ROWID;
CREATE TRIGGER count_new_standing AFTER INSERT ON standings WHEN new.is_listed BEGIN
    INSERT INTO rank_counts VALUES (new.table_id, new.ranking, 1)
    ON CONFLICT (table_id, ranking) DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER count_removed_standing AFTER DELETE ON standings WHEN old.is_listed BEGIN
    UPDATE rank_counts SET players = players - 1
    WHERE (table_id, ranking) = (old.table_id, old.ranking);
END;
CREATE TRIGGER count_changed_standing AFTER UPDATE OF ranking, is_listed ON standings BEGIN
    UPDATE rank_counts SET players = players - old.is_listed
    WHERE (table_id, ranking) = (old.table_id, old.ranking);
    INSERT INTO rank_counts VALUES (new.table_id, new.ranking, new.is_listed)
    ON CONFLICT (table_id, ranking) DO UPDATE SET players = players + new.is_listed;
END;

CREATE TABLE news (
    id INTEGER PRIMARY KEY,
    table_id INTEGER,                      -- whose count found it; NULL if it was simply reported
    serial INTEGER NOT NULL,               -- against players.news_read
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    player_id INTEGER,                     -- whom it concerns
    other_id INTEGER,
    match_id INTEGER,
    contest_id INTEGER,
    subject TEXT NOT NULL DEFAULT '',      -- the key of a game, a ladder, a feat or a league's board
    points INTEGER NOT NULL DEFAULT 0,
    place INTEGER NOT NULL DEFAULT 0,
    out_of INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX news_by_table ON news (table_id) WHERE table_id NOT NULL;
CREATE INDEX news_by_kind ON news (kind, at);
CREATE INDEX news_by_player ON news (player_id, kind, serial) WHERE player_id NOT NULL;
CREATE INDEX news_by_match ON news (match_id) WHERE match_id NOT NULL;

INSERT INTO news (serial, at, kind, player_id, match_id, points)
SELECT 0, made_at, 'jackpot', player_id, match_id, -points FROM ledger
WHERE kind = 'won' AND player_id NOT IN (SELECT id FROM players WHERE is_gone);
INSERT INTO news (serial, at, kind, player_id, subject)
SELECT coalesce((SELECT max(id) FROM old_news WHERE kind = 'feat' AND subject = feat
    AND old_news.player_id = feats.player_id), 0), earned_at, 'feat', player_id, feat FROM feats;
DROP TABLE feats;

-- These have only a day, which is not a time until the board's zone is known.
CREATE TABLE staged_news AS
SELECT id AS serial, day, kind, player_id, other_id,
    CASE WHEN kind GLOB 'event *' THEN (
        SELECT max(id) FROM contests WHERE contests.kind = 'event' AND name = subject
    ) END AS contest_id,
    CASE WHEN kind GLOB 'event *' THEN '' ELSE lower(subject) END AS subject
FROM old_news
WHERE kind IN ('event added', 'event cancelled', 'overtaken', 'declined', 'unanswered', 'seat lost');

INSERT INTO facts SELECT 'serial', coalesce(max(id), 0) FROM old_news;
INSERT INTO facts SELECT 'message', detail FROM old_news WHERE kind = 'message' ORDER BY id DESC LIMIT 1;

DROP TABLE old_matches;
DROP TABLE old_results;
DROP TABLE old_contests;
DROP TABLE old_entries;
DROP TABLE old_news;
DROP TABLE old_sequence;
DROP TABLE numbered;
DROP TABLE earned_in;
