"""Play on, while servers and doors are killed.

Players keep diaries of what they pressed and saw, which are held to the rules and to the stored
logs. Then the auditors of the stored record have their turn. None of them imports the product.
"""
