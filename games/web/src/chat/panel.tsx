// A table's chat, for those who have a seat at it.

import { useEffect, useRef, useState } from "preact/hooks";

import { useSeatLogin } from "../account/logins.ts";
import { session } from "../account/session.js";
import { request } from "../api/requests.ts";
import type { Api, Game } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { organises } from "../clubs/parts.tsx";
import { isOver, wasDealt } from "../game/view.ts";
import { isVisible } from "../live/updates.ts";
import { ReportButton } from "../people/report.tsx";
import { change } from "../store/change.ts";
import { type Paged, read, readPages } from "../store/read.ts";
import { invalidate } from "../store/store.ts";
import { Fold } from "../table/fold.tsx";
import { Button } from "../ui/buttons.tsx";
import { announce } from "../ui/feedback.ts";
import { Badge, classes, Hint } from "../ui/parts.tsx";
import { dateAndTime } from "../ui/time.js";
import { Composer } from "./composer.tsx";

type Page = Paged<Api["MessagePage"]>;

const speaker = ({ player, bot }: Api["Message"]) =>
  bot ? t("rating.bot_name", { name: player }) : player;

function maySupervise(game: Game): boolean {
  const club_id = session() && isOver(game) && game.options.club;
  const club = club_id && read("GET /clubs/{club_id}", { club_id }, { isOptional: true });
  return Boolean(club && organises(club));
}

/** Newest first. Nothing for a spectator, and where there is nothing to read or to say. */
function useMessages(game: Game): Page | undefined {
  const login = useSeatLogin();
  if (!(game.you || maySupervise(game)) || game.options.chat === "off") return;
  const input = { game_id: game.id, newest_first: true };
  const page = readPages("GET /games/{game_id}/messages", input, { login });
  const isAlone = game.seats.filter((seat) => !seat.bot).length === 1;
  const hasListeners = game.you && (wasDealt(game) ? !isAlone : !isOver(game));
  return page && (hasListeners || page.results.length) ? page : undefined;
}

export function Chat({ game }: { game: Game }) {
  const page = useMessages(game);
  return page && <Messages game={game} page={page} />;
}

/** Over the board, which is in view when the chat is not. */
export function ChatShortcut({ game }: { game: Game }) {
  const count = useMessages(game)?.unread;
  function jump() {
    const chat = document.querySelector(".chat");
    if (chat instanceof HTMLDetailsElement) chat.open = true;
    chat?.scrollIntoView({ block: "center" });
  }
  return count ? (
    <div class="chat-shortcut">
      <Button kind="primary" onPress={jump}>
        {t("chat.unread", { count })}
      </Button>
    </div>
  ) : null;
}

function Messages({ game, page }: { game: Game; page: Page }) {
  const { results, unread, muted, showMore } = page;
  const [login, game_id] = [useSeatLogin(), game.id];
  const [list, setList] = useState<HTMLElement | null>(null);
  const isInView = useIsInView(list) && isVisible.value;
  const isOwn = (message: Api["Message"]) => message.seat === game.you?.seat;

  // Messages stay highlighted after they are read, until the player answers.
  const newFrom = useRef<number | null>(null);
  newFrom.current ??= page.unread_from;

  const newest = results[0]?.id ?? 0;
  const announced = useRef(newest);
  useEffect(() => {
    const news = results.filter((each) => each.id > announced.current && !isOwn(each) && !muted);
    for (const each of news.reverse()) announce(t("chat.said", { ...each, player: speaker(each) }));
    announced.current = Math.max(announced.current, newest);
  });

  const up_to = unread > 0 && isInView && newest;
  useEffect(() => {
    if (!up_to) return;
    request("POST /games/{game_id}/messages/read", { game_id, up_to }, { login }).then(
      () => invalidate("chat_changed", { game: game_id }),
      () => {}, // they stay unread
    );
  }, [game_id, up_to, login]);

  function onSent() {
    newFrom.current = null;
    list?.scrollTo(0, 0);
  }
  const toggleMute = () =>
    change(`${muted ? "DELETE" : "PUT"} /games/{game_id}/mute`, { game_id }, { login });
  const badge = unread > 0 && <Badge tone="new">{t("chat.unread", { count: unread })}</Badge>;
  const isNew = (each: Api["Message"]) => !isOwn(each) && each.id >= (newFrom.current ?? Infinity);
  return (
    <Fold name="chat" title={t("chat.title")} badge={badge} isFoldable={wasDealt(game)}>
      {game.you && (
        <Button kind="small chat-mute" onPress={toggleMute}>
          {muted ? t("chat.unmute") : t("chat.mute")}
        </Button>
      )}
      <div
        ref={setList}
        class="chat-scroll"
        tabIndex={0}
        role="group"
        aria-label={t("chat.messages")}
      >
        {muted || !results.length ? (
          <Hint>{muted ? t("chat.is_muted") : t("chat.empty")}</Hint>
        ) : (
          <div>
            {showMore && (
              <Button kind="small" onPress={showMore}>
                {t("chat.earlier")}
              </Button>
            )}
            <ol>
              {results.toReversed().map((each) => (
                <li
                  key={each.id}
                  class={classes("said", isOwn(each) && "own", isNew(each) && "unread")}
                  title={dateAndTime(each.at)}
                >
                  <p>
                    <bdi class="speaker">{speaker(each)}</bdi> <bdi>{each.text}</bdi>
                  </p>
                  {game.you && !isOwn(each) && (
                    <ReportButton subject={{ player: each.player, message: each.id }} />
                  )}
                </li>
              ))}
            </ol>
          </div>
        )}
      </div>
      {game.you && <Composer game={game} page={page} onSent={onSent} />}
      {page.supervised && <Hint>{t("chat.supervised")}</Hint>}
    </Fold>
  );
}

function useIsInView(element: HTMLElement | null): boolean {
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((all) =>
      setInView(all[all.length - 1].isIntersecting),
    );
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return isInView;
}
