import { useEffect, useState } from "preact/hooks";
import { recall, remember, tableKey } from "../device/storage";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { tellEnd, tellMove } from "../match/describe";
import { currentRound } from "../match/view";
import { words } from "../messages/language";
import { Icon } from "../ui/Icon";
import type { LiveTable } from "./liveTable";
import { type Bookmark, bookmarkOf, type Happenings, missedSince } from "./missed";

const MOVES_TOLD = 4;

/** What happened while the page was out of sight, cut off or closed. It goes with the reader's next move. */
export function CatchingUp({ live, view }: { live: LiveTable; view: TableView }) {
  const { table, site } = words();
  const [missed, setMissed] = useState<Happenings>();

  useEffect(() => {
    const key = tableKey("seen", live.tableId);
    const look = () => {
      const now = live.view.peek();
      if (document.hidden || !now) return;
      const seen = recall<Bookmark>(key);
      const news = seen && missedSince(seen, now);
      remember(key, bookmarkOf(now));
      if (news || currentRound(now)?.showdown) setMissed(news);
    };
    const stop = live.view.subscribe(look);
    document.addEventListener("visibilitychange", look);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", look);
    };
  }, [live]);
  const moving = live.awaits("play");
  useEffect(() => void (moving && setMissed(undefined)), [moving]);

  if (!missed) return null;
  const { ended, moves } = missed;
  const lines = [
    ...ended.slice(-1).map((round) => `${table.round(round.number)}: ${tellEnd(view, round)}`),
    ...(moves.length > MOVES_TOLD ? ["…"] : []),
    ...moves.slice(-MOVES_TOLD).map((move) => tellMove(view, move)),
  ];
  return (
    <div class="missed">
      <p>
        <b>{table.whileAway}</b> {lines.join(" · ")}
      </p>
      <button type="button" class="plain" aria-label={site.close} onClick={() => setMissed(undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
