"""One folder a game, and the one list of them."""

from door.games.groan import GroanPlugin
from door.games.zilch import ZilchPlugin

__all__: list[str] = []

GAMES = {game.name: game for game in (GroanPlugin(), ZilchPlugin())}
