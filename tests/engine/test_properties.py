import itertools

from hypothesis import given

from kozel_engine import DRAW, KNOCK, TILES, End, IllegalMoveError, Move, Placement, Play, lay_line, verify
from tests.seeded import generators, random_match, random_rules, seeded


def position(round_):
    return repr((round_.hands, round_.boneyard, round_.line.ends, round_.turn, len(round_.plays)))


def result_of(round_, move):
    line = lay_line(round_.rules, [*(play.move for play in round_.plays), move])
    is_lead = round_.line.is_empty
    return (
        frozenset(move.tiles),
        move.kind,
        tuple(sorted(line.ends.values() if is_lead else line.ends.items())),
    )


@seeded(60)
@given(generators)
def test_every_tile_is_always_in_one_place(generator):
    def check(match):
        round_ = match.round
        laid = [tile for play in round_.plays for tile in play.move.tiles]
        out_of_play = [] if match.rules.draw else round_.deal.boneyard
        assert sorted(itertools.chain(*round_.hands, round_.boneyard, laid, out_of_play)) == list(TILES)

    random_match(random_rules(generator), generator, check)


@seeded(25)
@given(generators)
def test_the_listed_moves_reach_just_what_the_referee_allows(generator):
    def check(match):
        round_ = match.round
        ways = [
            Placement(tile, end, face_down)
            for tile in round_.hands[round_.turn]
            for end in (None, *round_.line.ends)
            for face_down in (False, True)
        ]
        fitting = [
            way for way in ways if way.tile.is_double and round_.line.ends.get(way.end) == way.tile.low
        ]
        several = (chosen for size in (2, 3, 4) for chosen in itertools.permutations(fitting, size))
        candidates = [KNOCK, DRAW, *map(Move.lay, ways), *(Move.lay(*chosen) for chosen in several)]
        legal = round_.legal_moves
        assert all(move in legal for move in list(legal))
        assert {result_of(round_, move) for move in candidates if move in legal} == {
            result_of(round_, move) for move in legal
        }

    random_match(random_rules(generator), generator, check)


@seeded(25)
@given(generators)
def test_a_refused_move_changes_nothing(generator):
    refused = []

    def check(match):
        tiles = generator.sample(TILES, generator.choice([1, 1, 2]))
        move = Move.lay(*(Placement(tile, generator.choice([None, *End])) for tile in tiles))
        move = generator.choice([move, move, KNOCK, DRAW])
        if move in match.round.legal_moves:
            return
        before = position(match.round)
        try:
            match.play(move)
        except IllegalMoveError as error:
            refused.append(error)
        else:
            raise AssertionError(f"{move} was played")
        assert position(match.round) == before

    random_match(random_rules(generator), generator, check)
    assert refused


@seeded(150)
@given(generators)
def test_the_score_sheet_adds_up(generator):
    match, _ = random_match(random_rules(generator), generator)
    for line in match.score_sheet:
        for side, entry in enumerate(line.sides):
            assert line.after.score[side] == line.before.score[side] + entry.written - entry.wiped
            carried = 0 if entry.written else line.before.hanging[side] - entry.burnt + entry.hung
            assert line.after.hanging[side] == carried
            assert entry.worth == sum(line.worth[seat] for seat in match.rules.seats_of(side))
    assert [line.before for line in match.score_sheet[1:]] == [line.after for line in match.score_sheet[:-1]]
    assert match.goats


@seeded(60)
@given(generators)
def test_a_played_match_verifies_from_its_file(generator):
    match, record = random_match(random_rules(generator), generator)
    verdict = verify(record.to_json())
    assert verdict.ok
    assert verdict.match.score_sheet == match.score_sheet
    assert all(Play.parse(str(play)) == play for round_ in match.rounds for play in round_.plays)
