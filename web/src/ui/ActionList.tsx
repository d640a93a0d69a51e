import { useState } from "preact/hooks";
import { words } from "../messages/language";
import { type Rewording, Trouble } from "./ErrorMessage";
import { useRequest } from "./request";

export interface Deed {
  label: string;
  act(): unknown;
  /** Shown before it is done, and to be agreed to. */
  warning?: string;
}

interface Props {
  deeds: (Deed | false | undefined)[];
  rewording?: Rewording;
}

/** A list of things that can be done, and why the server refused one. */
export function Deeds({ deeds, rewording }: Props) {
  const { busy, fault, run } = useRequest();
  const [asked, setAsked] = useState<string>();
  const offered = deeds.filter((deed) => !!deed);
  const grave = offered.find(({ label }) => label === asked);
  const carryOut = ({ act }: Deed) => run(async () => act()).then(() => setAsked(undefined));
  if (grave) {
    return (
      <div class="stack note">
        <p role="alert">{grave.warning}</p>
        <div class="buttons">
          <button type="button" class="button" onClick={() => setAsked(undefined)}>
            {words().site.cancel}
          </button>
          <button type="button" class="button danger" disabled={busy} onClick={() => carryOut(grave)}>
            {grave.label}
          </button>
        </div>
      </div>
    );
  }
  return (
    <>
      <ul class="deeds">
        {offered.map((deed) => (
          <li key={deed.label}>
            <button
              type="button"
              class={deed.warning && "grave"}
              disabled={busy}
              onClick={() => (deed.warning ? setAsked(deed.label) : carryOut(deed))}
            >
              {deed.label}
            </button>
          </li>
        ))}
      </ul>
      <Trouble fault={fault} rewording={rewording} />
    </>
  );
}
