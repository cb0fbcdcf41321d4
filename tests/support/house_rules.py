"""Sets of Zilch's rules, drawn at random."""

from door.rules.zilch import house


def drawn(chance):
    """The keys of a set that a sysop would be allowed."""
    choices = {
        "one": [0, 50, 100, 500],
        "five": [0, 50, 100],
        "three_ones": [0, 300, 1000, 5000],
        "more_alike": ["double", "add", "none", [1000, 2000, 3000], [0, 50, 0]],
        "straight": [0, 50, 1500, 10_000],
        "three_pairs": [0, 500, 1500],
        "four_and_pair": [0, 1500],
        "two_triples": [0, 50, 2500],
        "nothing": [0, 50, 500],
        "least_bank": [0, 0, 350, 1000],
        "three_zilches": ["reset", 0, 500],
    }
    while True:
        keys = {key: chance.choice(values) for key, values in choices.items()}
        try:
            house.require_sound({"drawn": keys}, "zilch_house_rules")
        except ValueError:
            continue
        return keys
