"""Feats: things worth having done once."""

from door.core.plugin import Feat, Games
from door.players import guests
from door.scores import news
from door.scores.news import NewsKind
from door.store.transaction import Transaction

DAY_WON, WEEK, MONTH, PAR_WEEK, CHAMPION = "day won", "week", "month", "par week", "champion"
OF_THE_BOARD = {
    DAY_WON: Feat("Top of the day", "winning a Daily that others played"),
    WEEK: Feat("Regular", "playing the Daily 7 days running"),
    MONTH: Feat("Fixture", "playing the Daily 30 days running"),
    PAR_WEEK: Feat("Above par", "beating par 7 days running"),
    CHAMPION: Feat("Champion", "winning a season or an event"),
}


def every(games: Games) -> dict[str, Feat]:
    return {key: feat for game in games.values() for key, feat in game.feats.items()} | OF_THE_BOARD


def award(tx: Transaction, player_id: int, feat: str, day: str = "") -> None:
    if guests.is_guest(tx, player_id):
        return
    if tx.run("INSERT OR IGNORE INTO feats VALUES (?, ?, ?)", player_id, feat, tx.now).rowcount:
        news.report(tx, NewsKind.FEAT, player_id, subject=feat, day=day)


def earned(tx: Transaction, player_id: int) -> set[str]:
    return {feat for (feat,) in tx.rows("SELECT feat FROM feats WHERE player_id = ?", player_id)}
