// The offline page. It imports nothing of the client, of which no copy is kept.

const RETRY_MS = 5000;

const versions = [...document.querySelectorAll("main")];
const page = versions.find(({ lang }) => lang === localStorage.getItem("language")) ?? versions[0];
const tokenId = JSON.parse(localStorage.getItem("session"))?.tokenId;

for (const each of versions) each.hidden = each !== page;
document.documentElement.lang = page.lang;
document.title = page.querySelector("h1").textContent;
page.querySelector("button").addEventListener("click", retry);
addEventListener("online", reloadIfBack);
setInterval(reloadIfBack, RETRY_MS);
if (tokenId) showWhatWaits();

async function reloadIfBack() {
  const response = !document.hidden && (await fetch("/healthz").catch(() => null));
  if (response?.ok) retry();
}

function retry() {
  // It stands in for the page that failed. At its own address, a reload would show it again.
  if (location.pathname === "/offline") location.replace("/");
  else location.reload();
}

async function showWhatWaits() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith("unsent-move:"));
  const moves = names.map((name) => JSON.parse(localStorage.getItem(name)));
  page.querySelector(".unsent").hidden = !moves.some((move) => move.tokenId === tokenId);

  const record = await self.turnStore.transact((unchanged) => unchanged);
  const turns = record?.tokenId === tokenId ? self.turnStore.waiting(record) : [];
  page.querySelector(".turns").hidden = !turns.length;
  page.querySelector("ul").append(...turns.map(turnRow));
}

function turnRow({ label, deadline }) {
  const row = page.querySelector("template").content.cloneNode(true);
  const style = { dateStyle: "medium", timeStyle: "short" };
  row.querySelector("strong").textContent = label;
  row.querySelector("time").textContent = new Date(deadline).toLocaleString(page.lang, style);
  row.querySelector("p").hidden = !deadline;
  return row;
}
