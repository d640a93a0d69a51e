import { useState } from "preact/hooks";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { nameOf } from "../match/names";
import { pageWords } from "../messages/language";
import { PlayOn } from "../playon/PlayOn";
import { ShareLink } from "../share/ShareLink";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { linkTo, type Place } from "./place";
import { takesReports } from "./reportable";
import "./PositionTools.css";

const ReportMatch = lazy(async () => (await import("./ReportMatch")).ReportMatch);

interface Props {
  view: TableView;
  place: Place & { seat: number };
  /** With it, the other seats are offered to look from. */
  onSeat?(seat: number): void;
}

/** What can be done with a position: look from another seat, play on from it, send its link, report it. */
export function PositionTools({ view, place, onSeat }: Props) {
  const { history: text, reportMatch } = pageWords();
  const [sharing, setSharing] = useState(false);
  const [reporting, setReporting] = useState(false);
  return (
    <div class="position-tools">
      {onSeat && (
        <label class="from-seat">
          <span>{text.fromSeat}</span>
          <select value={place.seat} onChange={(event) => onSeat(event.currentTarget.selectedIndex)}>
            {[...view.seats.keys()].map((seat) => (
              <option key={seat} value={seat}>
                {nameOf(view, seat)}
              </option>
            ))}
          </select>
        </label>
      )}
      <PlayOn view={view} round={place.round + 1} moves={place.move} seat={place.seat} />
      {view.tableId && (
        <button type="button" class="button" onClick={() => setSharing(true)}>
          <Icon name="share" /> {text.positionLink}
        </button>
      )}
      {takesReports(view) && (
        <button type="button" class="link" onClick={() => setReporting(true)}>
          {reportMatch.open}
        </button>
      )}
      {reporting && <ReportMatch view={view} place={place} onClose={() => setReporting(false)} />}
      {sharing && (
        <Dialog title={text.positionLink} onClose={() => setSharing(false)}>
          <ShareLink
            label={text.positionLink}
            url={location.origin + linkTo(view, place)}
            text={text.positionPitch}
          />
        </Dialog>
      )}
    </div>
  );
}
