import { useState } from "preact/hooks";
import { sameFields } from "../game/sameFields";
import { houseRules, isSameGame, withGameOf, withoutHouseRules } from "../game/settings";
import type { Club } from "../gen/kozel/v1/club_pb";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { type Clock, ClockSchema, type Rules, RulesSchema } from "../gen/kozel/v1/rules_pb";
import { draft } from "../meetings/draft";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { withRequestId } from "../net/requestId";
import { asGuest, hasAccount, myId } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { ClockForm, clockChoiceOf, RulesForm } from "../rules/RulesForm";
import { TableRules } from "../rules/TableRules";
import { goToTable } from "../seats/goToTable";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { TickBox } from "../ui/TickBox";
import { botLevel, Practise } from "./Practise";
import "./NewTable.css";
import "../ui/OneOf.css";

interface Props {
  siteInfo: GetSiteResponse;
  pairs: MyPair[];
  /** The table is for its members, and starts from its house rules. */
  club?: Club;
}

export function NewTable({ siteInfo, pairs: allPairs, club }: Props) {
  const { site, settings, matchmaking, plans, errors } = words();
  const [rules, setRules] = useState((club?.settings?.rules ?? siteInfo.presets[0]?.rules) as Rules);
  const [time, setTime] = useState(clockChoiceOf(club?.settings?.clock, siteInfo.defaultClock));
  const [options, setOptions] = useState({ public: false, rated: false, pairId: "" });
  const { busy, fault, run } = useRequest();
  const presets = club
    ? [{ id: "club", rules: club.settings?.rules }, ...siteInfo.presets]
    : siteInfo.presets;
  const presetNames: Record<string, string[]> = settings.presets;
  const pairs = allPairs.filter(({ partnerBanned }) => !partnerBanned);
  // The pair may have parted since it was chosen.
  const pairId = rules.pairs && pairs.some(({ pair }) => pair?.id === options.pairId) ? options.pairId : "";
  const tooManySides = rules.variant === "sea" && !rules.pairs && rules.players !== 2;
  const rated = options.rated && hasAccount.value;
  const usual = siteInfo.presets.find(({ id }) => id === rules.variant)?.rules as Rules;
  const standard =
    sameFields(RulesSchema, usual, rules) &&
    time.running &&
    sameFields(ClockSchema, siteInfo.defaultClock as Clock, time.clock);
  const cannotOpen = busy || tooManySides || (rated && !standard);
  const tickBox = (name: "public" | "rated", label: string) => (
    <TickBox name={name} checked={options[name]} onChange={(on) => setOptions({ ...options, [name]: on })}>
      {label}
    </TickBox>
  );

  const open = (event: SubmitEvent) => {
    event.preventDefault();
    const pressed = event.submitter?.getAttribute("name");
    const practice = pressed === "practice";
    const request = {
      rules,
      clock: time.running ? time.clock : {},
      practice,
      botLevel: practice ? botLevel.value : undefined,
      ...(!practice && { public: options.public, rated, pairId }),
      clubId: club?.id,
    };
    if (pressed === "book") {
      draft.value = request;
      return goTo("/book");
    }
    void run(() => asGuest(typedName.value, () => withRequestId(lobby.openTable, request)).then(goToTable));
  };

  return (
    <form class="stack" onSubmit={open}>
      <NameField />
      <fieldset class="one-of three-across presets" aria-label={site.game}>
        {presets.map(({ id, rules: preset = rules }) => (
          <button
            key={id}
            type="button"
            value={id}
            aria-pressed={id === "club" ? sameFields(RulesSchema, preset, rules) : isSameGame(preset, rules)}
            onClick={() => setRules(id === "club" ? preset : withGameOf(preset, rules, siteInfo.presets))}
          >
            <b>{presetNames[id]?.[0] ?? id}</b>
            <small>{presetNames[id]?.[1]}</small>
          </button>
        ))}
      </fieldset>
      {rules.pairs && pairs.length > 0 && (
        <label class="field">
          {matchmaking.partnerOpposite}
          <select
            value={pairId}
            onChange={(event) => setOptions({ ...options, pairId: event.currentTarget.value })}
          >
            <option value="">{matchmaking.anybody}</option>
            {pairs.map(({ pair }) => (
              <option key={pair?.id} value={pair?.id}>
                {playerName(partnerIn(pair, myId.value))}
              </option>
            ))}
          </select>
        </label>
      )}
      <div>
        {!club && tickBox("public", matchmaking.makePublic)}
        {hasAccount.value && tickBox("rated", matchmaking.rated)}
      </div>
      <Fold title={site.changeRules}>
        <ClockForm {...time} onChange={setTime} />
        <RulesForm rules={rules} presets={siteInfo.presets} onChange={setRules} />
      </Fold>
      {houseRules(rules, siteInfo.presets).length > 0 && (
        <div>
          <TableRules rules={rules} />
          <button
            type="button"
            class="link"
            onClick={() => setRules(withoutHouseRules(rules, siteInfo.presets))}
          >
            {settings.toUsualRules}
          </button>
        </div>
      )}
      {tooManySides && <p class="note">{settings.twoSidesOnly}</p>}
      {rated && !standard && <p class="note">{errors.NOT_STANDARD}</p>}
      <ErrorMessage fault={fault} />
      <button type="submit" class="button primary large" disabled={cannotOpen}>
        {site.openTable}
      </button>
      <button type="submit" name="book" class="button" disabled={cannotOpen}>
        {plans.bookForLater}
      </button>
      {siteInfo.practiceTables && !club && <Practise disabled={busy || tooManySides} />}
    </form>
  );
}
