import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useId, useState } from "preact/hooks";
import { MeasureKind, type PlayerStatus, type Report, ReportReason } from "../gen/kozel/v1/moderation_pb";
import { pageWords, words } from "../messages/language";
import { moderation } from "../net/moderationApi";
import { invalidate } from "../net/topics";
import type { Subject } from "../players/subject";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";
import { describeSanctionEnd, formatHours } from "./describe";

const CENTURY = 876_000;
const HOURS = [1, 24, 7 * 24, 30 * 24, CENTURY];
const KEEP = "keep";

type Kind = "MUTE" | "BAN" | "RENAME" | "RETITLE" | "REMOVE_ABOUT" | "DISMISS";
export type Titled = { case: "clubId" | "seasonId" | "tournamentId"; value: string };
type Status = Pick<PlayerStatus, "name" | "mutedUntil" | "bannedUntil">;

interface Props {
  whom: Subject | Titled;
  name: string;
  /** A club's. */
  about?: string;
  /** The status as last fetched. An action is refused if another moderator has changed it meanwhile. */
  status: Status | undefined;
  /** The report that any action closes. */
  report?: Report;
  /** Offers these actions alone. */
  only?: Kind[];
  /** Called after each attempt, for a page that follows no topic. */
  onChange?(): void;
  onFormOpen?(open: boolean): void;
}

/** What is in force against a player or a pair, and what a moderator can do. */
export function SanctionControls(props: Props) {
  const { moderation: text } = pageWords();
  const { whom, name, status, report, only } = props;
  const [kind, setKind] = useState<Kind>();
  const close = () => setKind(undefined);
  useEffect(() => {
    if (!kind) return;
    props.onFormOpen?.(true);
    return () => props.onFormOpen?.(false);
  }, [kind]);
  let kinds: Kind[] = whom.case === "pairId" ? ["RENAME"] : ["MUTE", "BAN", "RENAME"];
  if (report) kinds = [...(report.deletedPlayer ? (["BAN"] as const) : kinds), "DISMISS"];
  return (
    <>
      <InForce kind="MUTE" until={status?.mutedUntil} />
      <InForce kind="BAN" until={status?.bannedUntil} />
      <div class="buttons wrapping equal">
        {(only ?? kinds).map((offered) => (
          <button key={offered} type="button" class="button" onClick={() => setKind(offered)}>
            {text.actions[offered]}
          </button>
        ))}
      </div>
      {kind && (
        <Dialog title={`${text.actions[kind]}: ${name}`} onClose={close}>
          <MeasureForm {...props} kind={kind} onTaken={close} />
        </Dialog>
      )}
    </>
  );
}

function InForce({ kind, until }: { kind: "MUTE" | "BAN"; until: Timestamp | undefined }) {
  const { inForce } = pageWords().moderation;
  return until ? (
    <p class={kind === "BAN" ? "note bad" : "note"}>{inForce[kind](describeSanctionEnd(until))}</p>
  ) : null;
}

function MeasureForm(props: Props & { kind: Kind; onTaken(): void }) {
  const { moderation: text, account, clubs } = pageWords();
  const { whom, about = "", status, report, kind, onTaken, onChange } = props;
  const isNaming = kind === "RENAME" || kind === "RETITLE";
  const until = kind === "MUTE" ? status?.mutedUntil : status?.bannedUntil;
  const [atOpening] = useState(until?.seconds);
  const take = async (typed: (name: string) => string) => {
    try {
      await moderation.moderate({
        kind: typed("hours") === KEEP ? MeasureKind.DISMISS : MeasureKind[kind],
        whom,
        hours: Number(typed("hours")) || 0,
        newName: typed("newName").trim(),
        reason: Number(typed("reason")),
        note: typed("note"),
        reportId: report?.id,
        seen: kind === "REMOVE_ABOUT" ? { name: about } : status,
      });
      onTaken();
    } finally {
      // After a refusal too, which may mean that the page is out of date.
      invalidate("reports", "people");
      onChange?.();
    }
  };
  let chosen: string | undefined = until ? (report ? KEEP : "0") : "24";
  if (until?.seconds !== atOpening) chosen = undefined;
  return (
    <Form
      action={text.apply}
      danger={kind === "BAN"}
      errorTexts={
        whom.case === "pairId" ? undefined : { BAD_NAME: (kind === "RETITLE" ? clubs : account).badName }
      }
      onSubmit={take}
    >
      {(kind === "MUTE" || kind === "BAN") && (
        <>
          <InForce kind={kind} until={until} />
          <DurationChoice key={`${until?.seconds}`} until={until} mayKeep={!!report} chosen={chosen} />
        </>
      )}
      {kind === "REMOVE_ABOUT" && <p class="user-text">{about}</p>}
      {isNaming && (
        <Field
          key={status?.name}
          name="newName"
          label={whom.case === "playerId" ? text.newName : text.newTitle}
          required={whom.case !== "pairId"}
          maxLength={kind === "RETITLE" ? 60 : 24}
        />
      )}
      {kind !== "DISMISS" && (
        <Reason given={report?.reason ?? (isNaming ? ReportReason.NAME : ReportReason.UNSPECIFIED)} />
      )}
      <Field name="note" label={text.note} hint={text.noteHint} maxLength={500} />
    </Form>
  );
}

function DurationChoice({
  until,
  mayKeep,
  chosen,
}: {
  until?: Timestamp;
  mayKeep: boolean;
  chosen?: string;
}) {
  const { moderation: text } = pageWords();
  const choice = (value: string, label: string) => (
    <label key={value} class="tick-box">
      <input type="radio" name="hours" value={value} defaultChecked={value === chosen} required />
      {label}
    </label>
  );
  const isShorter = (hours: number) => !!until && Date.now() + hours * 3_600_000 < timestampMs(until);
  return (
    <fieldset>
      <legend>{text.howLong}</legend>
      {until && mayKeep && choice(KEEP, text.keep)}
      {HOURS.map((hours) =>
        choice(
          `${hours}`,
          isShorter(hours) ? `${formatHours(hours)} (${text.shortens})` : formatHours(hours),
        ),
      )}
      {until && choice("0", text.lift)}
    </fieldset>
  );
}

interface ReasonProps {
  given: ReportReason;
  label?: string;
  /** Offers these reasons alone. */
  only?: readonly string[];
}

export function Reason({ given, label, only }: ReasonProps) {
  const { moderation: text } = pageWords();
  const id = useId();
  const [reason, setReason] = useState(given);
  const reasons = Object.entries(words().talk.reasons).filter(([name]) => !only || only.includes(name));
  return (
    <div class="field">
      <label for={id}>{label ?? text.reason}</label>
      <select
        id={id}
        name="reason"
        value={reason}
        onChange={(event) => setReason(+event.currentTarget.value)}
      >
        {reasons.map(([name, worded]) => (
          <option key={name} value={ReportReason[name as keyof typeof ReportReason]}>
            {worded}
          </option>
        ))}
        {!given && <option value={ReportReason.UNSPECIFIED}>{text.sanctions.otherReason}</option>}
      </select>
    </div>
  );
}
