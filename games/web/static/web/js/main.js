import { loadAccount } from "./account.js";
import { server } from "./api.js";
import { loadLanguage, preferredLanguage, t } from "./i18n.js";
import { showPage } from "./router.js";
import { onSessionChangeElsewhere, session } from "./session.js";
import { hideConnectionLost, report, toast } from "./ui/notices.js";
import { tickCountdowns } from "./ui/time.js";

await loadLanguage(preferredLanguage());
if (session()) await loadAccount().catch(report);

server.addEventListener("answered", hideConnectionLost);
server.addEventListener("loggedout", () => {
  toast(t("error.logged_out"));
  showPage();
});
onSessionChangeElsewhere(showPage);
addEventListener("hashchange", showPage);
setInterval(tickCountdowns, 1000);
showPage();
