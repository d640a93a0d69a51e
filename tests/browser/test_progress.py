import json
import random

from playwright.async_api import expect

from kozel.v1.progress_pb2 import ACCURACY_SCOPE_PRACTICE, ACCURACY_SCOPE_PUBLIC
from kozel.v1.review_pb2 import THEME_FISH, Theme
from tests.community.users import sql

REVIEWED_MATCH = """
    WITH match AS (
        INSERT INTO rating.matches (id, finished_at, rated, summary, record, recounted, review_version)
        VALUES (:me || :days, now() - :days * interval '1 day', false, '', '', true, 1) RETURNING number)
    INSERT INTO rating.accuracies
    SELECT :me, number, 0, :scope, :partner, CAST(:tallies AS json) FROM match"""


def store_matches(stack, me, partner):
    """The player is getting better, except at fish."""
    generator = random.Random(1)
    for days in range(14, -1, -1):
        tallies = [
            [kind, 5, 1, 1, 0.45 if kind == THEME_FISH else generator.uniform(0, 0.2 + days / 40)]
            for kind in Theme.values()[1:]
        ]
        scope = ACCURACY_SCOPE_PUBLIC if days else ACCURACY_SCOPE_PRACTICE
        partner_id = partner if days % 2 else ""
        sql(
            stack,
            REVIEWED_MATCH,
            me=me,
            days=days,
            scope=scope,
            partner=partner_id,
            tallies=json.dumps(tallies),
        )


async def test_a_player_finds_their_weak_spot_and_shows_their_accuracy(harness, stack):
    player, partner = await harness.account("ru-RU"), await harness.account("kk-KZ")
    ids = [(await harness.call(one, "AccountService/GetMe"))["player"]["id"] for one in (player, partner)]
    await player.page.goto("/progress")
    await player.sees("Сыграйте партию")

    store_matches(stack, *ids)
    await player.page.reload()
    await expect(player.link("Решать задачи")).to_have_attribute("href", "/puzzles?theme=fish")
    await expect(player.page.get_by_role("row").filter(has_text=partner.name)).to_contain_text("7")
    await player.screenshots("progress")
    await player.link("Тренировки").click()
    await player.sees("за одну партию")
    await player.sees("нужно хотя бы пять партий")

    async with partner.page.expect_response("**/GetProgress"):
        await partner.page.goto(f"/players/{ids[0]}")
    await expect(partner.page.locator(".accuracy")).to_have_count(0)
    await player.field("Показывать точность в моём профиле").click()
    await player.sees("Всем видна ваша точность")
    await partner.page.reload()
    await partner.sees("соңғы 10 партияда")
    await partner.screenshot("progress-shown-360")
