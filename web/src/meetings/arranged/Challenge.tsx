import { useState } from "preact/hooks";
import { sameFields } from "../../game/sameFields";
import { VARIANTS, withGameOf } from "../../game/settings";
import type { GetSiteResponse } from "../../gen/kozel/v1/lobby_pb";
import type { Pair } from "../../gen/kozel/v1/player_pb";
import { type Clock, ClockSchema, type Rules, RulesSchema } from "../../gen/kozel/v1/rules_pb";
import { pageWords, words } from "../../messages/language";
import { inbox } from "../../net/inbox";
import { withRequestId } from "../../net/requestId";
import { hasAccount, me, siteInfo } from "../../net/session";
import { AccountNeeded } from "../../players/AccountNeeded";
import { useMyPeople } from "../../players/myPeople";
import { pairName } from "../../players/names";
import { describeValue } from "../../rules/describe";
import { ClockForm, clockChoiceOf, RulesForm } from "../../rules/RulesForm";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { Loading } from "../../ui/Loading";
import { goTo } from "../../ui/navigation";
import { OneOf } from "../../ui/OneOf";
import { Select } from "../../ui/Select";
import { TickBox } from "../../ui/TickBox";
import { ArrangedRow } from "./ArrangedRow";
import { arrangements } from "./api";
import { WhenForm } from "./WhenForm";

/** On another pair's page: the reader's challenge with them, or else the button to make one. */
export function ChallengeButton({ pair, onOpen }: { pair: Pair; onOpen(): void }) {
  const { arranged: text } = pageWords();
  const standing = inbox.value.arrangedGames.filter(
    ({ opponents, tournamentId, cancelled }) => opponents?.id === pair.id && !tournamentId && !cancelled,
  );
  if (me.value === undefined) return null;
  return standing.length > 0 ? (
    <ul class="rows">
      {standing.map((plan) => (
        <ArrangedRow key={plan.arrangementId} plan={plan} />
      ))}
    </ul>
  ) : (
    <div class="buttons">
      <button type="button" class="button primary" onClick={onOpen}>
        {text.challengeThem}
      </button>
    </div>
  );
}

export function ChallengeDialog({ pair, onClose }: { pair: Pair; onClose(): void }) {
  const { arranged: text } = pageWords();
  return (
    <Dialog title={text.challengeThem} onClose={onClose}>
      {hasAccount.value ? <WithOwnPairs opponents={pair} /> : <AccountNeeded why={text.accountNeeded} />}
    </Dialog>
  );
}

function WithOwnPairs({ opponents }: { opponents: Pair }) {
  const { arranged: text, people } = pageWords();
  const { value: mine, fault } = useMyPeople();
  if (!mine || !siteInfo.value) return <Loading fault={fault} />;
  const isOpponent = (id: string) => opponents.players.some((player) => player.id === id);
  const pairs = mine.pairs.flatMap(({ pair, partnerBanned }) =>
    pair && !partnerBanned && !pair.players.some(({ id }) => isOpponent(id)) ? [pair] : [],
  );
  if (pairs.length > 0) return <ChallengeForm {...{ opponents, pairs }} site={siteInfo.value} />;
  return (
    <>
      <p>{mine.pairs.length > 0 ? text.otherPartnerNeeded : text.partnerNeeded}</p>
      <a class="button primary" href="/people">
        {people.invitePartner}
      </a>
    </>
  );
}

function ChallengeForm({
  opponents,
  pairs,
  site,
}: {
  opponents: Pair;
  pairs: Pair[];
  site: GetSiteResponse;
}) {
  const { settings, matchmaking, errors } = words();
  const { arranged: text } = pageWords();
  const usualOf = (variant?: string) => site.presets.find(({ id }) => id === variant)?.rules as Rules;
  const [chosenId, setChosenId] = useState("");
  const [rules, setRules] = useState(usualOf("kozel"));
  const [time, setTime] = useState(clockChoiceOf(undefined, site.defaultClock));
  const [rated, setRated] = useState(true);
  // The pair may have parted since it was chosen.
  const pairId = (pairs.find(({ id }) => id === chosenId) ?? pairs[0])?.id;
  const standard =
    sameFields(RulesSchema, usualOf(rules.variant), rules) &&
    time.running &&
    sameFields(ClockSchema, site.defaultClock as Clock, time.clock);
  const send = async (startsAt?: { seconds: bigint }) => {
    const clock = time.running ? time.clock : {};
    const terms = { pairId, opponentPairId: opponents.id, rules, clock, rated: rated && standard };
    const { arrangement } = await withRequestId(arrangements.challengePair, { ...terms, startsAt });
    goTo(`/a/${arrangement?.id}`);
  };
  return (
    <WhenForm action={text.sendChallenge} onSubmit={send}>
      {pairs.length > 1 && (
        <label class="field">
          <b>{text.yourPair}</b>
          <Select
            options={pairs.map((pair) => [pair.id, pairName(pair)])}
            value={pairId ?? ""}
            onChange={setChosenId}
          />
        </label>
      )}
      <TickBox name="rated" checked={rated && standard} disabled={!standard} onChange={setRated}>
        {matchmaking.rated}
      </TickBox>
      {!standard && <p class="hint">{errors.NOT_STANDARD}</p>}
      <Fold title={text.gameAndRules(describeValue("variant", rules.variant, settings))}>
        <OneOf
          label={words().site.game}
          options={VARIANTS.map((variant) => [
            variant as string | undefined,
            describeValue("variant", variant, settings),
          ])}
          chosen={rules.variant}
          onChoose={(variant) => setRules(withGameOf(usualOf(variant), rules, site.presets))}
        />
        <ClockForm {...time} onChange={setTime} />
        <RulesForm
          rules={rules}
          presets={site.presets}
          fixed={["variant", "players", "pairs"]}
          onChange={setRules}
        />
      </Fold>
    </WhenForm>
  );
}
