"""Stand-ins for the people and programs around the door."""
