import json
from urllib.parse import quote

import pytest

from tgbot.miniapp.identity import LONGEST_AGE, Forged, identify
from tgbot.simulator.launches import sign

TOKEN = "42:a-token"
USER = json.dumps({"id": 7, "first_name": "Анна + Co / 100%"}, ensure_ascii=False)
FIELDS = {"auth_date": "1000", "user": USER.replace("/", "\\/"), "signature": "x", "new": ""}
SIGNED = sign(TOKEN, FIELDS)


def test_signed_data_names_its_person_with_unknown_and_empty_fields_kept():
    identity = identify(sign(TOKEN, FIELDS | {"start_param": "-5_2"}), TOKEN)
    assert (identity.person.id, identity.person.first_name) == (7, "Анна + Co / 100%")
    assert (identity.signed_at, identity.start) == (1000, "-5_2")


def test_a_hash_that_openssl_made_passes():
    """So the checker and the simulator cannot share one misreading of the rule."""
    code = "a3b7a473e2125125b28fab6cbff149631ced343ddbf3f101627276dd0d8eb52d"
    data = f"auth_date=1&user=%7B%22id%22%3A7%7D&hash={code}"
    assert identify(data, TOKEN).person.id == 7


@pytest.mark.parametrize(
    "data",
    [
        "",
        "hash=",
        sign("42:another-token", FIELDS),
        SIGNED.replace("%3A%207", "%3A%208"),
        SIGNED.replace("auth_date=1000", "auth_date=2000"),
        SIGNED.replace("signature=x&", ""),
        SIGNED.replace("&new=", ""),
        SIGNED.rpartition("&")[0],
        SIGNED[:-1] + "%D0%B0",
        SIGNED + "&start_param=-1",
        f"user={quote(USER.replace('7', '8'))}&{SIGNED}",
        SIGNED.replace("&new=", "").replace("auth_date=1000", "auth_date=1000%0Anew%3D"),
        SIGNED + "&x=%FF",
        sign(TOKEN, {"auth_date": "1000"}),
        sign(TOKEN, FIELDS | {"user": '{"id":-7}'}),
        sign(TOKEN, FIELDS | {"auth_date": "soon"}),
    ],
    ids=range(16),
)
def test_anything_else_is_forged(data):
    assert data != SIGNED
    with pytest.raises(Forged):
        identify(data, TOKEN)


@pytest.mark.parametrize(
    ("age", "is_fresh"),
    [(0, True), (LONGEST_AGE, True), (LONGEST_AGE + 1, False), (-60, True), (-3600, False)],
)
def test_its_age_is_bounded_both_ways(age, is_fresh):
    assert identify(SIGNED, TOKEN).is_fresh(1000 + age) is is_fresh
