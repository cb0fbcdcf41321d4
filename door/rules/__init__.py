"""Where release 1.0 put the one public function of the rules."""

__all__: list[str] = []
