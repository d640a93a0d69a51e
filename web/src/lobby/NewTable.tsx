import { equals } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { houseRules, isSameGame, withGameOf, withoutHouseRules } from "../game/settings";
import type { Club } from "../gen/kozel/v1/club_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { type Clock, ClockSchema, type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { asGuest, hasAccount, myId } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { ClockForm, RulesForm, timingOf } from "../rules/RulesForm";
import { TableRules } from "../rules/TableRules";
import { Trouble } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { goTo } from "../ui/navigation";
import { once, useRequest } from "../ui/request";
import { TickBox } from "../ui/TickBox";
import { botLevel, Practise } from "./Practise";

interface Props {
  offer: GetSiteResponse;
  pairs: MyPair[];
  /** The table is for its members, and starts from its house rules. */
  club?: Club;
}

export function NewTable({ offer, pairs: allPairs, club }: Props) {
  const { site, settings, finding, errors } = words();
  const [rules, setRules] = useState((club?.settings?.rules ?? offer.presets[0]?.rules) as Rules);
  const [time, setTime] = useState(timingOf(club?.settings?.clock, offer.defaultClock));
  const [terms, setTerms] = useState({ public: false, rated: false, pairId: "" });
  const { busy, fault, run } = useRequest();
  const presets = club ? [{ id: "club", rules: club.settings?.rules }, ...offer.presets] : offer.presets;
  const presetNames: Record<string, string[]> = settings.presets;
  const pairs = allPairs.filter(({ partnerBanned }) => !partnerBanned);
  // The pair may have parted since it was chosen.
  const pairId = rules.pairs && pairs.some(({ pair }) => pair?.id === terms.pairId) ? terms.pairId : "";
  const tooManySides = rules.variant === "sea" && !rules.pairs && rules.players !== 2;
  const rated = terms.rated && hasAccount.value;
  const usual = offer.presets.find(({ id }) => id === rules.variant)?.rules as Rules;
  const standard =
    equals(RulesSchema, usual, rules) &&
    time.running &&
    equals(ClockSchema, offer.defaultClock as Clock, time.clock);
  const tickBox = (name: "public" | "rated", label: string) => (
    <TickBox name={name} checked={terms[name]} onChange={(on) => setTerms({ ...terms, [name]: on })}>
      {label}
    </TickBox>
  );

  const open = (event: SubmitEvent) => {
    event.preventDefault();
    const practice = event.submitter?.getAttribute("name") === "practice";
    const request = {
      rules,
      clock: time.running ? time.clock : {},
      practice,
      botLevel: practice ? botLevel.value : undefined,
      ...(!practice && { public: terms.public, rated, pairId }),
      clubId: club?.id,
    };
    void run(async () => {
      const { table } = await asGuest(typedName.value, () => once(lobby.openTable, request));
      goTo(`/t/${table?.id}`);
    });
  };

  return (
    <form class="stack" onSubmit={open}>
      <NameField />
      <fieldset class="one-of presets" aria-label={site.game}>
        {presets.map(({ id, rules: preset = rules }) => (
          <button
            key={id}
            type="button"
            value={id}
            aria-pressed={id === "club" ? equals(RulesSchema, preset, rules) : isSameGame(preset, rules)}
            onClick={() => setRules(id === "club" ? preset : withGameOf(preset, rules, offer.presets))}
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
            value={pairId}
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
        {!club && tickBox("public", finding.makePublic)}
        {hasAccount.value && tickBox("rated", finding.rated)}
      </div>
      <Fold title={site.changeRules}>
        <ClockForm {...time} onChange={(clock, running) => setTime({ clock, running })} />
        <RulesForm rules={rules} presets={offer.presets} onChange={setRules} />
      </Fold>
      {houseRules(rules, offer.presets).length > 0 && (
        <div>
          <TableRules rules={rules} />
          <button
            type="button"
            class="link"
            onClick={() => setRules(withoutHouseRules(rules, offer.presets))}
          >
            {settings.toUsualRules}
          </button>
        </div>
      )}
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
      {offer.practiceTables && !club && <Practise disabled={busy || tooManySides} />}
    </form>
  );
}
