import { Face } from "../faces/Face";
import { PairFaces } from "../faces/PairFaces";
import { type Measure, MeasureKind, ReportReason } from "../gen/kozel/v1/moderation_pb";
import { formatTime } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { PairLink, PlayerLink } from "../players/Links";
import { formatHours } from "../sanctions/describe";
import { Paged } from "../ui/Paged";
import { VoidingOpponents, VoidingStatus } from "./VoidingStatus";
import "./Log.css";

/** The log of moderators' actions, newest first. */
export function Log() {
  const { moderation: text, ratings } = pageWords();
  return (
    <Paged
      fetch={(pageToken) => moderation.listMeasures({ pageToken })}
      more={ratings.more}
      topics={["voidings"]}
      refreshesAll
    >
      {({ measures }, first) =>
        first && measures.length === 0 ? (
          <p class="hint">{text.emptyLog}</p>
        ) : (
          <ul class="rows">
            {measures.map((measure, index) => (
              <Entry
                key={measure.voiding ? `${measure.kind}/${measure.voiding.id}` : index}
                measure={measure}
              />
            ))}
          </ul>
        )
      }
    </Paged>
  );
}

function Entry({ measure }: { measure: Measure }) {
  const { moderation: text } = pageWords();
  const { kind, moderator, player, pair, hours, oldName, newName, note, reason, longerStayed, at } = measure;
  const names: Record<string, string> = text.done;
  const reasons: Record<string, string> = words().talk.reasons;
  const { voiding } = measure;
  const partner = measure.partner ?? voiding?.partner;
  const timed = kind === MeasureKind.MUTE || kind === MeasureKind.BAN;
  return (
    <li class="row logged-measure">
      <div class="row-picture">{pair ? <PairFaces pair={pair} /> : player && <Face player={player} />}</div>
      <span>
        <span>
          <b>{names[MeasureKind[kind]]}</b>
          {timed && ` (${hours ? formatHours(hours) : text.lifted})`}:{" "}
          {pair ? <PairLink pair={pair} /> : player && <PlayerLink player={player} />}
          {partner && (
            <>
              {words().table.and}
              <PlayerLink player={partner} />
            </>
          )}
        </span>
        {voiding && <VoidingOpponents voiding={voiding} />}
        {(oldName || newName) && <span>{newName ? `${oldName} → ${newName}` : <s>{oldName}</s>}</span>}
        {longerStayed && <span>{text.longerStayed}</span>}
        {reason > 0 && <span>{reasons[ReportReason[reason]]}</span>}
        {note && <q>{note}</q>}
        <small>
          {formatTime(at)} · {moderator ? <PlayerLink player={moderator} /> : text.operator}
        </small>
        {voiding && kind === MeasureKind.VOID && (
          <div class="note stack tight logged-voiding">
            <VoidingStatus voiding={voiding} />
          </div>
        )}
      </span>
    </li>
  );
}
