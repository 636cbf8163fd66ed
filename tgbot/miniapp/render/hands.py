"""The sheets about hands: the one in play, the past ones, and one of those with its proof."""

from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView, proof_content, recorded_view
from tgbot.core.screens import Reading
from tgbot.core.stored.history import HANDS_AT_ONCE, PastHand
from tgbot.languages.language import Language
from tgbot.miniapp.render.blocks import RUNS, blocks
from tgbot.miniapp.render.cards import Json, faces
from tgbot.play.text import words
from tgbot.play.text.history import hand_name, move_lines, replay
from tgbot.play.text.names import distinct, name_plain, sitter_labels
from tgbot.play.text.result import verdict


def log_sheet(_: Language, table: TableView | None) -> Json:
    buttons = [
        {"label": _("Last hand"), "sheet": "last"},
        {"label": _("Past hands"), "sheet": "hands"},
    ]
    if table is None or (hand := table.hand) is None:
        return {
            "title": _("This hand"),
            "blocks": blocks(_("No hand is in play.")),
            "buttons": buttons,
        }
    labels = sitter_labels(_, table.sitters)
    who = [RUNS.name(labels[player.id]) for player in hand.players]
    lines = [_("{name} deals.", name=who[hand.dealer]), *move_lines(_, hand, who)]
    ending = verdict(_, hand, hand.outcome, who) if hand.outcome else ""
    return {"title": _("This hand"), "blocks": blocks("\n".join(lines), ending), "buttons": buttons}


async def list_sheet(_: Language, group: Reading, skip: int) -> Json:
    hands, buttons = await group.history(skip), []
    names = await group.names({player.id for past in hands for player in past.hand.players})
    for past in hands:
        outcome, players = past.hand.outcome, past.hand.players
        best = distinct(_, (names[players[at].id] for at in outcome.tied or outcome.pots[0].shares))
        parts = [
            hand_name(_, past) if past.is_ladder else f"#{past.serial}",
            ", ".join(map(name_plain, best)),
            _("Bank: {amount}", amount=past.hand.bank),
        ]
        buttons.append({"label": " · ".join(parts), "sheet": "hand", "number": past.serial})
    if len(hands) == HANDS_AT_ONCE and await group.history(skip + HANDS_AT_ONCE):
        buttons.append({"label": _("Earlier"), "sheet": "hands", "number": skip + HANDS_AT_ONCE})
    if skip:
        buttons.insert(
            0, {"label": _("Later"), "sheet": "hands", "number": max(0, skip - HANDS_AT_ONCE)}
        )
    text = "" if hands else _("No hand has been finished here yet.")
    return {"title": _("Past hands"), "blocks": blocks(text), "buttons": buttons}


async def hand_sheet(_: Language, group: Reading, past: PastHand, title: str) -> Json:
    names = await group.names(player.id for player in past.hand.players)
    labels = distinct(_, (names[player.id] for player in past.hand.players))
    hand, who = recorded_view(past.hand), [name_plain(label) for label in labels]
    return {
        "title": title,
        "blocks": blocks(replay(_, RUNS, past, names)),
        "replay": {
            "group": group.key,
            "serial": past.serial,
            "names": who,
            "steps": _steps(_, hand, who),
            "shown": [
                faces(_, hand.rules.game, hand.shown[at]) if at in hand.shown else None
                for at in range(len(who))
            ],
            "proof": proof_content(past.hand, past.opening, past.serial, labels),
        },
    }


def _steps(_: Language, hand: HandView, who: list[str]) -> list[Json]:
    """The deal, each move, and the payment. A step says whose chips change, and by how much."""
    assert hand.outcome is not None
    chips, bank = [player.chips for player in hand.players], hand.bank
    for played in hand.log:
        chips[played.seat] += played.amount
        bank -= played.amount
    deal = _("{name} deals.", name=who[hand.dealer])
    if earlier := hand.moves - len(hand.log):
        deal += " … " + _.plural("{count} earlier move", "{count} earlier moves", earlier)
    steps: list[Json] = [{"text": deal, "bank": bank, "chips": chips}]
    for (played, duel), line in zip(hand.story(), move_lines(_, hand, who), strict=True):
        out = duel.loser if duel else played.seat if played.kind is Kind.FOLD else None
        move = {"seat": played.seat, "paid": played.amount, "note": words.move_made(_, played)}
        steps.append({"text": line, "out": out} | move)
    won = [hand.outcome.won(at) for at in range(len(who))]
    return [*steps, {"text": verdict(_, hand, hand.outcome, who), "won": won}]
