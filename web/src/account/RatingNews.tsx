import type { RatingNotice, RatingShift } from "../gen/kozel/v1/voiding_pb";
import { pageWords, words } from "../messages/language";
import { pairName } from "../players/names";

/**
 * Tells a player that some of their matches were voided, or count again, and what that did to their ratings.
 */
export function RatingNews({ notice, voided }: { notice: RatingNotice; voided: boolean }) {
  const { notice: text } = pageWords().voiding;
  const { matches, shifts, againstYou } = notice;
  const isRefund = voided && !againstYou;
  return (
    <>
      <p>
        {(voided ? text.voided : text.restored)(matches)} {text.recomputed} {isRefund && text.notAgainstYou}
      </p>
      {shifts.map((shift) => (
        <Shift key={`${shift.variant}/${shift.pair?.id}`} shift={shift} isRefund={isRefund} />
      ))}
      {isRefund && shifts.some(({ before, after }) => after < before) && <small>{text.winsToo}</small>}
    </>
  );
}

function Shift({
  shift: { variant, pair, before, after },
  isRefund,
}: {
  shift: RatingShift;
  isRefund: boolean;
}) {
  const { matchmaking, settings } = words();
  const { notice: text } = pageWords().voiding;
  const variants: Record<string, string> = settings.variants;
  const gain = after - before;
  const risen = isRefund ? (pair ? text.pairGotBack : text.gotBack) : text.up;
  return (
    <p class="user-text">
      <b class={gain > 0 ? "won" : ""}>{gain > 0 ? risen(gain) : gain < 0 ? text.down(-gain) : text.same}</b>
      <br />
      {pair ? pairName(pair) : matchmaking.yourRating} · {variants[variant]}:{" "}
      {`${before}\u00a0→\u00a0${after}`}
    </p>
  );
}
