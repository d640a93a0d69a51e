"""The drawn faces, by number, and the one that a player is given. The web client has the pictures."""

import re
from functools import lru_cache
from zlib import crc32

from kozel_api.refusal import bad_request

FACES = 36
# A player from before there were faces is given theirs anew at each read, so these ranges never change.
MEN, WOMEN, ANYBODY = range(1, 17), range(17, 31), range(31, 37)

# Kazakh, Russian and Latin spellings of a name all come to one rough form.
_SPELLING = str.maketrans(
    dict(zip("аәбвгғдеёзийкқлмнңоөпрстуұүфхһыіэyq", "aabvggdeeziikklmnnooprstuuufhhiieik", strict=True))
    | {"ж": "zh", "j": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "x": "ks"}
    | {"ь": "", "ъ": ""}
)
# The first pattern that a word matches decides. Whole names come before endings, being their exceptions.
_HINTS = [
    (re.compile(pattern), faces)
    for pattern, faces in (
        ("sasha|zhenia|valia|shura|slava|sania", ANYBODY),
        (
            "gul.*|saule|asel|asem|aizhan|aiman|ainur|aruzhan|balzhan|ulzhan|togzhan|marzhan|zhanar|anar|"
            "meruert|zhuldiz|tomiris|inzhu|sholpan|karligash|nazim|la[zi]+at|saltanat|gauhar|inkar|moldir|"
            "aisulu|liubov|apai|azhe",
            WOMEN,
        ),
        (
            "nikita|ilia|danila|musa|isa|mustafa|abdulla|hamza|mirza|kolia|vania|petia|dima|misha|pasha|"
            "grisha|a?lesha|leha|vova|volodia|vitia|tolia|kostia|iura|boria|vasia|fedia|serezha|serega|roma|"
            "gosha|gena|zhora|lenia|diadia|papa|batia|ded|ata|aga|"
            "andrei|ivan|petr|pavel|mihail|viktor|igor|oleg|maksim|vadim|denis|anton|artem|roman|boris|"
            "nikolai|egor|kirill|konstantin|arman|askar|as[hk]at|azamat|almas|abai|marat|murat|kairat|kanat|"
            "samat|talgat|timur|daniiar|dauren|daulet|miras|madi|alisher|rustam|olzhas|erzhan|nurzhan|"
            "bauirzhan",
            MEN,
        ),
        (".+(a|gul|gerim|aiim|erke|kizi)", WOMEN),
        (".+(bek|bai|bol|bolat|lan|sultan|han|rik|dar|dos|[gs]ei|ii|slav|mir|andr|uli|vich|ov|ev)", MEN),
    )
]


def given_face(player_id: str, name: str) -> int:
    """Returns a player's default face: a woman's or a man's if the name is plainly so. It never varies."""
    faces = _faces_for(name)
    return faces[crc32(player_id.encode()) % len(faces)]


def check_face(face: int) -> None:
    """Raises BAD_REQUEST unless there is such a face."""
    if not 1 <= face <= FACES:
        raise bad_request(f"face is from 1 to {FACES}")


@lru_cache(maxsize=10_000)
def _faces_for(name: str) -> range:
    for word in re.findall("[a-z]+", name.casefold().translate(_SPELLING).replace("kh", "h")):
        faces = next((faces for pattern, faces in _HINTS if pattern.fullmatch(word)), ANYBODY)
        if faces is not ANYBODY:
            return faces
    return ANYBODY
