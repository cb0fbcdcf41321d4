"""A caller in plain mode, whose terminal is a roll of paper."""

from tests.support.caller import TELNET_COMMAND, Caller


class Teletype(Caller):
    def __init__(self, send):
        super().__init__(send, answers_probe=False)
        self.paper = ""
        self._last_key_at = 0

    @property
    def text(self):
        """What has come since the last key."""
        return self.paper[self._last_key_at :]

    def feed(self, data):
        self.has_ended = not data
        self.paper += TELNET_COMMAND.sub(b"", data).decode("ascii", "ignore").replace("\a", "")
        self._changed.set()

    def press(self, keys):
        self._last_key_at = len(self.paper)
        super().press(keys)

    def note(self, remark):
        """Write on the paper by hand."""
        self.paper += f" <{remark}> "
