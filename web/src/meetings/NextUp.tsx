import { clockTime, instantOf } from "../device/localTime";
import { isInPlay } from "../game/seating";
import { type Table, TableState } from "../gen/kozel/v1/lobby_pb";
import type { Evening } from "../gen/kozel/v1/plan_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { describeGame } from "../rules/describe";
import { SmallTable } from "../seats/SmallTable";
import { Fold } from "../ui/Fold";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { lazy } from "../ui/lazy";
import { useTicks } from "../ui/ticks";
import { currentEvening } from "./evening";
import { PlanRow } from "./PlanRow";
import { byUrgency } from "./urgency";
import { capitalised, describeTime } from "./when";

const ClubEveningRow = lazy(async () => (await import("./ClubEveningRow")).ClubEveningRow, {
  withPageWords: false,
});

/** More would push the button to play out of sight. */
const ROWS_SHOWN = 2;

/** What is next for the player: their tables, their booked tables and tournaments, and the evening. */
export function NextUp() {
  const { plans: text, settings } = words();
  // It is drawn again each minute, so that "tomorrow" becomes "today" at midnight.
  useTicks(60_000);
  const { tables, plans, arrangedGames, clubEvenings, queue } = inbox.value;
  const evening = currentEvening.value?.isOn && queue ? undefined : currentEvening.value;
  const ahead = byUrgency([...arrangedGames, ...plans], clubEvenings, Date.now());
  const planRows = ahead.map((plan) =>
    "clubId" in plan ? (
      <ClubEveningRow key={plan.clubId} evening={plan} />
    ) : (
      <PlanRow key={plan.bookingId + plan.arrangementId + plan.tournamentId} plan={plan} />
    ),
  );
  const isAwaited = ahead.some(
    (plan) => "yourTurn" in plan && (plan.yourTurn || instantOf(plan.deadline) < Date.now()),
  );
  const eveningRows = evening ? [<EveningRow key="evening" evening={evening} />] : [];
  const rows = [
    ...tables.map((table) => (
      <LinkRow
        key={table.id}
        class={isInPlay(table) && !table.practice ? "row urgent" : "row"}
        href={`/t/${table.id}`}
        picture={<SmallTable table={table} />}
      >
        <b>{describeGame(table.rules, settings)}</b>
        <small class="call">{describeState(table)}</small>
      </LinkRow>
    )),
    ...(evening?.isOn && !isAwaited ? [...eveningRows, ...planRows] : [...planRows, ...eveningRows]),
  ];
  if (rows.length === 0) return null;
  // The fold takes a row's place.
  const shown = Math.max(rows.length > ROWS_SHOWN ? ROWS_SHOWN - 1 : ROWS_SHOWN, tables.length);
  return (
    <section class="stack tight" aria-label={text.next}>
      <ul class="rows">{rows.slice(0, shown)}</ul>
      {rows.length > shown && (
        <Fold title={text.later}>
          <ul class="rows">{rows.slice(shown)}</ul>
        </Fold>
      )}
    </section>
  );
}

function EveningRow({ evening: { isOn, startsAt, endsAt, coming } }: { evening: Evening }) {
  const { plans, site } = words();
  const tags = isOn
    ? [plans.onUntil(clockTime(instantOf(endsAt))), site.play]
    : [
        capitalised(describeTime(instantOf(startsAt))),
        coming > 0 && plans.coming(coming),
        inbox.value.comingToEvening && plans.youWillCome,
      ];
  return (
    <LinkRow class="row" href={isOn ? "/evening/play" : "/evening"} picture={<Icon name="people" />}>
      <b>{plans.evening}</b>
      <small class="call">{tags.filter(Boolean).join(" · ")}</small>
    </LinkRow>
  );
}

function describeState({ state, places, yourSeat }: Table): string {
  const { site, matchmaking } = words();
  if (state === TableState.GATHERING) {
    return site.gathering(places.filter(({ player }) => player).length, places.length);
  }
  if (state === TableState.STARTING) return site.starting;
  return places[yourSeat ?? -1]?.givenUp ? matchmaking.givenUp : site.inPlay;
}
