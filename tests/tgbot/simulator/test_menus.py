"""Which of the bot's menus a person is offered, and what its menu button opens."""

import pytest

ADMIN = "default all_group_chats all_chat_administrators chat chat_administrators chat_member"
MEMBER = "default all_group_chats chat chat_member"
PRIVATE = "default all_private_chats chat"
PAGE = {"type": "web_app", "text": "Play", "web_app": {"url": "https://cards.example/"}}


async def set_menu(scene, kind, language, chat, person):
    scope = {"type": kind}
    if kind.startswith("chat"):
        scope["chat_id"] = chat.id
    if kind == "chat_member":
        scope["user_id"] = person.id
    commands = [{"command": "go", "description": f"{kind}/{language}"}]
    reply = await scene.call(
        "setMyCommands", commands=commands, scope=scope, language_code=language
    )
    assert reply["ok"]


@pytest.mark.parametrize("widest_first", [ADMIN, MEMBER, PRIVATE])
def test_a_narrower_scope_wins_and_then_the_language(play, widest_first):
    async def story(scene):
        person = scene.anna if widest_first == ADMIN else scene.boris
        person.language_code = "pt-BR"
        chat = person.private if widest_first == PRIVATE else scene.group
        assert scene.telegram.commands_for(person, chat) == {}

        for kind in widest_first.split():
            for language in ("", "pt"):
                await set_menu(scene, kind, language, chat, person)
                assert scene.telegram.commands_for(person, chat) == {"go": f"{kind}/{language}"}

    play(story)


def test_menus_for_others_are_not_offered(play):
    async def story(scene):
        await set_menu(scene, "default", "", scene.group, scene.anna)
        for kind in ("all_private_chats", "all_chat_administrators", "chat_administrators"):
            await set_menu(scene, kind, "", scene.group, scene.anna)
        await set_menu(scene, "chat_member", "", scene.group, scene.anna)
        await set_menu(scene, "chat", "ru", scene.group, scene.anna)
        await set_menu(scene, "chat", "", scene.new_group(), scene.anna)

        assert scene.telegram.commands_for(scene.boris, scene.group) == {"go": "default/"}

    play(story)


@pytest.mark.parametrize("way_back", [{"type": "default"}, {"type": "commands"}, None])
def test_the_menu_button_opens_the_commands_unless_it_has_a_page(play, way_back):
    async def story(scene):
        assert (await scene.call("getChatMenuButton"))["result"] == {"type": "commands"}
        assert (await scene.call("setChatMenuButton", menu_button=PAGE))["result"] is True
        assert (await scene.call("getChatMenuButton"))["result"] == PAGE
        await scene.call("setChatMenuButton", **{"menu_button": way_back} if way_back else {})
        assert (await scene.call("getChatMenuButton"))["result"] == {"type": "commands"}
        assert scene.telegram.violations == []

    play(story)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "page"}, "menu button"),
        ({"text": ""}, "menu button"),
        ({"web_app": {"url": "http://cards.example/"}}, "HTTPS"),
        ({"web_app": {"url": None}}, "HTTPS"),
        ({"web_app": {}}, "HTTPS"),
        ({"web_app": "https://cards.example/"}, "web_app"),
    ],
)
def test_a_bad_menu_button_is_refused_and_the_old_one_stays(play, change, cause):
    async def story(scene):
        await scene.call("setChatMenuButton", menu_button=PAGE)
        reply = await scene.call("setChatMenuButton", menu_button=PAGE | change)
        assert reply["error_code"] == 400
        assert cause in reply["description"]
        assert scene.telegram.profile.menu_button == PAGE

    play(story)
