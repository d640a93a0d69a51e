"""The preview of each kind of link, in Russian and Kazakh.

A player is named only from `names`, which lacks whoever may not be named.
"""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import TypeAlias
from zoneinfo import ZoneInfo

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import tournament_pb2
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.club_pb2 import Club
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel.v1.meeting_pb2 import BOOKING_STATE_BOOKED, BOOKING_STATE_CANCELLED, BOOKING_STATE_LAPSED, Booking
from kozel.v1.people_pb2 import INVITATION_KIND_PAIR, Invitation
from kozel.v1.plan_pb2 import Evening
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.puzzle_pb2 import Puzzle
from kozel.v1.season_pb2 import SEASON_STATE_FINISHED, GetSeasonResponse, Season
from kozel.v1.tournament_pb2 import Tournament
from kozel_gateway.http.link_preview import BY_SECTION, SITE, Preview

Names: TypeAlias = Mapping[str, Player]

_VARIANTS = {"sea": "Морской козёл", "osel": "Осёл"}
_CITIES = {"Asia/Almaty": "Алматы", "Europe/Moscow": "Москва"}
_UNNAMED, _BOT = "игрок", "бот"
_MAX_WINNERS = 3


def describe_time(time: Timestamp, zone: str) -> str:
    """Returns the time with its zone, as in "25.12, 20:00 (Алматы, UTC+5)"."""
    local: datetime = time.ToDatetime(UTC).astimezone(ZoneInfo(zone))
    offset = f"{local:%z}"
    utc = f"UTC{offset[0]}{int(offset[1:3])}:{offset[3:5]}".removesuffix(":00").removesuffix("+0")
    return f"{local:%d.%m, %H:%M} ({', '.join(filter(None, (_CITIES.get(zone), utc)))})"


def table_preview(table: Table, names: Names, time: str = "") -> Preview:
    game = _VARIANTS.get(table.rules.variant, SITE.title)
    if table.state != TABLE_STATE_GATHERING:
        seated = ", ".join(_BOT if place.bot else _name(place.player, names) for place in table.places)
        return Preview("Идёт партия · Партия жүріп жатыр", f"{game}: {seated}")
    host = names.get(table.host_id)
    title = f"{_shown_name(host)} зовёт за стол · үстелге шақырады" if host else BY_SECTION["t"].title
    free = sum(not (place.bot or place.player.id or place.kept_for.id) for place in table.places)
    seats = f"Свободных мест: {free} · Бос орын: {free}" if free else "Свободных мест нет · Бос орын жоқ"
    if table.members_only:
        who = "Стол двора · Аула үстелі"
    elif table.rated:
        who = "На рейтинг · Рейтингке"
    else:
        who = "Без регистрации · Тіркеусіз" if free else ""
    return Preview(title, _sentences(time, seats, game, who))


def puzzle_preview(puzzle: Puzzle) -> Preview:
    """Returns a preview that has the day's date in place of "today", since a messenger keeps it."""
    title = "Задача по козлу · Козёл тапсырмасы"
    if puzzle.day:
        title = f"Задача дня · Күн тапсырмасы, {date.fromisoformat(puzzle.day):%d.%m}"
    hand = f"На руках · Қолда: {', '.join(sorted(puzzle.hand))}"
    return Preview(title, _sentences(hand, "Какой ход лучший? · Қай жүріс ең жақсы?"))


def booking_preview(booking: Booking, names: Names, zone: str) -> Preview:
    time = describe_time(booking.starts_at, zone)
    if booking.state in (BOOKING_STATE_CANCELLED, BOOKING_STATE_LAPSED):
        return Preview("Этот стол закрыт · Бұл үстел жабылды", time)
    # It may have opened before its time.
    return table_preview(booking.table, names, time if booking.state == BOOKING_STATE_BOOKED else "")


def evening_preview(evening: Evening, zone: str) -> Preview:
    title = "Вечер домино · Домино кеші"
    if evening.is_on:
        return Preview(title, f"Идёт до · Аяқталуы: {describe_time(evening.ends_at, zone)}")
    coming = f"Придут: {evening.coming} · Келетіндер: {evening.coming}" if evening.coming else ""
    return Preview(title, _sentences(describe_time(evening.starts_at, zone), coming))


def invitation_preview(invitation: Invitation, names: Names) -> Preview:
    sender = names.get(invitation.sender.id)
    if sender is None:
        return BY_SECTION["i"]
    if invitation.kind == INVITATION_KIND_PAIR:
        return Preview(f"{sender.name} зовёт в напарники · серіктес болуға шақырады", SITE.description)
    return Preview(f"{sender.name} предлагает дружить · дос болуға шақырады", SITE.description)


def club_preview(club: Club) -> Preview:
    size = f"Игроков: {club.member_count} · Ойыншы: {club.member_count}"
    return Preview(club.settings.name, _sentences(BY_SECTION["clubs"].title, size))


