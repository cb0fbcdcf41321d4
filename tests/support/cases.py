import csv
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"


def table(name):
    with (CASES / name).open(newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]
