"""This computer's addresses, in the order in which students are likely to reach them."""

import re
import socket
from ipaddress import IPv4Address

import psutil

# VPNs, containers and virtual machines, as Windows, macOS and Linux name them.
VIRTUAL_NAME = re.compile(
    r"^(u?tun|tap|ppp|ipsec|wg|zt|feth|gpd|cscotun|ham|br-|veth|virbr|vnic|bridge1|lx[cd]|cni)"
    r"|vpn|wireguard|tailscale|zerotier|nordlynx|warp|docker|podman|vmnet|vbox|virtualbox",
    re.IGNORECASE,
)
# Windows calls these just "Ethernet 2": AnyConnect, Fortinet, GlobalProtect, TAP and VirtualBox.
VIRTUAL_HARDWARE = ("00-05-9A", "00-09-0F", "02-50-41", "00-FF", "0A-00-27")
WIRELESS_NAME = re.compile(r"wi-?fi|^wl", re.IGNORECASE)


def addresses_on_networks() -> dict[str, str]:
    """Each with its adapter's name, the likeliest first. Nothing is sent to find them.

    The default route would be no guide, since a VPN takes it over.
    """
    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        is_virtual = bool(VIRTUAL_NAME.search(name)) or hardware.startswith(VIRTUAL_HARDWARE)
        is_tunnel = not hardware or "pointopoint" in states[name].flags
        for each in addresses:
            if each.family == socket.AF_INET and not IPv4Address(each.address).is_loopback:
                doubts = (
                    IPv4Address(each.address).is_link_local,  # no router has answered
                    is_tunnel or each.netmask == "255.255.255.255",
                    is_virtual,
                    each.address.endswith(".1"),  # a network that this computer made itself
                    not WIRELESS_NAME.search(name),
                )
                found.append((doubts, each.address, name))
    return {address: name for _, address, name in sorted(found, key=lambda each: each[0])}
