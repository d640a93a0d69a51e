// A crowd on the first page presses "play", and each confirms as soon as they are asked.
import { setTimeout as sleep } from "node:timers/promises";
import { eachLimit } from "./each-limit.mjs";
import { HomePage } from "./home-page.mjs";
import { Refusal } from "./kozel-api.mjs";
import { isOldClient, takeOrders } from "./orders.mjs";
import { Person } from "./person.mjs";
import { TablePage } from "./table-page.mjs";
import { trafficOrders } from "./traffic.mjs";
import { decode } from "./wire.mjs";

const PRESS_AGAIN_MS = 1000;
const people = [];

/** Presses a button again for as long as it shows a temporary error. */
async function keepPressing(press) {
  for (;;) {
    try {
      return await press();
    } catch (refusal) {
      if (!(refusal instanceof Refusal) || !refusal.isTransient) throw refusal;
      await sleep(PRESS_AGAIN_MS);
    }
  }
}

/** Resolves with "seated" at the match's first view, or with "dropped" if the place is lost. */
function search(person, requestId) {
  return new Promise((resolve, reject) => {
    let [hasPlace, confirmed, isDone] = [false, "", false];
    const onPlace = (place) => {
      const check = decode(decode(place)[7]);
      person.setQueued(true, !!check[1]);
      if (!check[1] || `${check[1]}` === confirmed) return;
      confirmed = `${check[1]}`;
      keepPressing(() => person.tap("QueueService/ConfirmMatch", { 1: confirmed }))
        .then(
          (answer) =>
            isDone || (decode(decode(answer)[1])[7] ? onPlace(decode(answer)[1]) : person.inbox.refresh()),
        )
        .catch(reject);
    };
    const goToTable = () => {
      if (isDone || !person.ownTables.has(confirmed)) return;
      isDone = true;
      person.setQueued(false);
      person.goTo(TablePage, confirmed).once("seat", (seat) => seat.once("view", () => resolve("seated")));
    };
    person.on("table", goToTable);
    person.on("inbox", (inbox) => {
      goToTable();
      if (isDone) return;
      const place = decode(inbox)[1];
      if (place) {
        hasPlace = true;
        onPlace(place);
      } else if (hasPlace) resolve("dropped");
    });
    keepPressing(() => person.tap("QueueService/JoinQueue", { 4: requestId, 5: +!isOldClient }))
      .then((answer) => !isDone && decode(answer)[1] && onPlace(decode(answer)[1]))
      .catch(reject);
  });
}

await takeOrders({
  ...trafficOrders,

  async arrive({ count }) {
    await eachLimit(Array.from({ length: count }), 16, async () => {
      const person = await (await Person.guest()).arrive();
      person.goTo(HomePage);
      people.push(person);
    });
  },

  /** Returns when each was seated, in seconds from the first press, and how many lost their place. */
  async rush({ seconds, patience }) {
    const [began, seated] = [performance.now(), []];
    let dropped = 0;
    const searches = people.map(async (person, number) => {
      await sleep((1000 * seconds * number) / people.length);
      if ((await search(person, `rush-${number}`)) === "dropped") dropped++;
      else seated.push((performance.now() - began) / 1000);
    });
    await Promise.race([Promise.all(searches), sleep(1000 * patience)]);
    return { seated, dropped };
  },
});
