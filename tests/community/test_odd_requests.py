"""Requests that parse, and name real things, but make no sense. None may be the server's fault."""

import random

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from kozel.v1.club_pb2 import FoundClubRequest
from kozel_api.public import PUBLIC_METHODS
from kozel_client import Client, RefusedError
from tests.arrangements.driver import challenge
from tests.community.tournament_driver import organise
from tests.community.users import make_moderator, pair_up, resign, sit_down, users
from tests.meetings.booking_driver import book

# These would end the caller's session.
PASSED_OVER = ("SignOut", "DeleteAccount")
TEXTS = [
    "",
    "\0",
    "a\0b",
    " ",
    "<b>",
    "' OR 1=1 --",
    "я" * 300,
    "abcdefghijkl",
    "9" * 30,
    "-1",
    "kozel",
    "Ой",
]
NUMBERS = [0, 1, 2, 3, 4, 100, 2**31 - 1]


def odd_value(field, generator, known):
    if field.type == FieldDescriptor.TYPE_STRING:
        real = known.get(field.name)
        return generator.choice(real if real and generator.random() < 0.8 else TEXTS)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return generator.randbytes(generator.randrange(20))
    if field.type == FieldDescriptor.TYPE_BOOL:
        return generator.random() < 0.5
    if field.message_type:
        return odd_message(field.message_type, generator, known)
    return generator.choice(NUMBERS + [2**32 - 1] * (field.type == FieldDescriptor.TYPE_UINT32))


def odd_message(descriptor, generator, known):
    def value(field):
        values = [
            odd_value(field, generator, known)
            for _ in range(generator.randrange(3) if field.is_repeated else 1)
        ]
        return values if field.is_repeated else values[0]

    chosen = [
        field for field in descriptor.fields if generator.random() < (0.9 if field.name in known else 0.5)
    ]
    return GetMessageClass(descriptor)(**{field.name: value(field) for field in chosen})


async def test_an_odd_request_is_answered_or_refused(site):
    generator, faults, answered = random.Random(1), [], set()
    methods = [method for method in PUBLIC_METHODS.values() if method.name not in PASSED_OVER]
    async with users(site, 6) as [me, *others]:
        make_moderator(site, me)
        pair, finished = await pair_up(me, others[0]), await sit_down([me, *others[:3]])
        await resign(finished.id, [me, others[1]])
        club = (await me.call(FoundClubRequest(settings={"name": "Двор"}))).club
        events = [await organise(me, in_person=in_person) for in_person in (False, True)]
        for number in range(5):
            await events[1].do(add={"name": f"Pair {number}"})
        await events[1].do(start=True)
        opponents = await pair_up(*others[1:3])
        known = {
            "player_id": [me.id, *(other.id for other in others)],
            "partner_id": [other.id for other in others],
            "name": [others[3].name, "Ой-ой"],
            "pair_id": [pair.id, "", ""],
            "table_id": [finished.id, (await others[4].open_table()).id, (await me.open_table()).id],
            "booking_id": [(await book(site, host)).id for host in (me, others[4])],
            "arrangement_id": [(await challenge(site, me, pair, opponents)).id],
            "opponent_pair_id": [opponents.id, pair.id],
            "match_id": [finished.id],
            "club_id": [club.id, ""],
            "tournament_id": [event.id for event in events],
            "invitation_id": [(await others[3].invite(kind)).id for kind in ("PAIR", "FRIEND")],
        }
        async with Client(site.url, token=me.token, patience=0) as client:
            for method in [*methods * 12, *(one for one in methods * 100 if one.name == "Organise")]:
                request = odd_message(method.input_type, generator, known)
                try:
                    await client.call(request)
                    answered.add(method.name)
                except RefusedError as refusal:
                    if refusal.name in ("internal", "not_signed_in"):
                        faults.append((method.name, refusal.name, request))
    assert faults == []
    assert len(answered) > len(methods) / 2
