"""The coach: one sentence with numbers, or a plain admission that there are none."""

from door.core.game import RESIGN
from door.errors import Refusal
from door.games.groan.odds import analysis
from door.games.groan.rules import ROLL, SAVE, GroanState

ACTION_NAMES = {ROLL: "Roll", SAVE: "Save", RESIGN: "Quit"}


def ranked_actions(odds: analysis.Odds) -> list[tuple[str, float]]:
    named = [(ACTION_NAMES[action], worth) for action, worth in odds.worths().items()]
    return sorted(named, key=lambda pair: -pair[1])


def advise(state: GroanState, jackpot: int) -> str:
    odds = analysis.odds(state, jackpot)
    if odds is None:
        raise Refusal("The coach has no advice here: this game is beyond the odds table.")
    # Quit is a real choice only for a huge Hi-Score, and never while there is something to save.
    ranked = [one for one in ranked_actions(odds) if one[0] != "Quit" or not state.current]
    (best, worth), (other, less) = ranked
    if other == "Quit" and worth - less > analysis.tolerance(jackpot):
        return f"Coach: Roll, as there is nothing to save. Expect to finish on {worth:.1f}."
    if worth - less <= analysis.tolerance(jackpot):
        return (
            f"Coach: {best} or {other} is a toss-up. Either way, expect to finish on {worth:.1f}."
        )
    return f"Coach: {best}. Expect to finish on {worth:.1f}, against {less:.1f} if you {other}."
