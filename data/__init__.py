"""Data that ships with the game, as `door.data`."""
