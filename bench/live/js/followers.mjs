// A crowd with a tournament's page open, or a club's. Those who are called to a table go there.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { eachLimit } from "./each-limit.mjs";
import { FollowedPage } from "./followed-page.mjs";
import { takeOrders } from "./orders.mjs";
import { Person } from "./person.mjs";
import { TablePage } from "./table-page.mjs";
import { trafficOrders } from "./traffic.mjs";
import { decode, repeated } from "./wire.mjs";

const pages = [];
let [seated, freshened] = [0, new Set()];

function answerCalls(person) {
  const visited = new Set();
  person.on("inbox", (inbox) => {
    const id = repeated(inbox, 4)
      .map((call) => `${decode(call)[4] ?? ""}`)
      .find((table) => table && !visited.has(table));
    if (!id) return;
    visited.add(id);
    person.goTo(TablePage, id).once("seat", (seat) => seat.once("view", () => seated++));
  });
}

async function until(isDone, seconds) {
  const deadline = Date.now() + 1000 * seconds;
  while (!isDone() && Date.now() < deadline) await sleep(10);
}

await takeOrders({
  ...trafficOrders,
  async follow({ tokens, method, id }) {
    await eachLimit(tokens, 16, async (token) => {
      const person = new Person(token);
      answerCalls(person);
      await person.arrive();
      const page = person.goTo(FollowedPage, method, id);
      pages.push(page.on("fresh", () => freshened.add(page)));
      await once(page, "fresh");
    });
  },
  /** Makes one call with an encoded request, and answers with the encoded response. */
  async call({ token, method, request }) {
    [seated, freshened] = [0, new Set()];
    return (await new Person(token).tap(method, decode(Buffer.from(request, "base64")))).toString("base64");
  },
  /** Waits until every page has been fetched or updated since the last call. Answers with how many have not. */
  async awaitFresh({ seconds }) {
    const stale = () => pages.filter((page) => !page.isClosed && !freshened.has(page)).length;
    await until(() => !stale(), seconds);
    return stale();
  },
  /** Waits until so many have seen their match since the last call. Answers with how many have. */
  async awaitSeated({ count, seconds }) {
    await until(() => seated >= count, seconds);
    return seated;
  },
});
