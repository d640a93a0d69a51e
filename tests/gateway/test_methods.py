"""The table of policies agrees with the protos."""

from kozel_api.public import PUBLIC_METHODS, PUBLIC_SERVICES
from kozel_gateway.http.methods import POLICIES, SessionChange, policy_of

METHODS = PUBLIC_METHODS.values()


def test_every_row_names_a_public_service_or_method():
    names = {f"{method.containing_service.name}/{method.name}" for method in METHODS}
    assert set(POLICIES) <= names | {service.name for service in PUBLIC_SERVICES}


def holds_a_player(message, within=()):
    inner = {field.message_type for field in message.fields} - {None, message, *within}
    return message.name == "Player" or any(holds_a_player(each, (message, *within)) for each in inner)


def test_names_are_looked_up_for_just_the_replies_that_come_from_the_rating_service():
    for method in METHODS:
        is_ratings = PUBLIC_SERVICES[method.containing_service] == "rating" or method.name == "FindLeaders"
        has_ids = method.name != "CheckRecord" and holds_a_player(method.output_type)
        assert policy_of(method).needs_names == (is_ratings and has_ids), method.full_name


def test_every_token_of_an_account_reply_goes_into_the_cookie():
    for method in METHODS:
        is_account = method.containing_service.name in ("AccountService", "TelegramService")
        has_token = is_account and "token" in method.output_type.fields_by_name
        assert (policy_of(method).session is SessionChange.START) == has_token, method.full_name
