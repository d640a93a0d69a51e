import { equals } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import { type Clock, type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { lobby, newId } from "../net/api";
import { patiently, useRequest } from "../net/request";
import { asGuest } from "../net/session";
import { goTo } from "../site/route";
import { Trouble } from "../site/Trouble";
import { NameField, typedName } from "./NameField";
import { ClockForm, RulesForm } from "./RulesForm";

export function NewTable({ offer }: { offer: GetSiteResponse }) {
  const { site, settings } = words();
  const [rules, setRules] = useState(offer.presets[0]?.rules as Rules);
  const [time, setTime] = useState({ clock: offer.defaultClock as Clock, running: true });
  const { busy, fault, run } = useRequest();
  // Pressing the button again after a lost answer must find the same table, not open a second.
  const requestId = useMemo(newId, [rules, time]);
  const presetNames: Record<string, string[]> = settings.presets;
  const tooManySides = rules.variant === "sea" && !rules.pairs && rules.players !== 2;

  const open = (event: SubmitEvent) => {
    event.preventDefault();
    const practice = event.submitter?.getAttribute("name") === "practice";
    const request = {
      rules,
      clock: time.running ? time.clock : {},
      practice,
      requestId: `${requestId}-${practice}`,
    };
    void run(async () => {
      const { table } = await asGuest(typedName.value, () => patiently(() => lobby.openTable(request)));
      goTo(`/t/${table?.id}`);
    });
  };

  return (
    <form class="card stack" onSubmit={open}>
      <NameField />
      <fieldset class="presets" aria-label={site.game}>
        {offer.presets.map(({ id, rules: preset }) => (
          <button
            key={id}
            type="button"
            value={id}
            aria-pressed={!!preset && equals(RulesSchema, preset, rules)}
            onClick={() => preset && setRules(preset)}
          >
            <b>{presetNames[id]?.[0] ?? id}</b>
            <small>{presetNames[id]?.[1]}</small>
          </button>
        ))}
      </fieldset>
      <details
        class="fold"
        // The browser can point at a wrong number only if it is in sight.
        onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}
      >
        <summary>{site.changeRules}</summary>
        <ClockForm {...time} onChange={(clock, running) => setTime({ clock, running })} />
        <RulesForm rules={rules} presets={offer.presets} onChange={setRules} />
      </details>
      {tooManySides && <p class="note">{settings.twoSidesOnly}</p>}
      <Trouble fault={fault} />
      <button type="submit" class="button primary" disabled={busy || tooManySides}>
        {site.openTable}
      </button>
      {offer.practiceTables && (
        <button type="submit" name="practice" class="button" disabled={busy || tooManySides}>
          {site.practise}
        </button>
      )}
    </form>
  );
}
