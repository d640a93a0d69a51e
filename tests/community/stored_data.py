"""Every table of PostgreSQL, with its place in an export and in an erasure."""

from typing import NamedTuple

from tests.community.users import sql


class Place(NamedTuple):
    # The part of the export that has it.
    exported_as: str = ""
    # Why the export leaves it out.
    left_out: str = ""
    # Why a deleted player's id may stay in it. Their name and words may not.
    stays: str = ""


SECRET, FLEETING, DERIVED = "it is for signing in", "it lasts minutes", "it follows from the matches"
MODERATORS, SHARED = "it is for moderators", "it is others' history too"

PERSONAL = {
    "lobby.players": Place("player", stays=SHARED),
    "lobby.sessions": Place(left_out=SECRET),
    "lobby.banned_sessions": Place(left_out=SECRET, stays="a ban outlasts a deletion"),
    "lobby.held_names": Place(left_out="it has only hashes", stays="a sanction outlasts a deletion"),
    "lobby.known_addresses": Place(left_out=SECRET),
    "lobby.replaced_secrets": Place(left_out=SECRET),
    "lobby.departures": Place(left_out=FLEETING, stays=FLEETING),
    "lobby.pairs": Place("pairs", stays=SHARED),
    "lobby.regards": Place("people"),
    "lobby.invitations": Place("invitations"),
    "lobby.tables": Place("matches", stays=SHARED),
    "lobby.places": Place("matches", stays=SHARED),
    "lobby.seat_waits": Place("callRequests"),
    "lobby.wait_notes": Place("waitNotes"),
    "lobby.remarks": Place("remarks"),
    "lobby.queue": Place("callRequests"),
    "lobby.check_members": Place(left_out=FLEETING, stays=FLEETING),
    "lobby.leavings": Place(left_out=DERIVED),
    "lobby.members": Place("clubs"),
    "lobby.announcements": Place("announcements"),
    "lobby.roster_people": Place("rosterNames"),
    "lobby.roster_claims": Place("rosterClaims"),
    "lobby.tournaments": Place("tournaments", stays=SHARED),
    "lobby.tournament_people": Place("tournaments", stays=SHARED),
    "lobby.tournament_log": Place("tournaments", stays=SHARED),
    "lobby.bookings": Place("bookings", stays=SHARED),
    "lobby.attendance": Place("clubEvenings"),
    "lobby.arrangements": Place("arrangements", stays=SHARED),
    "lobby.arrangement_players": Place("arrangements", stays=SHARED),
    "lobby.call_addresses": Place("callAddresses"),
    "lobby.call_settings": Place("callSettings"),
    "lobby.calls": Place(left_out="it is on its way to the player"),
    "lobby.counted_calls": Place(left_out="it only limits a day's calls", stays="it limits calls to others"),
    "lobby.telegram_links": Place("telegramLinks"),
    "lobby.telegram_groups": Place("telegramGroups"),
    "lobby.telegram_link_codes": Place(left_out=SECRET),
    "lobby.telegram_sign_in_codes": Place(left_out=SECRET),
    # An open report of a deleted player also keeps their name and the talk: see test_moderation.py.
    "lobby.reports": Place("reports", stays=MODERATORS),
    "lobby.measures": Place("measures", stays=MODERATORS),
    "lobby.unread_measures": Place("measures"),
    "lobby.voidings": Place("measures", stays=MODERATORS),
    "lobby.rating_notices": Place("ratingNotices"),
    "rating.matches": Place("matches", stays=SHARED),
    "rating.appearances": Place("matches", stays=SHARED),
    "rating.changes": Place("matches", stays=SHARED),
    "rating.ratings": Place("profile", stays=SHARED),
    "rating.recent_wins": Place(left_out=DERIVED, stays=SHARED),
    "rating.tallies": Place("profile", stays=SHARED),
    "rating.meetings": Place("profile", stays=SHARED),
    "rating.listed_tallies": Place("profile", stays=SHARED),
    "rating.listed_meetings": Place("profile", stays=SHARED),
    "rating.hidden": Place(left_out="it follows from the measures", stays="it hides the rest"),
    "rating.accuracies": Place("accuracies", stays="a partner's row says with whom they played"),
    "rating.shown_progress": Place("showsProgress"),
    "rating.solvers": Place("puzzleRating"),
    "rating.puzzle_attempts": Place("puzzleAttempts"),
    "rating.partnerships": Place(left_out=MODERATORS, stays=MODERATORS),
    "rating.partnership_points": Place(left_out=MODERATORS, stays=MODERATORS),
    "rating.newcomers": Place(left_out=MODERATORS, stays=MODERATORS),
    "rating.voiding_steps": Place(left_out=MODERATORS, stays=MODERATORS),
}
# These name no player.
IMPERSONAL = {
    f"{schema}.{name}"
    for schema, names in {
        "lobby": """alembic_version club_evenings club_records clubs downloads ended_sessions evening_weeks
            ladder_corrections ladder_matches push_key reminders seasons spent_requests table_code_keys
            unpaired_people uptime""",
        "rating": """alembic_version daily_puzzles puzzle_searches puzzles review_jobs reviews round_reviews
            voided_matches""",
    }.items()
    for name in names.split()
}


def tables_with(site, text):
    """Also looks inside stored messages, which a row shows in hex."""
    searches = (
        f"SELECT '{name}' FROM {name} AS row WHERE strpos(row::text, :text) + strpos(row::text, :hex) > 0"
        for name in (*PERSONAL, *IMPERSONAL)
    )
    return {name for [name] in sql(site, " UNION ".join(searches), text=text, hex=text.encode().hex())}
