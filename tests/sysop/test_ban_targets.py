import pytest

from door.players import addresses
from door.sysop import bans


@pytest.mark.parametrize(
    ("typed", "subnet", "caller"),
    [
        ("::ffff:192.0.2.7/128", "192.0.2.7/32", "192.0.2.7"),
        ("::ffff:192.0.2.0/120", "192.0.2.0/24", "::ffff:192.0.2.9"),
        ("fe80::%eth0\x1b/64", "fe80::/64", "fe80::1"),
    ],
)
async def test_a_subnet_is_banned_in_its_plain_form(store, typed, subnet, caller):
    target = await store.read(bans.target, typed)
    assert target.subnets == [subnet]
    await store.write(bans.ban, target)
    assert await store.read(addresses.is_banned, caller)
