import { useState } from "preact/hooks";
import { type PreviewVoidingResponse, ReportReason } from "../gen/kozel/v1/moderation_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { pageWords } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { invalidate } from "../net/topics";
import { playerName } from "../players/names";
import { Reason } from "../sanctions/SanctionControls";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { OneOf } from "../ui/OneOf";
import { TickBox } from "../ui/TickBox";
import { periodOf } from "./period";
import { formatDays } from "./VoidingStatus";

interface Props {
  playerId: string;
  partnerId?: string;
  winners?: readonly Player[];
  onDone(): void;
}

const ALL_TIME = { firstDay: "", lastDay: "" };

/** Chooses matches, shows how many they are, and voids just those. */
export function VoidForm({ playerId, partnerId, winners = [], onDone }: Props) {
  const { voiding: text, moderation: shared } = pageWords();
  const [opponentIds, setOpponentIds] = useState(winners.map(({ id }) => id));
  const [days, setDays] = useState<typeof ALL_TIME>();
  const { firstDay, lastDay } = days ?? ALL_TIME;
  const choice = { playerId, partnerId, opponentIds, ...periodOf(firstDay, lastDay) };
  let mistake = lastDay && firstDay > lastDay ? text.daysReversed : "";
  if (!partnerId && opponentIds.length === 0) mistake = text.chooseOpponent;

  const asked = [firstDay, lastDay, ...opponentIds].join();
  const { value, fault, refresh } = useResource(
    async () => ({ asked, preview: mistake ? undefined : await moderation.previewVoiding({ choice }) }),
    [asked],
  );
  // The count of an earlier choice must not be confirmed.
  const preview = value?.asked === asked ? value.preview : undefined;
  const isAllowed = !!preview && preview.matches > preview.alreadyVoided && !preview.ownCase;

  const confirm = async (typed: Typed) => {
    try {
      const told = { reason: Number(typed("reason")), note: typed("note") };
      await withRequestId(moderation.voidMatches, { choice, upTo: preview?.upTo, ...told });
      onDone();
    } catch (thrown) {
      refresh();
      throw thrown;
    } finally {
      invalidate("voidings");
    }
  };
  const day = (name: keyof typeof ALL_TIME) => (
    <label class="field">
      <b>{text[name]}</b>
      <input
        type="date"
        name={name}
        max="9998-12-31"
        value={days?.[name]}
        onInput={(event) => setDays({ firstDay, lastDay, [name]: event.currentTarget.value })}
      />
    </label>
  );
  const tick = (id: string, on: boolean) =>
    setOpponentIds(on ? [...opponentIds, id] : opponentIds.filter((other) => other !== id));
  return (
    <Form
      action={isAllowed ? text.confirm(preview.matches) : text.title}
      danger
      disabled={!isAllowed}
      onSubmit={confirm}
    >
      {winners.length > 0 && (
        <fieldset>
          <legend>{text.against}</legend>
          {winners.map((winner) => (
            <TickBox
              key={winner.id}
              checked={opponentIds.includes(winner.id)}
              onChange={(on) => tick(winner.id, on)}
            >
              {playerName(winner)}
            </TickBox>
          ))}
        </fieldset>
      )}
      <OneOf
        label={text.period}
        options={[
          [false, text.allTime],
          [true, text.dates],
        ]}
        chosen={!!days}
        onChoose={(byDates) => setDays(byDates ? { firstDay, lastDay } : undefined)}
      />
      {days && day("firstDay")}
      {days && day("lastDay")}
      <div aria-live="polite">
        {mistake && <p class="note">{mistake}</p>}
        {!mistake &&
          (preview ? <Preview preview={preview} /> : <Loading fault={fault} text={text.counting} />)}
      </div>
      <Reason given={ReportReason.CHEATING} label={text.reason} only={["CHEATING", "SPOILING"]} />
      <Field name="note" label={shared.note} hint={shared.noteHint} maxLength={500} />
    </Form>
  );
}

function Preview({ preview }: { preview: PreviewVoidingResponse }) {
  const { voiding: text } = pageWords();
  const { matches, alreadyVoided, otherPlayers, ownCase } = preview;
  if (matches === 0) return <p class="note">{text.none}</p>;
  const isNew = matches > alreadyVoided;
  return (
    <div class="note stack tight">
      <b>{text.found(matches)}</b>
      <span>{formatDays(preview)}</span>
      {alreadyVoided > 0 && <span>{isNew ? text.already(alreadyVoided) : text.allVoided}</span>}
      {isNew && <span>{ownCase ? text.ownCase : text.effect(otherPlayers)}</span>}
    </div>
  );
}
