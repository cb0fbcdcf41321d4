import stat
import subprocess
import sys

import asyncssh
import pytest

from tests.support.caller import PASSWORD
from tests.support.releases import on_the_last_evening
from tests.support.ways_in import by_ssh


def dial(server, handle, **options):
    options = {"known_hosts": None, "client_keys": None, "config": None} | options
    return asyncssh.connect("127.0.0.1", server.port_for("ssh"), username=handle, **options)


async def test_openssh_signs_up_plays_and_comes_back_by_password_and_by_key(site):
    server = await site.serve("--ssh-port", 0)
    newcomer = await by_ssh(server, "Sam")
    await newcomer.sees(r"████[^\0]*Choose a password:")
    assert "not encrypted" not in newcomer.text
    site.load_dice("666")
    await newcomer.does(f"{PASSWORD}\r{PASSWORD}\rgrsqy", "Final score 54")
    await newcomer.does("\rq", "Thanks for playing")
    assert await newcomer.process.wait() == 0

    key = asyncssh.generate_private_key("ssh-ed25519", comment="laptop")
    path = site.directory / "key"
    key.write_private_key(path)
    path.chmod(0o600)
    by_telnet = await (await server.call()).log_in("sam")
    await by_telnet.does(f"oka{key.export_public_key().decode()[:40]}\r", "not a whole public key")
    await by_telnet.does(f"a{key.export_public_key().decode()}", "Remove +laptop")

    host_key = site.data_dir / "ssh_host_key"
    made = host_key.read_bytes()
    server = await site.serve("--ssh-port", 0)
    assert host_key.read_bytes() == made and stat.S_IMODE(host_key.stat().st_mode) == 0o600
    await (await by_ssh(server, "Sam", "-i", str(path))).sees("Sam leads Groan with 54")
    again = await by_ssh(server, "SAM")
    await again.sees("password:")
    await again.does(f"{PASSWORD}\r", "Sam leads Groan with 54")


async def test_a_wrong_password_or_key_is_refused(site):
    server = await site.serve("--ssh-port", 0)
    await server.player("Ann")
    for proof in (
        {"password": "guess"},
        {"client_keys": [asyncssh.generate_private_key("ssh-ed25519")]},
    ):
        with pytest.raises(asyncssh.PermissionDenied):
            await dial(server, "Ann", **proof)
    assert "Wrong password for 'Ann'" in site.log


async def test_nothing_but_the_game(site):
    server = await site.serve("--ssh-port", 0)
    for request in (
        lambda connection: connection.run("true"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
    ):
        async with dial(server, "Stranger") as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await request(connection)


async def test_no_terminal_means_plain_text(site):
    server = await site.serve("--ssh-port", 0)
    async with dial(server, "Stranger") as connection:
        process = await connection.create_process(encoding=None)
        assert b"\x1b" not in await process.stdout.readuntil(b"Choose a password:")


async def test_without_the_extra_it_says_how_to_install_it(site):
    hide = "import sys; sys.modules['asyncssh'] = None; import door.cli; exit(door.cli.main())"
    words = ["serve", "--port", "0", "--ssh-port", "0", "--data-dir", site.data_dir]
    process = await site.spawn([sys.executable, "-c", hide, *words], stderr=subprocess.PIPE)
    message = (await process.stderr.read()).decode()
    assert "dicedoor[ssh]" in message and "pip install" in message and message.count("\n") == 1


async def test_clients_without_ed25519_get_in_and_old_ciphers_need_the_setting(site):
    server = await site.serve("--ssh-port", 0)
    for algorithm in ("rsa-sha2-256", "ecdsa-sha2-nistp256"):
        caller = await by_ssh(server, "Sam", f"-oHostKeyAlgorithms={algorithm}")
        await caller.sees("Choose a password:")
        (site.directory / "known_hosts").unlink(missing_ok=True)
    old = {"encryption_algs": "aes128-cbc", "kex_algs": "diffie-hellman-group14-sha1"}
    old["server_host_key_algs"] = "ssh-rsa"
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await dial(server, "Sam", server_host_key_algs="ssh-rsa")
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await dial(server, "Sam", **old)
    site.configure(ssh_old_ciphers=True)
    async with dial(await site.serve("--ssh-port", 0), "Sam", **old) as connection:
        assert connection.get_extra_info("send_cipher") == "aes128-cbc"


@pytest.mark.parametrize(
    ("handle", "password"),
    [("Ann", "5µm-wide"), ("Ann", "dice🎲dice"), ("Bob🎲", "1 2 3"), ("Ann", "👨\u200d👧 שלום 1")],
)
async def test_what_sign_up_accepts_works_by_ssh(site, handle, password):
    server = await site.serve("--ssh-port", 0)
    by_telnet = await server.call(charset="utf-8")
    await by_telnet.sees("█")
    await by_telnet.does(f"{handle}\r{password}\r{password}\r", "Who's on")
    caller = await by_ssh(server, handle)
    await caller.sees("password:")
    await caller.does(f"{password}\r", "Who's on")


async def test_a_password_from_release_1_1_works_by_ssh(site):
    on_the_last_evening(site)
    caller = await by_ssh(await site.serve("--ssh-port", 0), "Kim🎲")
    await caller.sees("password:")
    await caller.does("5µm-wide\r", "Who's on")
