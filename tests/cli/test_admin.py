import asyncio
import json

import httpx

from kozel.v1.table_pb2 import ENDING_ABANDONED
from tests.command import clean_environment, run_kozel
from tests.refusals import refusal
from tests.system.playing import guests, live_match


async def admin(*args, env=None):
    return await asyncio.to_thread(run_kozel, "admin", *args, env=env)


async def test_an_operator_lists_inspects_and_ends_a_table_and_sees_no_hand(stack):
    async with live_match(stack.url, turn_seconds=0) as table:
        listed = (await admin("tables", "--data", stack.data)).stdout
        [row] = [line for line in listed.splitlines() if line.startswith(table.id)]
        assert f"127.0.0.1:{stack.port('table-0')}  Әлия, Нұрлан, Olga, Марат" in row

        shown = (await admin("inspect", table.id, env=clean_environment() | stack.environment)).stdout
        assert (shown.splitlines()[0], shown.count("to move")) == (
            f"{table.id}: kozel, playing, round 1, score 0 : 0",
            1,
        )
        view = (await admin("inspect", table.id, "--json", "--data", stack.data)).stdout
        assert json.loads(view)["status"]["tileCounts"] == [7] * 4
        assert not [
            tile for seat in table.seats for tile in seat.hand if f'"{tile}"' in view and str(tile) != "1-1"
        ]

        assert (await admin("end", table.id, "--data", stack.data)).returncode == 0
        await table.seats[1].wait_for(lambda view: view.outcome.ending == ENDING_ABANDONED)
        assert (await table.clients[0].replay(table.id, wait=True)).outcome.ending == ENDING_ABANDONED
        again = await admin("end", table.id, "--data", stack.data)
        assert (again.returncode, again.stderr) == (1, "kozel admin: no match is running at this table\n")


async def test_maintenance_stops_new_matches_and_no_running_one(stack):
    async with live_match(stack.url, turn_seconds=0) as table, guests(stack.url, 1) as [late]:
        try:
            assert "Maintenance is on" in (await admin("maintenance", "on", "--data", stack.data)).stdout
            assert await refusal(late.open_table(practice=True)) == "maintenance"
            assert httpx.get(f"{stack.url}/readyz").text == "not ready: maintenance\n"
            # As many uptime monitors ask.
            assert httpx.head(f"{stack.url}/readyz").status_code == 503
            await table.finish()
        finally:
            await admin("maintenance", "off", "--data", stack.data)
        await late.open_table()


async def test_without_a_site_it_says_how_to_name_one(tmp_path):
    done = await admin("tables", "--data", tmp_path)
    assert (done.returncode, "--data" in done.stderr, done.stderr.count("\n")) == (1, True, 1)
