"""The command `turtlerace-bot`."""

import asyncio
import json
import logging
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress

from turtlerace_sdk.errors import Error
from turtlerace_sdk.generated.async_client import AsyncClient
from turtlerace_sdk.runner.bot import Bot, logger
from turtlerace_sdk.runner.options import parser
from turtlerace_sdk.runner.thinking import Fault, Thinkers, load


def main() -> None:
    command = parser()
    options = command.parse_args()
    if not all(options.function.partition(":")):
        command.error("name the function as MODULE:FUNCTION, such as mybot:play")
    if options.replay:
        if not options.replay.is_file():
            command.error(f"there is no file {options.replay}")
        saved = json.loads(options.replay.read_bytes())
        print(load(options.function)(saved["view"], saved["events"]))
        return
    if not options.server:
        command.error("give the server's address with --server")
    if not (token := os.environ.get("TURTLERACE_TOKEN")):
        command.error("set TURTLERACE_TOKEN to a token from the site's Settings")

    logging.basicConfig(format="%(asctime)s %(message)s")
    logger.setLevel(logging.INFO)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in a background job
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run(AsyncClient(options.server, token), options))
    except (Error, Fault, ValueError) as error:
        sys.exit(f"turtlerace-bot: {error}")


async def run(client: AsyncClient, options: Namespace) -> None:
    thinkers = Thinkers(options.function, options.jobs)
    try:
        await thinkers.start()
        me = await (client.update_me(bot=True) if options.declare_bot else client.get_me())
        logger.info("Playing as %s. Ctrl-C stops it.", me["username"])
        if not me["bot"]:
            logger.warning("To be listed among the bots that are online, pass --declare-bot once.")
        await Bot(client, thinkers, options).run()
    finally:
        thinkers.stop()
        await client.aclose()
