import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { Face } from "../faces/Face";
import { lowerFirst } from "../game/tile";
import { type Report, type ReportedPlay, ReportReason } from "../gen/kozel/v1/moderation_pb";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { useResource } from "../net/resource";
import { PlayerLink } from "../players/Links";
import { signedName } from "../players/names";
import { SanctionControls } from "../sanctions/SanctionControls";
import { Remarks } from "../talk/Remarks";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { moveLink, useReturnPoint } from "./links";
import { ReportEvidence } from "./ReportEvidence";
import "./ModerationPage.css";
import "./Summary.css";

/** No hint is sent of a new report. */
const NEW_REPORTS_MS = 30_000;

/**
 * A report stays while its form is open. If somebody else has closed it, the form must be there to say so.
 */
function useReports() {
  const { value, fault } = useResource(() => moderation.listReports({}), [], {
    topics: ["reports"],
    pollMs: NEW_REPORTS_MS,
  });
  const [held, hold] = useState<Report>();
  const madeAt = ({ at }: Report) => (at ? timestampMs(at) : 0);
  let reports = value?.reports;
  if (held && reports?.every(({ id }) => id !== held.id)) {
    reports = [...reports, held].sort((one, other) => madeAt(one) - madeAt(other));
  }
  return { reports, fault, hold };
}

export function Reports() {
  const { moderation: text } = pageWords();
  const { reports, fault, hold } = useReports();
  if (!reports) return <Loading fault={fault} />;
  if (reports.length === 0) return <p class="hint">{text.noReports}</p>;
  return reports.map((report) => <OpenReport key={report.id} report={report} hold={hold} />);
}

/** The reports of cheating by two partners, so that they can be closed beside the evidence. */
export function ReportsOfPartners({ ids }: { ids: readonly string[] }) {
  const { reports = [], hold } = useReports();
  const theirs = reports.filter(
    ({ reason, player, play }) =>
      reason === ReportReason.CHEATING &&
      [player, ...(play ? [play.partner] : [])].every((one) => one && ids.includes(one.id)),
  );
  if (theirs.length === 0) return null;
  return (
    <section class="stack">
      <h2>{pageWords().fairPlay.report.open}</h2>
      {theirs.map((report) => (
        <OpenReport key={report.id} report={report} hold={hold} besideEvidence />
      ))}
    </section>
  );
}

interface Props {
  report: Report;
  besideEvidence?: boolean;
  hold(report?: Report): void;
}

function OpenReport({ report, besideEvidence, hold }: Props) {
  const { moderation: text, fairPlay } = pageWords();
  const { player, deletedPlayer, status, reporter, reason, tableId, remarks, play, at } = report;
  const reasons: Record<string, string> = words().talk.reasons;
  return (
    <article class="card stack report" {...useReturnPoint(`report-${report.id}`)}>
      <header>
        <Face player={deletedPlayer ?? player} />
        <div>
          <h2>{deletedPlayer ? signedName(deletedPlayer) : <PlayerLink player={player} />}</h2>
          <p class="report-reason">{reasons[ReportReason[reason]]}</p>
          <small>
            {text.reportedBy}: <PlayerLink player={reporter} />
            {play && !play.reporterPlayed && ` (${fairPlay.report.onlooker})`} · {formatTime(at)}
          </small>
        </div>
      </header>
      {deletedPlayer && <p class="note">{text.deletedSince}</p>}
      {report.text && <q>{report.text}</q>}
      {tableId && (remarks.length > 0 || !play?.fromReplay) && <Remarks remarks={remarks} />}
      {play?.fromReplay ? (
        <ReportedMove matchId={tableId} play={play} />
      ) : (
        tableId && (
          <a class="link" href={`/t/${tableId}`}>
            {text.toMatch}
          </a>
        )
      )}
      {reason === ReportReason.CHEATING && !besideEvidence && <ReportEvidence report={report} />}
      <SanctionControls
        whom={{ case: "playerId", value: player?.id ?? "" }}
        name={signedName(deletedPlayer ?? player)}
        status={status}
        report={report}
        onFormOpen={(open) => hold(open ? report : undefined)}
        only={besideEvidence ? ["DISMISS"] : undefined}
      />
    </article>
  );
}

function ReportedMove({ matchId, play }: { matchId: string; play: ReportedPlay }) {
  const { report: text } = pageWords().fairPlay;
  const { seat, round, move, action } = play;
  const tiles = action?.placements.map(({ tile }) => lowerFirst(tile)).join(", ");
  return (
    <a class="row inset-row" href={moveLink(matchId, seat, round, move)}>
      <span class="partnership">
        <b>{round ? [text.move(round, move), tiles].filter(Boolean).join(": ") : text.wholeMatch}</b>
        <small>{text.openMove}</small>
      </span>
      <Icon name="forward" />
    </a>
  );
}
