"""What a caller's BBS says of them, which changes now and then, one sign at a time."""

from door.players import recognition
from door.players.players import Identity, Kind
from door.sysop import people

CHANGE_OF_DETAILS = 0.05
SUCCESSION = 0.3  # For each call of one who has been merged away, or the board would empty.


class Papers:
    def __init__(self, name, machine):
        self._name, self._machine = name, machine
        self._people = 0
        self._become_somebody_new()

    async def present(self, store):
        """Returns the player that they are taken for."""
        chance = self._machine.chance
        is_gone = self._own_id and not await store.read(people.meant_by, f"#{self._own_id}")
        if is_gone and chance.random() < SUCCESSION:
            self._become_somebody_new()
        elif (
            self._is_on_file
            and not self._may_be_on_file_twice
            and chance.random() < CHANGE_OF_DETAILS
        ):
            self._change_a_detail()
        identity = Identity(Kind.BBS, self.alias, "The Sim", self._number)
        player = await store.write(
            recognition.find_or_enrol, identity, self._real_name, renumbers=True
        )
        was, self.player_id, self._is_on_file = self.player_id, player.id, True
        self._own_id = self._own_id or player.id
        if was not in (None, player.id) and await store.read(people.meant_by, f"#{was}"):
            self._machine.object(f"Papers: {self.alias} was player {was}, and is now {player.id}")
        return player

    def lose_track(self):
        """After a restore, in which they may be anybody or nobody."""
        self.player_id = self._own_id = None
        self._may_be_on_file_twice = True

    def _become_somebody_new(self):
        self._people += 1
        self.alias = self._number = f"{self._name}{self._people:03}"
        self._real_name = f"{self.alias} Smith"
        self.player_id = self._own_id = None  # As of their last call, and of their first.
        self._is_on_file = self._may_be_on_file_twice = False

    def _change_a_detail(self):
        detail = self._machine.chance.choice(("alias", "_number", "_real_name"))
        setattr(self, detail, getattr(self, detail) + "x")
        self._is_on_file = False
        self._machine.figures["changes of a caller's details"] += 1
