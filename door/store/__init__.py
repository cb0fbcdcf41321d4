"""Everything SQL. One SQLite file is the only truth, shared by every process."""

__all__: list[str] = []