def winners_of(tournament: Tournament) -> list[Pair]:
    if tournament.state != tournament_pb2.TOURNAMENT_STATE_FINISHED:
        return []
    # If nobody came, all share the first place.
    first = [placing.entry for placing in tournament.standings if placing.place == 1 and placing.wins]
    return [tournament.entries[number - 1].pair for number in first] if len(first) <= _MAX_WINNERS else []


def tournament_preview(tournament: Tournament, names: Names) -> Preview:
    settings, kind = tournament.settings, BY_SECTION["tournaments"].title
    match tournament.state:
        case tournament_pb2.TOURNAMENT_STATE_ENTERING:
            has_start = tournament.HasField("starts_at")
            time = describe_time(tournament.starts_at, settings.time_zone) if has_start else ""
            state = _sentences(time, _entries(tournament))
        case tournament_pb2.TOURNAMENT_STATE_RUNNING if settings.format == tournament_pb2.FORMAT_WINNERS_STAY:
            state = "Идёт игра · Ойын жүріп жатыр"
        case tournament_pb2.TOURNAMENT_STATE_RUNNING:
            number = len(tournament.rounds)
            state = f"Идёт {number}-й тур · {number}-тур жүріп жатыр"
        case tournament_pb2.TOURNAMENT_STATE_CANCELLED:
            state = "Отменён · Тоқтатылды"
        case _ if winners := "; ".join(_pair(pair, names) for pair in winners_of(tournament)):
            state = f"Первое место · Бірінші орын: {winners}"
        case _:
            state = "Завершён · Аяқталды"
    return Preview(settings.name, _sentences(state, kind))


def leaders_of(season: Season) -> list[Pair]:
    """Returns the leading people, each as a pair of one, or the leading pairs if they are only names."""
    leaders = [Pair(players=[player]) for player in season.leaders] or list(season.leading_pairs)
    return leaders if len(leaders) <= _MAX_WINNERS else []


def season_preview(page: GetSeasonResponse, names: Names) -> Preview:
    season, count = page.season, page.season.evening_count

    def name_of(player: Player) -> str:
        """Returns the roster's name, unless the person has an account that may not be named."""
        return player.name if player.name and (not player.id or player.id in names) else _UNNAMED

    leaders = "; ".join(_joined(map(name_of, pair.players)) or pair.name for pair in leaders_of(season))
    is_over = season.state == SEASON_STATE_FINISHED
    title = "Первое место · Бірінші орын" if is_over else "Впереди · Көш басында"
    state = _sentences(leaders and f"{title}: {leaders}", f"Вечеров: {count} · Кеш: {count}" if count else "")
    return Preview(season.settings.name, _sentences(state, page.club_name, BY_SECTION["seasons"].title))


def match_preview(summary: MatchSummary, names: Names) -> Preview:
    count, goats = len(summary.score), summary.outcome.goats
    sides = [
        ", ".join(
            _name(seat.player, names) if seat.HasField("player") else _BOT
            for seat in summary.seats[side::count]
        )
        for side in range(count)
    ]
    winners = ", ".join(players for side, players in enumerate(sides) if goats and side not in goats)
    scores = " · ".join(f"{players} — {score}" for players, score in zip(sides, summary.score, strict=True))
    title = f"Победа · Жеңіс: {winners}" if winners else BY_SECTION["matches"].title
    return Preview(title, _sentences(_VARIANTS.get(summary.rules.variant, SITE.title), scores))


def _entries(tournament: Tournament) -> str:
    entered = sum(entry.state == tournament_pb2.ENTRY_STATE_IN for entry in tournament.entries)
    free = tournament.settings.max_pairs - entered
    is_solo = tournament.settings.partners
    if tournament.settings.in_person:
        return f"Игроков: {entered} · Ойыншы: {entered}" if is_solo else f"Пар: {entered} · Жұп: {entered}"
    places = "Свободных мест" if is_solo else "Свободных мест для пар"
    return f"{places}: {free} · Бос орын: {free}" if free > 0 else "Мест нет · Орын жоқ"


def _pair(pair: Pair, names: Names) -> str:
    if any(player.id for player in pair.players):
        return _joined(_name(player, names) for player in pair.players)
    # In person, a pair is only what its organiser has typed.
    return pair.name or _joined(
        player.name or (_UNNAMED if player.person_id else "") for player in pair.players
    )


def _name(player: Player, names: Names) -> str:
    return _shown_name(names[player.id]) if player.id in names else _UNNAMED


def _shown_name(player: Player) -> str:
    """Marks a guest's name as such, since a guest may type an account's."""
    return f"{player.name} (гость)" if player.guest else player.name


def _joined(names: Iterable[str]) -> str:
    return ", ".join(filter(None, names))


def _sentences(*parts: str) -> str:
    return ". ".join(filter(None, parts))
