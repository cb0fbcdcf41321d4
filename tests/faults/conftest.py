"""The defaults are the short forms. `scripts/faults` asks for the long ones."""

from door.players.presence import LEASE_SECONDS


def pytest_addoption(parser):
    group = parser.getgroup("faults")
    group.addoption("--kills", type=int, default=12, help="how many processes the soak kills")
    group.addoption("--seed", type=int, default=1, help="for the soak's victims and moments")
    group.addoption(
        "--lock-seconds",
        type=float,
        default=LEASE_SECONDS + 1,
        help="how long a stopped process holds the database",
    )
    group.addoption("--every-step", action="store_true", help="kill the upgrade at all its steps")
    group.addoption("--every-fault", action="store_true", help="plant the slow to catch as well")
    group.addoption("--tmpfs", action="store_true", help="also mount a real disk, and fill it")
