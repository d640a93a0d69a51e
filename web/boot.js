// Goes into the page itself, so that it runs before anything else has come. The build fills in WORDS.

const kept = (key) => {
  try {
    return JSON.parse(localStorage.getItem(`kozel:${key}`)).value;
  } catch {}
};

// The language's script would otherwise be asked for only when the main one has run, a round trip or two later.
const tags = [kept("language") ?? "", ...navigator.languages, "ru"];
const link = document.createElement("link");
link.rel = "modulepreload";
link.href = tags.map((tag) => WORDS[tag.toLowerCase().split("-")[0]]).find(Boolean);
document.head.append(link);

// So would the first calls, which net/connect.ts takes over. A table's id is field 1 of its request.
window.earlyCalls = new Map();
const [, tableId] = location.pathname.match(/^\/t\/(\w{1,64})$/) ?? [];
const calls = { "AccountService/GetMe": [], "LobbyService/GetSite": [] };
if (tableId && !kept(`table:ticket:${tableId}`)) {
  calls["LobbyService/GetTable"] = [10, tableId.length, ...new TextEncoder().encode(tableId)];
}
for (const [method, bytes] of Object.entries(calls)) {
  const url = `/api/kozel.v1.${method}`;
  const headers = { "Content-Type": "application/proto", "Connect-Protocol-Version": "1" };
  const answer = fetch(url, { method: "POST", headers, body: new Uint8Array(bytes) }).catch(() => undefined);
  earlyCalls.set(`${url} ${bytes}`, answer);
}

// While a release rolls out, the page may come from one replica and its script be missing from the next.
addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.('script[src^="/assets/"]')) return;
    const again = () =>
      fetch("/", { method: "HEAD", cache: "no-store" })
        .then((answer) => (answer.ok ? location.reload() : Promise.reject()))
        .catch(() => setTimeout(again, 3000));
    setTimeout(again, 2000);
  },
  true,
);
