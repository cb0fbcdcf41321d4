"""The art: CP437 .ans files, shipped as `door.ansi`."""
