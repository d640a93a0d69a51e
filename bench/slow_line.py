"""A slow line for real packets, so that TCP's handshake and slow start count. It needs root."""

import fcntl
import os
import queue
import socket
import struct
import subprocess
import threading
import time

NEAR, FAR = "10.77.0.1", "10.77.0.2"
_TUNSETIFF, _IFF_TUN, _IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def create_slow_line(round_trip: float, bits_a_second: float) -> None:
    """Makes a connection to FAR come back to this machine at NEAR, delayed and throttled."""
    if [name for _, name in socket.if_nameindex() if _is_up(name)]:
        raise SystemExit("Run this in a network namespace of its own: unshare --net python -m ...")
    line = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(line, _TUNSETIFF, struct.pack("16sH22x", b"slow", _IFF_TUN | _IFF_NO_PI))
    for command in ("link set lo up", f"address add {NEAR}/24 dev slow", "link set slow up"):
        subprocess.run(["ip", *command.split()], check=True)
    on_the_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def take() -> None:
        # Both directions share the one rate, which errs on the slow side.
        free_at = 0.0
        while packet := os.read(line, 2000):
            if packet[0] >> 4 == 4:
                free_at = max(free_at, time.monotonic()) + 8 * len(packet) / bits_a_second
                # Swapping the addresses leaves every checksum right.
                returning = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
                on_the_way.put((free_at + round_trip / 2, returning))

    def deliver() -> None:
        while True:
            due, packet = on_the_way.get()
            time.sleep(max(0, due - time.monotonic()))
            os.write(line, packet)

    for work in (take, deliver):
        threading.Thread(target=work, daemon=True).start()


def _is_up(interface: str) -> bool:
    shown = subprocess.run(["ip", "link", "show", "dev", interface, "up"], capture_output=True, check=True)
    return bool(shown.stdout.strip())
