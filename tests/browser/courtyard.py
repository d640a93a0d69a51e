import asyncio
from collections.abc import Awaitable, Callable, Sequence

from playwright.async_api import Browser

from tests.browser.person import MY_TURN, PHONE, Person

# A plain-http name that is not localhost, so that the page is no secure context, as on a club's network.
LAN_HOST = "courtyard.test"
NAMES = ("Әлия", "Нұрлан", "Сергей", "Айдар")


class Courtyard:
    """Brings people to one server, each with a browser of their own."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.url = url
        self.people: list[Person] = []
        self._browser = browser

    async def person(self, locale: str = "en-GB", *, name: str | None = None, **context: object) -> Person:
        settings = {"base_url": self.url, "viewport": PHONE, "reduced_motion": "reduce"} | context
        own = await self._browser.new_context(locale=locale, **settings)
        person = Person(await own.new_page(), name or NAMES[len(self.people) % len(NAMES)])
        self.people.append(person)
        return person

    async def table_of(self, players: int, preset: str, /, **settings: object) -> list[Person]:
        return await sit_down([await self.person() for _ in range(players)], preset, **settings)


async def sit_down(people: list[Person], preset: str, **settings: object) -> list[Person]:
    """Seats people in this order, and waits for the first deal."""
    link = await people[0].open_table(preset, **settings)
    for seat, person in enumerate(people[1:], 1):
        await person.sit(link, seat)
    for person in people:
        await person.hand()
    return people


async def all_do(people: Sequence[Person], deed: Callable[[Person], Awaitable[object]]) -> None:
    async with asyncio.TaskGroup() as group:
        for person in people:
            group.create_task(deed(person))


async def leader_first(people: Sequence[Person]) -> list[Person]:
    """At the start of a round, when nobody's move can play itself."""
    leaders = [person for person in people if await person.page.locator(MY_TURN).count()]
    assert len(leaders) == 1
    return leaders + [person for person in people if person not in leaders]
