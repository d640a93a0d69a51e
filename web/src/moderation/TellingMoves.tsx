import { lowerFirst } from "../game/tile";
import type { Partnership, TellingPosition } from "../gen/kozel/v1/fair_play_pb";
import { formatDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { formatNumber } from "../messages/numbers";
import { playerName } from "../players/names";
import { describeValue } from "../rules/describe";
import { Icon } from "../ui/Icon";
import { isReturnedTo, moveLink, useReturnPoint } from "./links";
import { playersOf } from "./Summary";
import "./Summary.css";
import "../ui/Fold.css";

const SHOWN_AT_ONCE = 3;

const idOf = ({ matchId, round, move }: TellingPosition) => `move-${matchId}-${round}-${move}`;

interface Props {
  partnership: Partnership;
  positions: readonly TellingPosition[];
}

/** Any pair's best moves look damning, so unless the pair is flagged they are all folded away. */
export function TellingMoves({ partnership, positions }: Props) {
  const { positions: text } = pageWords().fairPlay;
  if (positions.length === 0) return null;
  const shown = positions.slice(0, partnership.flagged ? SHOWN_AT_ONCE : 0);
  const folded = positions.slice(shown.length);
  const list = (some: readonly TellingPosition[]) => (
    <ul class="rows">
      {some.map((position) => (
        <TellingMove key={idOf(position)} partnership={partnership} position={position} />
      ))}
    </ul>
  );
  return (
    <section class="stack">
      <h2>{text.title}</h2>
      <p class="hint">{text.caution}</p>
      {shown.length > 0 && list(shown)}
      {folded.length > 0 && (
        <details class="fold" open={folded.map(idOf).some(isReturnedTo) || undefined}>
          <summary>{shown.length > 0 ? text.more(folded.length) : text.anyway}</summary>
          {list(folded)}
        </details>
      )}
    </section>
  );
}

function TellingMove({ partnership, position }: { partnership: Partnership; position: TellingPosition }) {
  const { positions: text } = pageWords().fairPlay;
  const { matchId, round, move, seat, playerId, tile, partnerFits, othersFit, at, variant } = position;
  const name = playerName(playersOf(partnership).find(({ id }) => id === playerId));
  const others = formatNumber(othersFit, { maximumFractionDigits: 1 });
  const isLead = move === 0;
  const where = [formatDate(at), describeValue("variant", variant, words().settings), text.round(round)];
  return (
    <li {...useReturnPoint(idOf(position))}>
      <a class="row" href={moveLink(matchId, seat, round, move + 1)}>
        <span class="partnership">
          <b>{(isLead ? text.lead : text.reply)(name, lowerFirst(tile))}</b>
          <span>{(isLead ? text.whyLead : text.whyReply)(partnerFits, others)}</span>
          <small>{[...where, ...(position.voided ? [text.voided] : [])].join(" · ")}</small>
        </span>
        <Icon name="forward" />
      </a>
    </li>
  );
}
