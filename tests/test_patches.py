"""A patch turns one version of a page into the next, and is small when little has changed."""

from random import Random

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import GetClubResponse
from kozel.v1.lobby_pb2 import Hall
from kozel.v1.page_pb2 import Patch
from kozel_api.patches import apply_patch, patch_between
from kozel_lobby.tournaments.play.formats import standings_of

PAGES = (pb.GetTournamentResponse, GetClubResponse, Hall)


def checked_patch(old, new):
    patch, patched = Patch.FromString(patch_between(old, new).SerializeToString()), copy_of(old)
    apply_patch(patched, patch)
    assert patched == new
    return patch


def copy_of(message):
    return message.FromString(message.SerializeToString())


def scramble(message, random, chance):
    """Changes fields at every depth, with few values so that equal elements are common."""
    for field in message.DESCRIPTOR.fields:
        value, is_changed = getattr(message, field.name), random.random() < chance
        plain = {field.TYPE_STRING: random.choice(["", "ә", "a long text" * 3]), field.TYPE_BOOL: True}
        plain[field.TYPE_BYTES] = plain[field.TYPE_STRING].encode()
        plain = plain.get(field.type, random.randrange(3))
        if is_changed and random.random() < 0.2:
            message.ClearField(field.name)
        elif field.is_repeated and field.message_type:
            if is_changed:
                kept = random.sample([copy_of(one) for one in value], random.randint(0, len(value)))
                del value[:]
                value.extend(kept)
                for _ in range(random.randrange(4)):
                    value.add()
            for one in value:
                scramble(one, random, chance)
        elif field.message_type and (is_changed or message.HasField(field.name)):
            value.SetInParent()
            scramble(value, random, chance)
        elif is_changed and field.is_repeated:
            value.append(plain)
        elif is_changed:
            setattr(message, field.name, plain)


@pytest.mark.parametrize("kind", PAGES)
def test_a_patch_makes_any_page_out_of_any_other(kind):
    random, old = Random(1), kind()
    for chance in [0.9, 0.02, 0.1, 0.3] * 25:
        new = copy_of(old)
        scramble(new, random, chance)
        checked_patch(old, new)
        assert patch_between(new, copy_of(new)) == Patch()
        old = new


@pytest.mark.parametrize("kind", PAGES)
def test_a_page_has_no_map_and_no_oneof_which_the_web_client_could_not_patch(kind):
    left = [kind.DESCRIPTOR]
    for message in left:
        assert not message.GetOptions().map_entry
        # An optional field is a oneof of its own.
        assert [one.name for one in message.oneofs if not one.name.startswith("_")] == []
        left += {field.message_type for field in message.fields if field.message_type} - set(left)


def test_a_result_among_240_pairs_takes_a_few_hundred_bytes_however_many_places_it_changes():
    random, tournament, sizes = Random(1), pb.Tournament(state=pb.TOURNAMENT_STATE_RUNNING), []
    tournament.settings.format = pb.FORMAT_SWISS

    def page():
        shown = copy_of(tournament)
        shown.standings.extend(standings_of(tournament))
        return shown

    for _ in range(6):
        order = [row.entry for row in standings_of(tournament)] or list(range(1, 241))
        games = [pb.Game(entries=two, table_id="a" * 12) for two in zip(order[::2], order[1::2], strict=True)]
        for number, game in enumerate(tournament.rounds.add(games=games).games):
            before = page() if number % 50 == 0 else None
            game.decision, game.winner = pb.DECISION_PLAYED, game.entries[0]
            game.score[:] = random.randrange(100), 101
            if before:
                sizes.append(checked_patch(before, page()).ByteSize())
    assert max(sizes) < 400
