"""A tournament's standings as a CSV or Excel file."""

from starlette.responses import Response

from kozel.v1 import tournament_pb2 as pb
from kozel_gateway.http.spreadsheet import DELETED_PLAYER, Rows, check_kind, spreadsheet

_LANGUAGES = ("en", "ru", "kk")
# A column of figures is named as its field in Placing.
_WORDS = {
    "sheet": ("Standings", "Таблица", "Кесте"),
    "place": ("Place", "Место", "Орын"),
    "pair": ("Pair", "Пара", "Жұп"),
    "first": ("Player 1", "Игрок 1", "1-ойыншы"),
    "second": ("Player 2", "Игрок 2", "2-ойыншы"),
    "name": ("Name", "Имя", "Аты"),
    "points": ("Points", "Баллы", "Балл"),
    "wins": ("Wins", "Победы", "Жеңіс"),
    "losses": ("Losses", "Поражения", "Жеңіліс"),
    "rests": ("Rounds sat out", "Туры отдыха", "Демалған тур"),
    "buchholz": ("Buchholz", "Бухгольц", "Бухгольц"),
    "head_to_head": ("Head-to-head", "Личные встречи", "Өзара кездесу"),
    "longest_run": ("Most wins in a row", "Побед подряд", "Қатарынан жеңіс"),
    "difference": ("Difference", "Разница очков", "Ұпай айырмасы"),
    "note": ("Note", "Примечание", "Ескертпе"),
    "pair_withdrew": ("has left", "выбыли", "шығып кетті"),
    "pair_absent": ("did not come", "не явились", "келмеді"),
    "person_withdrew": ("has left", "больше не играет", "шығып кетті"),
    "person_absent": ("did not come", "неявка", "келмеді"),
    "apart": ("left early, not counted", "выбыли рано, вне зачёта", "ерте шықты, есепке алынбайды"),
}
_TIE_BREAKS = {
    pb.FORMAT_SWISS: ["buchholz"],
    pb.FORMAT_ROUND_ROBIN: ["head_to_head"],
    pb.FORMAT_WINNERS_STAY: ["longest_run"],
}


def standings_file(tournament: pb.Tournament, language: str, form: str = "csv") -> Response:
    check_kind(language, form)
    words = {key: texts[_LANGUAGES.index(language)] for key, texts in _WORDS.items()}
    is_solo, figures = bool(tournament.settings.partners), _figures_of(tournament.settings)
    who = ["name"] if is_solo else ["pair", "first", "second"]
    rows: Rows = [[words[column] for column in ("place", *who, *figures, "note")]]
    for placing in tournament.standings:
        entry = tournament.entries[placing.entry - 1]
        players = _names_in(entry, DELETED_PLAYER[language])
        names = players if is_solo else [entry.pair.name, *players, "", ""][:3]
        counts = ("" if placing.apart else _rounded(getattr(placing, column)) for column in figures)
        rows.append([placing.place or "", *names, *counts, words.get(_note_on(placing, entry, is_solo), "")])
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    return spreadsheet(rows, name=tournament.id, sheet=words["sheet"], language=language, form=form)


def _figures_of(settings: pb.TournamentSettings) -> list[str]:
    if settings.partners and settings.format == pb.FORMAT_SWISS:
        return ["points", "wins", "losses", "rests", "difference"]
    return ["wins", "losses", *_TIE_BREAKS.get(settings.format, ()), "difference"]


def _rounded(figure: float) -> float:
    return int(figure) if figure == int(figure) else round(figure, 2)


def _note_on(placing: pb.Placing, entry: pb.Entry, is_solo: bool) -> str:
    """Returns the key of the row's note, if it has one."""
    if placing.apart:
        return "apart"
    if entry.state == pb.ENTRY_STATE_IN:
        return ""
    if entry.state == pb.ENTRY_STATE_ABSENT:
        return "person_absent" if is_solo else "pair_absent"
    return "person_withdrew" if is_solo else "pair_withdrew"


def _names_in(entry: pb.Entry, deleted: str) -> list[str]:
    """Returns the players' names. One is blank after a substitution in a pair that had only a name."""
    return [one.name or (deleted if one.id or one.person_id else "") for one in entry.pair.players]
