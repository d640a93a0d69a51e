import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { lazy } from "../ui/lazy";
import { Notice } from "../ui/Notice";
import { goTo, path } from "../ui/navigation";

const PlayNow = lazy(async () => (await import("./PlayNow")).PlayNow);

/** Calls the player to a booked or arranged table that keeps a seat for them, or to answer "play now". */
export function BookedTable() {
  const { plans } = words();
  const plan =
    [...inbox.value.plans, ...inbox.value.arrangedGames].find(
      ({ bookingId, arrangementId, isOn }) => (bookingId || arrangementId) && isOn,
    ) ?? inbox.value.arrangedGames.find(({ wantsNow, yourTurn }) => wantsNow && yourTurn);
  const page = plan?.bookingId ? `/b/${plan.bookingId}` : `/a/${plan?.arrangementId}`;
  if (!plan || path.value.includes(plan.bookingId || plan.arrangementId)) return null;
  if (!plan.isOn) return <PlayNow plan={plan} />;
  return (
    <Notice actions={[[plans.sitDown, () => goTo(`${page}/sit`), "primary"]]}>{plans.tableWaits}</Notice>
  );
}
