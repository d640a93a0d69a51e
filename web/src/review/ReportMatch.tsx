import { useState } from "preact/hooks";
import { ReportReason } from "../gen/kozel/v1/moderation_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { describeMove } from "../match/describe";
import { nameOf } from "../match/names";
import { pageWords, words } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { retryBriefly } from "../net/retry";
import { myId } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";
import { OneOf } from "../ui/OneOf";
import type { Place } from "./place";
import { movesOnShow, obstacleTo, reportableSeats } from "./reportable";
import "./ReportMatch.css";

interface Props {
  view: TableView;
  place: Place;
  onClose(): void;
}

/** The dialog that reports the move on show, or a player's whole match. */
export function ReportMatch({ view, place, onClose }: Props) {
  const { site, talk } = words();
  const { reportMatch: text } = pageWords();

  const [sent, setSent] = useState(false);
  return (
    <Dialog title={text.title} onClose={onClose}>
      {sent ? (
        <p class="note good" role="status">
          {talk.reported}
        </p>
      ) : reportableSeats(view).length === 0 ? (
        <p>{text.nobody}</p>
      ) : myId.value ? (
        <ReportForm view={view} place={place} onSent={() => setSent(true)} />
      ) : (
        <>
          <p>{text.signIn}</p>
          <a class="button primary" href="/sign-in">
            {site.signIn}
          </a>
        </>
      )}
    </Dialog>
  );
}

function ReportForm({ view, place, onSent }: { view: TableView; place: Place; onSent(): void }) {
  const { talk } = words();
  const { reportMatch: text } = pageWords();
  const [reason, setReason] = useState(ReportReason.CHEATING);
  const round = place.round + 1;
  const moves = movesOnShow(view, place).flatMap((number) => {
    const move = view.rounds[place.round]?.moves[number - 1];
    return move ? [{ number, move, obstacle: obstacleTo(view, move) }] : [];
  });
  const offered = moves.filter(({ obstacle }) => !obstacle);
  const send = async (typed: (name: string) => string) => {
    const [seat, move] = typed("what").split(" ").map(Number);
    const request = { matchId: view.tableId, seat, round: move && round, move, reason, text: typed("text") };
    await retryBriefly(() => moderation.reportMatch(request));
    onSent();
  };
  const choice = (value: string, name: string, detail: string, chosen = false) => (
    <label key={value} class="tick-box report-choice">
      <input type="radio" name="what" value={value} defaultChecked={chosen} required />
      <span>
        {name} <small>{detail}</small>
      </span>
    </label>
  );
  return (
    <Form action={talk.sendReport} onSubmit={send}>
      <fieldset>
        <legend>{text.what}</legend>
        {moves.map(({ number, move, obstacle }) =>
          obstacle ? (
            <p key={number} class="hint report-choice">
              {text.move(round, number)}. {text.notReportable[obstacle]}
            </p>
          ) : (
            choice(
              `${move.seat} ${number}`,
              describeMove(view, move),
              text.move(round, number),
              offered.length === 1,
            )
          ),
        )}
        {reportableSeats(view).map((seat) => choice(`${seat} 0`, nameOf(view, seat), text.wholeMatch))}
        {view.rules?.pairs && reason === ReportReason.CHEATING && (
          <p class="report-choice">
            <small>{text.oneOfPair}</small>
          </p>
        )}
      </fieldset>
      <OneOf
        label={talk.whatHappened}
        options={[
          [ReportReason.CHEATING, talk.reasons.CHEATING],
          [ReportReason.SPOILING, talk.reasons.SPOILING],
        ]}
        chosen={reason}
        onChoose={setReason}
      />
      <Field name="text" label={talk.details} hint={text.privacy} maxLength={500} />
    </Form>
  );
}
