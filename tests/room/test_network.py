"""Which address the students' link names, and whose address a proxy speaks for."""

import json
import socket
from types import SimpleNamespace

import psutil
import pytest
from tornado.netutil import bind_sockets

from cardmath.room import Room, adapters, limits, network
from cardmath.room.rate_limits import GuessLimiter, forwarded_address
from tests.room.client import connect
from tests.room.test_server import can_reach, open_class

# Each adapter has its name, its address, its hardware address, and perhaps flags. They are listed
# in the order that a teacher would want, and the system is made to give them the other way round.
COMPUTERS = {
    "Windows": [
        ("Wi-Fi", "10.20.3.41", "B4-69-21-0A-11-02"),
        ("אתרנט", "147.236.1.9", "8C-16-45-00-11-03"),
        ("Local Area Connection* 10", "192.168.137.1", "B6-69-21-0A-11-02"),
        ("Ethernet 2", "192.168.200.7", "00-05-9A-3C-7A-00"),
        ("vEthernet (WSL)", "172.22.16.1", "00-15-5D-11-22-33"),
        ("school", "10.6.0.2", ""),
        ("Bluetooth Network Connection", "169.254.7.7", "B4-69-21-0A-11-06"),
    ],
    "Windows, sharing its cable with Hyper-V": [
        ("vEthernet (External)", "10.0.0.12", "8C-16-45-00-11-03"),
        ("Ethernet 3", "192.168.56.1", "0A-00-27-00-00-0C"),
        ("Tailscale", "100.101.5.6", ""),
        ("Wi-Fi", "169.254.3.3", "B4-69-21-0A-11-02"),
    ],
    "macOS": [
        ("en0", "172.17.4.20", "3c:22:fb:00:11:02"),
        ("feth1234", "10.147.17.5", "66:65:74:68:04:d2"),
        ("bridge100", "192.168.64.1", "3e:22:fb:00:11:64"),
        ("utun4", "192.168.1.200", "", "up,pointopoint"),
        ("en5", "169.254.80.2", "ac:de:48:00:11:22"),
    ],
    "Linux": [
        ("wlp2s0", "192.168.1.23", "a0:29:42:00:11:02"),
        ("br0", "10.1.1.8", "8c:16:45:00:11:03"),
        ("ztabcdef", "10.147.17.5", "6e:11:22:33:44:55"),
        ("docker0", "172.17.0.1", "02:42:11:22:33:44"),
        ("office", "10.8.0.6", "", "up,pointopoint"),
    ],
}
WIFI, VPN = "127.0.0.2", "127.0.0.3"


@pytest.mark.parametrize("computer", COMPUTERS)
def test_the_real_local_network_comes_first(monkeypatch, computer):
    unwanted = [("lo", "127.0.0.1", ""), ("unplugged", "192.168.9.9", "8c:16:45:00:11:09")]
    addresses, states = {}, {}
    for name, address, hardware, *flags in reversed(COMPUTERS[computer] + unwanted):
        kinds = {socket.AF_INET6: "fe80::1", socket.AF_INET: address, psutil.AF_LINK: hardware}
        addresses[name] = [
            SimpleNamespace(family=family, address=each, netmask=None)
            for family, each in kinds.items()
            if each
        ]
        states[name] = SimpleNamespace(isup=name != "unplugged", flags="".join(flags))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    wanted = [(address, name) for name, address, *_ in COMPUTERS[computer]]
    assert list(adapters.addresses_on_networks().items()) == wanted
    assert network.Listeners("0.0.0.0", None, "/").students_url == f"http://{wanted[0][0]}:0/"
    choices = network.Listeners("127.0.0.1", None, "/").scene()["choices"]
    assert [(each["address"], each["name"]) for each in choices] == wanted


