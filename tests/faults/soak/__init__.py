"""Play on, while servers and doors are killed.

Players keep diaries of what they pressed and saw. The auditors import no part of the product. Only
that of games by post reads its database, to hold what is stored to the diaries.
"""
