"""The cheats rewrite the real server's frames on their way to and from one player."""

from collections.abc import Callable

import pytest
from playwright.async_api import WebSocketRoute, expect

from kozel.v1.socket_pb2 import ClientFrame, ServerFrame
from tests.browser.harness import LAN_HOST
from tests.browser.person import Person


async def rewrite_frames(person: Person, cheat: Callable[[ClientFrame | ServerFrame], None]) -> None:
    def rewritten(kind: type[ClientFrame | ServerFrame], message: bytes) -> bytes:
        frame = kind.FromString(message)
        cheat(frame)
        return frame.SerializeToString()

    def relay(page_side: WebSocketRoute) -> None:
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda message: server_side.send(rewritten(ClientFrame, message)))
        server_side.on_message(lambda message: page_side.send(rewritten(ServerFrame, message)))

    await person.page.route_web_socket("**/ws", relay)


def choose_the_randomness(frame: ClientFrame | ServerFrame) -> None:
    if isinstance(frame, ClientFrame) and frame.command.entropy:
        frame.command.entropy = b"the house's own"


def stack_the_hand(frame: ClientFrame | ServerFrame) -> None:
    """Deals all seven doubles, which no honest deal does, and shows the honest deal afterwards."""
    if isinstance(frame, ServerFrame) and frame.update.HasField("new_round"):
        frame.update.hand.tiles[:] = [f"{suit}-{suit}" for suit in range(7)]


def reveal_another_secret(frame: ClientFrame | ServerFrame) -> None:
    if isinstance(frame, ServerFrame) and frame.update.HasField("showdown"):
        frame.update.showdown.reveal = bytes(32)


@pytest.mark.parametrize(
    ("cheat", "explanation"),
    [
        (choose_the_randomness, "This device's random number was left out"),
        (stack_the_hand, "You were shown tiles that the shuffle does not give you"),
        (reveal_another_secret, "The server did not show the secret that it had sealed"),
    ],
)
async def test_a_server_that_cheats_is_found_out(harness, cheat, explanation):
    victim, other = await harness.person(), await harness.person()
    await rewrite_frames(victim, cheat)
    await harness.seat([victim, other])
    await other.choose_from_menu("Resign", confirm=True)

    await expect(other.page.locator(".result .deal-check")).to_have_text("Deal checked: fair")
    await expect(victim.page.get_by_role("alert")).to_have_text("Warning: the deal failed its check!")
    await victim.screenshot("deal-alarm-360")
    # The archive's honest view does not take the warning away.
    await victim.page.reload()
    await victim.page.get_by_role("alert").click()
    await victim.sees(explanation)


# As when two tabs start in the same instant: this one does not see what the other has written down.
_BLIND_AT_FIRST = """{
  const { getItem, setItem } = Storage.prototype;
  let blind = true;
  Storage.prototype.getItem = function (key) {
    return blind && key.includes("witness") ? null : getItem.call(this, key);
  };
  Storage.prototype.setItem = function (key, value) {
    blind &&= !key.includes("witness");
    setItem.call(this, key, value);
  };
}"""


async def test_two_tabs_that_each_offer_randomness_raise_no_alarm(harness):
    first, other = await harness.person(), await harness.person()
    second = Person(await first.page.context.new_page(), first.name)
    held = []

    def hold_entropy_until_both_have_sent(page_side: WebSocketRoute) -> None:
        server_side = page_side.connect_to_server()

        def take(message: bytes) -> None:
            if len(held) == 2 or not ClientFrame.FromString(message).command.entropy:
                server_side.send(message)
                return
            held.append((server_side, message))
            for side, sent in held if len(held) == 2 else ():
                side.send(sent)

        page_side.on_message(take)

    for tab in (first, second):
        await tab.page.route_web_socket("**/ws", hold_entropy_until_both_have_sent)
        await tab.page.add_init_script(_BLIND_AT_FIRST)
    link = await first.open_table("two")
    await second.page.goto(link)
    await second.first_of("input[readonly]")
    await other.sit(link, 1)
    await other.hand()
    await other.choose_from_menu("Resign", confirm=True)

    assert len({ClientFrame.FromString(message).command.entropy for _, message in held}) == 2
    for tab in (first, second):
        await expect(tab.page.locator(".result .deal-check")).to_have_text("Deal checked: fair")


async def test_an_honest_deal_gets_its_tick_over_plain_http(harness):
    lan = harness.url.replace("127.0.0.1", LAN_HOST)
    host, guest = await harness.person("kk", base_url=lan), await harness.person(base_url=lan)
    link = await host.open_table("two")
    assert (
        await host.page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    )

    await host.button("Көшіру").click()
    await host.sees("Көшірілді")
    await guest.sit(link, 1)
    await guest.hand()
    await guest.choose_from_menu("Resign", confirm=True)
    await host.page.locator(".result .deal-check.fair").click()
    await host.sees("Бұл нені дәлелдемейді")
    await host.screenshots("deal-check")

    # Somebody who was not there can check less, and is told so.
    stranger = await harness.person(base_url=lan)
    await stranger.page.goto(link)
    await stranger.button("Deal checked in part").click()
    await stranger.sees("it took no part in the shuffle")
