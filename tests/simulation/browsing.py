"""The queries behind the screens that only show things. Whatever has happened, none may fail."""

from door.matches import entering, history, notices, overview, replay, talk
from door.scores import contests, honours, news, reporting, results, season_end, standings
from door.scores.standings import ScoreTable
from door.screens import stories
from door.screens.notices import in_words
from door.sysop import desk, people, stats

GAMES_OPENED = 4


def everything(tx, player_id, other_id):
    overview.of_player(tx, player_id, 0)
    for notice in notices.waiting(tx, player_id):
        in_words(notice, player_id, tx.games)
    honours.card(tx, other_id, player_id)
    honours.titles(tx)
    for day in news.latest_days(tx, 2):
        stories.of_day(day, tx.games, tx.settings, player_id)
    reporting.races(tx)
    talk.unread_notes(tx, player_id, True)
    for season_id in season_end.untold(tx, player_id):
        season_end.of(tx, season_id, player_id)
    people.dossier_of(tx, other_id)
    stats.gather(tx, 7)
    desk.items(tx)
    for ladder in standings.ladders(tx.games):
        _read_table(tx, ScoreTable(ladder, contests.this_season(tx)))
    for match in history.finished(tx, player_id, GAMES_OPENED):
        replay.moves(match)
        assert all(match.name_in(report) for report in match.recent), match.seats
        if not match.pace.contest:
            results.placing(tx, match.id, player_id)
    if (day := contests.neighbouring_day(tx, contests.daily_date(tx), -1)) and day.is_over(tx.now):
        entering.view_of_day(tx, day.id, player_id)


def _read_table(tx, table):
    rows = standings.page(tx, table)
    assert len(rows) == standings.size(tx, table)
    for above, row in zip([None, *rows], rows, strict=False):
        assert standings.of_player(tx, table, row.player_id) == row
        assert standings.just_above(tx, table, row) == above
