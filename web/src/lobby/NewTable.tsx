import { equals } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { type Clock, ClockSchema, type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { lobby, newId } from "../net/api";
import { patiently, useRequest } from "../net/request";
import { asGuest, hasAccount, myId } from "../net/session";
import { partnerIn, playerName } from "../people/names";
import { goTo } from "../site/route";
import { Trouble } from "../site/Trouble";
import { NameField, typedName } from "./NameField";
import { ClockForm, RulesForm } from "./RulesForm";

export function NewTable({ offer, pairs }: { offer: GetSiteResponse; pairs: MyPair[] }) {
  const { site, settings, finding, errors } = words();
  const [rules, setRules] = useState(offer.presets[0]?.rules as Rules);
  const [time, setTime] = useState({ clock: offer.defaultClock as Clock, running: true });
  const [terms, setTerms] = useState({ public: false, rated: false, pairId: "" });
  const { busy, fault, run } = useRequest();
  // Pressing the button again after a lost answer must find the same table, not open a second.
  const requestId = useMemo(newId, [rules, time, terms]);
  const presetNames: Record<string, string[]> = settings.presets;
  const tooManySides = rules.variant === "sea" && !rules.pairs && rules.players !== 2;
  const rated = terms.rated && hasAccount.value;
  const usual = offer.presets.find(({ id }) => id === rules.variant)?.rules as Rules;
  const standard =
    equals(RulesSchema, usual, rules) &&
    time.running &&
    equals(ClockSchema, offer.defaultClock as Clock, time.clock);
  const tickBox = (name: "public" | "rated", label: string) => (
    <label class="tick-box">
      <input
        type="checkbox"
        name={name}
        checked={terms[name]}
        onChange={() => setTerms({ ...terms, [name]: !terms[name] })}
      />
      {label}
    </label>
  );

  const open = (event: SubmitEvent) => {
    event.preventDefault();
    const practice = event.submitter?.getAttribute("name") === "practice";
    const request = {
      rules,
      clock: time.running ? time.clock : {},
      practice,
      ...(!practice && { public: terms.public, rated, pairId: rules.pairs ? terms.pairId : "" }),
      requestId: `${requestId}-${practice}`,
    };
    void run(async () => {
      const { table } = await asGuest(typedName.value, () => patiently(() => lobby.openTable(request)));
      goTo(`/t/${table?.id}`);
    });
  };

  return (
    <form class="stack" onSubmit={open}>
      <NameField />
      <fieldset class="one-of presets" aria-label={site.game}>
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
      {rules.pairs && pairs.length > 0 && (
        <label class="field">
          {finding.partnerOpposite}
          <select
            value={terms.pairId}
            onChange={(event) => setTerms({ ...terms, pairId: event.currentTarget.value })}
          >
            <option value="">{finding.anybody}</option>
            {pairs.map(({ pair }) => (
              <option key={pair?.id} value={pair?.id}>
                {playerName(partnerIn(pair, myId.value))}
              </option>
            ))}
          </select>
        </label>
      )}
      <div>
        {tickBox("public", finding.makePublic)}
        {hasAccount.value && tickBox("rated", finding.rated)}
      </div>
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
      {rated && !standard && <p class="note">{errors.NOT_STANDARD}</p>}
      <Trouble fault={fault} />
      <button
        type="submit"
        class="button primary large"
        disabled={busy || tooManySides || (rated && !standard)}
      >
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
