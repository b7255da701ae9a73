import { api } from "../api.js";
import { isOver, wasDealt } from "../game/facts.js";
import { describeOutcome } from "../game/words.js";
import { t } from "../i18n.js";
import { table } from "../table/table.js";
import { WaitingRoom } from "../table/waiting-room.js";
import { linkButton } from "../ui/controls.js";
import { messagePage } from "./trouble.js";

export async function gamePage({ id, query, signal }) {
  const invite = query.get("invite");
  const refetch = () =>
    api.get(`/games/${id}${invite ? `?${new URLSearchParams({ invite })}` : ""}`);
  const game = await refetch();
  if (wasDealt(game)) return table(game, signal);
  if (isOver(game)) {
    return messagePage(
      t("waiting.closed"),
      describeOutcome(game),
      linkButton(t("nav.lobby"), "/lobby"),
    );
  }
  return new WaitingRoom(game, { invite, refetch, signal }).element;
}
