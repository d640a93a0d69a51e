import json
from pathlib import Path

from playwright.async_api import expect

from tests.browser.person import Person, expect_in_sight

CONFORMANCE = Path(__file__).parents[1] / "engine" / "conformance"


def case_that_shows(feature: str, file: str) -> dict:
    cases = map(json.loads, (CONFORMANCE / file).read_text().splitlines())
    return next(case for case in cases if feature in case["shows"])


async def drop(person: Person, text: str) -> None:
    carried = await person.page.evaluate_handle(
        """(text) => {
          const carried = new DataTransfer();
          carried.items.add(new File([text], "match.json"));
          return carried;
        }""",
        text,
    )
    await person.page.dispatch_event("h1", "drop", {"dataTransfer": carried})


async def test_a_dropped_file_is_checked_and_replayed(harness):
    case = case_that_shows("3 doubles", "osel.jsonl")
    first, second = case["record"]["rounds"][:2]
    first["took_ms"] = [4240, None, 59_970] + [0] * (len(first["moves"]) - 3)
    person = await harness.person()
    page = person.page
    await page.goto("/check")
    await drop(person, json.dumps(case["record"]))
    await person.sees("The file is in order")

    hands, laid = page.locator(".open-hands li"), page.locator(".laid")
    for tile in first["hands"][0]:
        await expect(hands.first.get_by_role("img", name=tile)).to_be_visible()
    await expect(laid).to_have_count(0)
    await person.button("Next move").click()
    await expect(page.locator(".move-time")).to_have_text("in 4.2 s")
    await page.keyboard.press("ArrowRight")
    await person.sees(f"Move 2 of {len(first['moves'])}")
    await expect_in_sight(person.page.locator(".replay-caption"))
    await expect(page.locator(".move-time")).to_have_count(0)
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".move-time")).to_have_text("in 1 min 0 s")
    await person.button("On to the round's end").click()
    await expect(laid).to_have_count(" ".join(first["moves"]).count("-"))
    await expect(hands.locator("b")).to_have_count(len(first["hands"]))
    worths = await hands.locator("b").all_text_contents()
    assert sorted(map(int, worths)) == sorted(case["expect"]["rounds"][0]["worth"])
    await expect(page.locator(".sheet-row.total b")).to_have_text(
        list(map(str, case["expect"]["rounds"][-1]["score"]))
    )

    await page.locator(".score-sheet summary").first.click()
    await expect(page.locator("details[open] .arithmetic")).to_contain_text("In hand:")
    await person.button("ҚАЗ").click()
    await person.first_of("html[lang=kk]")
    await expect(page.locator(".move-time")).to_have_text("0,0 сек")
    await person.screenshots("replay")
    await person.button("Келесі жүріс").click()
    await person.sees(f"Жүріс 0 / {len(second['moves'])}")


async def test_what_a_file_only_says_is_kept_apart_from_what_its_moves_prove(harness):
    cases = map(json.loads, (CONFORMANCE / "pairs.jsonl").read_text().splitlines())
    case = next(case for case in cases if case["expect"].get("finished") and case["expect"]["rounds"][1:])
    record, [goat] = case["record"], case["expect"]["goats"]
    person = await harness.person()
    await person.page.goto("/history")
    await person.sees("You are not signed in on this device.")
    await person.page.goto("/check")

    cut = record | {"rounds": record["rounds"][:1], "result": {"ending": "resigned", "goats": [1]}}
    await drop(person, json.dumps(cut))
    await person.sees("The moves stop before the match's end, so they prove no goat.")
    await person.sees("nothing in it proves: The match was resigned. The goats: Player 2 and Player 4.")
    await expect(person.page.locator(".note.good, .goats, .horns")).to_have_count(0)
    await person.screenshots("check-claim")

    await drop(person, json.dumps(record | {"result": {"ending": "played_out", "goats": [1 - goat]}}))
    await expect(person.page.get_by_role("alert")).to_contain_text("But the moves give another goat.")
    await expect(person.page.locator(".goats")).to_contain_text(f"Player {goat + 1} and Player {goat + 3}")
    await person.screenshots("check-contradiction")


async def test_a_faulty_file_is_answered_in_words(harness):
    case = case_that_shows("does_not_fit", "osel.jsonl")
    fault = case["expect"]["error"]
    person = await harness.person()
    await person.page.goto("/check")
    alert = person.page.get_by_role("alert")

    async def choose(contents: bytes) -> None:
        file = {"name": "match.json", "mimeType": "application/json", "buffer": contents}
        await person.page.locator("input[type=file]").set_input_files(file)

    await choose(json.dumps(case["record"]).encode("utf-16"))
    await expect(alert).to_contain_text(
        f"Round {fault['round']}, move {fault['move']}. The tile does not fit that end."
    )
    await person.sees(f"Move {fault['move'] - 1} of")
    await person.screenshot("check-fault-360")

    await choose(b"<b>a shopping list</b>")
    await expect(alert).to_contain_text("This cannot be read as a match file.")
    await expect(person.page.locator(".replay")).to_have_count(0)

    await person.page.context.set_offline(True)
    await choose(b" " * 5_000_001)
    await expect(alert).to_contain_text("This file is over 5 MB")
