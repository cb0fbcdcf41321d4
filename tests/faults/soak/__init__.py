"""Play on, while servers and doors are killed.

Players keep diaries of what they pressed and saw. The auditors read those and nothing else: they
import no part of the product, and never open its database.
"""
