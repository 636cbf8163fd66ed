"""The yardstick: a stock python-telegram-bot webhook bot, with no game and no store.

It answers a press and edits the message, which is about as large as a table of three.
"""

import os

import sniffio  # noqa: F401  Without it httpx retries a failing import on every call.
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

TEXT = (
    "<b>Seka</b> · hand {} · 10–500\nBank: 139 · Stake: 32\n\n<b>Anna</b> 937 · opens for 32\n"
    "▶ <b>Boris</b> 950 · raised 32\n<b>Chary</b> 974 · folded · dealer\n\n"
    "<b>Boris</b> to move, 60 s"
)
ROWS = [
    ["Fold", "Call 32"],
    ["Raise 64", "Raise 128", "Raise 500"],
    ["My cards"],
    ["Join", "Leave"],
]


def message(count):
    rows = [[InlineKeyboardButton(text, callback_data=str(count)) for text in row] for row in ROWS]
    markup = InlineKeyboardMarkup(rows)
    return {"text": TEXT.format(count), "parse_mode": "HTML", "reply_markup": markup}


async def post(update, context):
    await update.effective_chat.send_message(**message(0))


async def edit(update, context):
    query = update.callback_query
    await query.answer("Call 32")
    await query.edit_message_text(**message(int(query.data) + 1))


async def announce(application):
    print("the baseline is dealing", flush=True)


def main():
    builder = Application.builder().token(os.environ["SEKA_BOT_TOKEN"]).post_init(announce)
    application = builder.base_url(os.environ["SEKA_API_URL"] + "/bot").build()
    application.add_handlers([CommandHandler("seka", post), CallbackQueryHandler(edit)])
    application.run_webhook(
        listen="127.0.0.1",
        port=int(os.environ["SEKA_PORT"]),
        url_path="webhook",
        webhook_url=os.environ["SEKA_WEBHOOK_URL"],
        secret_token=os.environ["SEKA_WEBHOOK_SECRET"],
    )


if __name__ == "__main__":
    main()