@pytest.fixture
def networks(monkeypatch):
    """A room that is told to listen everywhere stays on loopback."""
    found, instead = {WIFI: "Wi-Fi", VPN: "VPN"}, {"0.0.0.0": "127.0.0.1", "::": "127.0.0.4"}

    def bind(port, address, **options):
        return bind_sockets(port, instead.get(address, address), **options)

    monkeypatch.setattr(network, "addresses_on_networks", lambda: dict(found))
    monkeypatch.setattr(network, "bind_sockets", bind)
    return found


def test_on_every_address_the_teacher_chooses_the_link_and_it_is_kept(tmp_path, networks):
    room = Room(tmp_path, port=0, ip="0.0.0.0")
    teacher = open_class(room)
    assert WIFI in teacher.invite["link"]
    teacher.wait(lambda: "office" in teacher.scenes)
    (other,) = teacher.scenes["office"]["network"]["other_links"]
    assert other["label"] == f"Use VPN ({VPN}) instead"
    scene = teacher.send("office", "share", address=other["address"])["network"]
    assert VPN in scene["url"]
    assert [each["label"] for each in scene["other_links"]] == [f"Use Wi-Fi ({WIFI}) instead"]
    assert VPN in teacher.told["welcome"]["invite"]["link"]
    room.stop()

    room = Room(tmp_path, ip="0.0.0.0")
    assert VPN in room.students_url
    del networks[VPN]
    assert WIFI in room.students_url
    networks[VPN] = "VPN"
    room.stop()

    room = Room(tmp_path)  # choosing a link has not opened a room that has no --ip
    assert ("127.0.0.1" in room.students_url, can_reach(VPN, room)) == (True, False)
    room.stop()


def test_every_ipv6_address_also_serves_the_ipv4_link_that_it_prints(tmp_path, networks):
    room = Room(tmp_path, port=0, ip="::")
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", room._network.port)) == 0
    room.stop()


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("10.0.0.7", "10.0.0.7"),
        ("10.9.9.9, 10.0.0.7", "10.0.0.7"),  # the visitor wrote the first
        ("10.9.9.9, 10.0.0.7,::ffff:127.0.0.1", "10.0.0.7"),  # nginx, and then the Hub's proxy
        ("10.0.0.7, 10.0.0.1", "10.0.0.7"),
        ("::ffff:10.0.0.7", "10.0.0.7"),
        ("10.0.0.7:50123", "10.0.0.7"),
        ("[2001:DB8::7]:50123", "2001:db8::7"),
        ("2001:db8::7", "2001:db8::7"),
        ("10.9.9.9, unknown", "10.0.0.1"),
        ("", "10.0.0.1"),
    ],
)
def test_whom_a_proxy_speaks_for(header, address):
    assert forwarded_address("10.0.0.1", header) == address


@pytest.mark.parametrize("url", ["https://school.test/", None])
def test_forwarded_addresses_count_with_a_public_address_and_only_then(tmp_path, monkeypatch, url):
    monkeypatch.setattr(limits, "FREE_GUESSES", 1)
    monkeypatch.setattr(limits, "SECONDS_A_GUESS", 3_600)
    room = Room(tmp_path, port=0, url=url)

    def waits(forwarded_for, **more):
        page = connect(room._network.local_url, header={"X-Forwarded-For": forwarded_for, **more})
        page.send(json.dumps({"code": "000", "device": "x" * 20}))
        return "is_queued" in json.loads(page.recv())

    assert not waits("10.0.0.7")
    assert waits("10.0.0.7")
    assert waits("10.9.9.9, 10.0.0.7")
    assert waits("10.0.0.7", **{"X-Real-Ip": "10.9.9.9"})
    assert waits("10.0.0.8") == (url is None)
    room.stop()


def test_a_guesser_with_ever_new_addresses_is_slowed_too():
    limiter, now = GuessLimiter(), 0.0
    for address in range(limits.ALL_FREE_GUESSES + 100):
        now += limiter.wait(str(address), now)
        limiter.note_wrong_code(str(address), now)
    assert now == 100 * limits.SECONDS_ANY_GUESS
