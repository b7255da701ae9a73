import { turtlePicture } from "../art/turtle.js";
import { colourName } from "../game/words.js";
import { t } from "../i18n.js";
import { radios } from "./forms.js";

const options = (turtles) =>
  turtles.map((turtle) => [turtle, [turtlePicture(turtle), colourName(turtle)]]);

export const turtleToMove = (turtles, chosen) =>
  radios("turtle", t("hand.which"), options(turtles), chosen);

export const turtleToOwn = (turtles) =>
  radios("turtle", t("new.turtle"), [["", t("new.by_lot")], ...options(turtles)], "");
