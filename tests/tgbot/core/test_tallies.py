"""Tallies are records beside the document, written by the commit that ends a hand."""

from engine.games.score import Combination
from engine.group.accounts import with_account
from engine.group.tally import BestHand, Tally
from engine.values import replace
from tests.support.party import story
from tests.tgbot.core.test_forgetting import delete
from tgbot.core.stored.accounts import tally_name
from tgbot.store.protocol import Commit


async def stats(party, person):
    return (await party.say(person, "/stats")).text


def test_adding_to_a_blank_tally_loses_no_field():
    best = BestHand(("A♠", "K♠", "7♥"), 21, Combination.TWO_OF_A_SUIT, 0.7)
    full = Tally(**dict.fromkeys(Tally.__struct_fields__, 1) | {"best": best})
    assert Tally().plus(full) == full.plus(Tally()) == full


@story()
async def test_a_tally_in_an_old_account_moves_out_with_the_next_hand(party):
    def aged(game):
        account = replace(game.accounts[party.player("Anna")], tally=Tally(hands=40, net=5))
        return with_account(game, party.player("Anna"), account)

    await party.deal(2)
    await party.stage.rewrite(party.key, aged)
    assert "Hands played: 40\nNet result: +5\n" in await stats(party, party.anna)
    await party.play("Anna Bet 10, Boris Fold")
    assert b"tally" not in await party.stage.store.load(party.key)
    assert "Hands played: 41\nNet result: +15\n" in await stats(party, party.anna)


@story()
async def test_deleting_ones_data_deletes_ones_tally(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await delete(party, party.boris)
    records = (await party.stage.store.snapshot(party.key)).records
    assert [name for name in records if "tally" in name] == [tally_name(party.player("Anna"))]


@story()
async def test_an_audit_names_a_damaged_tally(party):
    await party.deal(2)
    store, damage = party.stage.store, {tally_name(party.player("Anna")): b"{"}
    old = await store.snapshot(party.key)
    await store.commit(Commit(party.key, old.document, old.document + b" ", old.due, 1, damage))
    assert "its tally record is damaged" in (await party.stage.audit()).problems[0]
    repair = dict.fromkeys(damage)
    await store.commit(Commit(party.key, old.document + b" ", old.document, old.due, 1, repair))
