import pytest

from kozel_api.paging import page_of, place_of


@pytest.mark.parametrize(
    ("found", "page", "next_place"),
    [({}, [], None), ({9: "a", 7: "b"}, ["a", "b"], None), ({9: "a", 7: "b", 4: "c"}, ["a", "b"], 7)],
)
def test_a_page_has_a_token_only_if_more_follows(found, page, next_place):
    items, token = page_of(found, 2)
    assert (items, place_of(token)) == (page, next_place)
