import { useState } from "preact/hooks";
import type { Whose } from "../archive/Matches";
import { MeasureKind } from "../gen/kozel/v1/moderation_pb";
import { pageWords, words } from "../messages/language";
import { moderation } from "../net/api";
import { hint } from "../net/listening";
import { Dialog } from "../site/Dialog";
import { Field, Form } from "../site/Form";
import { spanOf } from "../site/span";

const CENTURY = 876_000;
const HOURS = [1, 24, 7 * 24, 30 * 24, CENTURY, 0];

type Kind = "MUTE" | "BAN" | "RENAME" | "DISMISS";

interface Props {
  whom: Whose;
  name: string;
  /** The report that any measure closes. */
  reportId?: string;
  muted?: boolean;
  banned?: boolean;
}

/** What a moderator can do to a player or a pair. */
export function Measures({ whom, name, reportId, muted, banned }: Props) {
  const { moderation: text } = pageWords();
  const [kind, setKind] = useState<Kind>();
  const close = () => setKind(undefined);
  const kinds: Kind[] = whom.case === "pairId" ? ["RENAME"] : ["MUTE", "BAN", "RENAME"];
  if (reportId) kinds.push("DISMISS");
  const inForce = kind === "MUTE" ? muted : banned;

  const take = async (typed: (name: string) => string) => {
    await moderation.moderate({
      kind: kind && MeasureKind[kind],
      whom,
      hours: Number(typed("hours")),
      newName: typed("newName").trim(),
      note: typed("note"),
      reportId,
    });
    hint();
    close();
  };
  return (
    <>
      <div class="buttons wrapping">
        {kinds.map((offered) => (
          <button key={offered} type="button" class="button" onClick={() => setKind(offered)}>
            {text.deeds[offered]}
          </button>
        ))}
      </div>
      {kind && (
        <Dialog title={`${text.deeds[kind]}: ${name}`} onClose={close}>
          <Form action={text.apply} danger={kind === "BAN"} onSubmit={take}>
            {(kind === "MUTE" || kind === "BAN") && (
              <fieldset>
                <legend>{text.howLong}</legend>
                {HOURS.map((hours) => (
                  <label key={hours} class="tick-box">
                    <input
                      type="radio"
                      name="hours"
                      value={hours}
                      defaultChecked={hours === (inForce ? 0 : 24)}
                    />
                    {hours ? tellHours(hours) : text.lift}
                  </label>
                ))}
              </fieldset>
            )}
            {kind === "RENAME" && (
              <Field name="newName" label={text.newName} required={whom.case === "playerId"} maxLength={24} />
            )}
            <Field name="note" label={text.note} maxLength={500} />
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function tellHours(hours: number): string {
  const span = spanOf(hours * 3600);
  return span ? words().site.spans[span.unit](span.count) : pageWords().moderation.forGood;
}
