import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { DealCheck } from "../deal/DealCheck";
import { Face } from "../faces/Face";
import { FacePicker } from "../faces/MyFace";
import { partnerSeat } from "../game/sides";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { words } from "../messages/language";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { Confirm, Dialog } from "../ui/Dialog";

import type { LiveTable } from "./liveTable";

interface Props {
  live: LiveTable;
  view: TableView;
  onExplainDeal(): void;
  onPreferences(): void;
  onClose(): void;
  /** Goes first. */
  children: ComponentChildren;
}

export function Menu({ live, view, onExplainDeal, onPreferences, onClose, children }: Props) {
  const { table, settings, site, preferences } = words();
  const [dialog, setDialog] = useState<"resign" | "leave" | "face">();
  const playing = view.yourSeat !== undefined && !view.outcome && !view.seats[view.yourSeat]?.bot;

  if (dialog === "face") return <FacePicker inMatch onClose={onClose} />;
  if (dialog === "leave") {
    const leave = () => live.send({ case: "leave", value: {} });
    const warning = view.rated ? `${table.leavingLoses} ${table.leaveWarning}` : table.leaveWarning;
    return <Confirm action={table.leave} warning={warning} onConfirm={leave} onClose={onClose} />;
  }
  if (dialog === "resign") {
    const resign = () => live.send({ case: "resign", value: true });
    const partner = view.rules?.pairs ? view.seats[partnerSeat(view.yourSeat ?? 0)] : undefined;
    const warning = partner && !partner.bot ? table.resignTogether : table.resignAlone;
    return <Confirm action={table.resign} warning={warning} onConfirm={resign} onClose={onClose} />;
  }

  const offerPause = () => {
    live.send({ case: "pause", value: true });
    onClose();
  };
  return (
    <Dialog title={describeGame(view.rules, settings)} onClose={onClose}>
      {children}
      <TableRules {...view} />
      <DealCheck verdict={live.verdict.value} onExplain={onExplainDeal} />
      {playing && (
        <>
          <button type="button" class="button" disabled={view.status?.paused} onClick={offerPause}>
            {table.offerPause}
          </button>
          <button type="button" class="button" onClick={() => setDialog("resign")}>
            {table.resign}
          </button>
          <button type="button" class="button" onClick={() => setDialog("leave")}>
            {table.leave}
          </button>
        </>
      )}
      {view.yourSeat !== undefined && (
        <button type="button" class="button" onClick={() => setDialog("face")}>
          <Face player={view.seats[view.yourSeat]?.player} />
          {site.changeFace}
        </button>
      )}
      <div class="buttons">
        {/* In another tab, so that reading the rules does not take the player away from the table. */}
        <a class="button" href={`/rules/${view.rules?.variant}`} target="_blank" rel="noopener">
          {site.rules}
        </a>
        <button type="button" class="button" onClick={onPreferences}>
          {preferences.title}
        </button>
      </div>
    </Dialog>
  );
}
