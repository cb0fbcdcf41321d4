"""The benchmarks. Each is a module with a `run`, named in the table in __main__.py.

They measure real processes with fair dice and default settings, over loopback sockets or ptys, in
full screen with animation off. They find things on a screen by the words in labels.py, never by
position. Linux only: they use epoll and /proc.
"""
