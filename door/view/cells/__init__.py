"""The renderer for a full-screen terminal. Columns, colours and paging are decided here."""

__all__: list[str] = []
