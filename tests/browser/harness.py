import asyncio
import itertools
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from playwright.async_api import Browser

from tests.browser.person import MY_TURN, PASSWORD, PHONE, Person

# A plain-http name that is not localhost, so that the page is no secure context, as on a club's network.
LAN_HOST = "club.test"
# The lobby's key for who is online.
ONLINE = "kozel:lobby:online"
NAMES = ("Әлия", "Нұрлан", "Сергей", "Айдар")
# An account's name is its own for as long as the stack lives, and stacks are shared.
_NUMBERS = itertools.count(200)
# A page that has been tapped mixes silence from then on. With no device behind it, that costs a quarter.
_NO_SPEAKER = """window.AudioContext = class extends AudioContext {
  constructor() { super({ sinkId: { type: "none" }, latencyHint: 0.25, sampleRate: 8000 }); }
};"""


class Clock(NamedTuple):
    turn_seconds: int
    reserve_seconds: int


# So that a slow machine cannot lose anybody a turn.
NO_CLOCK = Clock(0, 0)


class BrowserHarness:
    """Makes the people of a test, each with a browser context of their own, and seats them."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.url = url
        self.people: list[Person] = []
        self._browser = browser

    async def person(self, locale: str = "en-GB", *, name: str | None = None, **context: object) -> Person:
        settings = {"base_url": self.url, "viewport": PHONE, "reduced_motion": "reduce"} | context
        own = await self._browser.new_context(locale=locale, **settings)
        await own.add_init_script(_NO_SPEAKER)
        person = Person(await own.new_page(), name or NAMES[len(self.people) % len(NAMES)])
        self.people.append(person)
        return person

    async def new_person(self, locale: str = "en-GB", **context: object) -> Person:
        """Returns a person with a name that no account has."""
        person = await self.person(locale, **context)
        person.name += f" {next(_NUMBERS)}"
        return person

    async def account(self, locale: str = "en-GB", **context: object) -> Person:
        person = await self.new_person(locale, **context)
        await self.call(person, "AccountService/SignInAsGuest", name=person.name)
        await self.call(person, "AccountService/Register", name=person.name, password=PASSWORD)
        return person

    async def pair(self, first: Person, second: Person) -> None:
        sent = await self.call(first, "PeopleService/Invite", kind="INVITATION_KIND_PAIR", name=second.name)
        await self.call(
            second, "PeopleService/AnswerInvitation", invitation_id=sent["invitation"]["id"], accept=True
        )

    async def table_of(self, players: int, clock: Clock = NO_CLOCK, **rules: object) -> list[Person]:
        return await self.seat([await self.person() for _ in range(players)], clock, **rules)

    async def seat(self, people: list[Person], clock: Clock = NO_CLOCK, **rules: object) -> list[Person]:
        """Seats people in this order, and waits for the deal. The API is quicker than the forms."""
        for person in people:
            if "player" not in await self.call(person, "AccountService/GetMe"):
                await self.call(person, "AccountService/SignInAsGuest", name=person.name)
        rules["players"] = len(people)
        opened = await self.call(people[0], "LobbyService/OpenTable", rules=rules, clock=clock._asdict())
        table_id = opened["table"]["id"]
        for seat, person in enumerate(people[1:], 1):
            await self.call(person, "LobbyService/TakeSeat", table_id=table_id, seat=seat)
        await all_do(people, lambda person: person.page.goto(f"/t/{table_id}"))
        await all_do(people, Person.hand)
        return people

    async def call(self, person: Person, method: str, **request: object) -> dict:
        url = f"{self.url}/api/kozel.v1.{method}"
        answer = await person.page.request.post(url, data=request, headers={"Origin": self.url})
        assert answer.ok, await answer.text()
        return await answer.json()


async def all_do(people: Sequence[Person], action: Callable[[Person], Awaitable[object]]) -> None:
    async with asyncio.TaskGroup() as group:
        for person in people:
            group.create_task(action(person))


async def leader_first(people: Sequence[Person]) -> list[Person]:
    """Puts the player who leads first. Call it at a round's start, when no move can play itself."""
    leaders = [person for person in people if await person.page.locator(MY_TURN).count()]
    assert len(leaders) == 1
    return leaders + [person for person in people if person not in leaders]
