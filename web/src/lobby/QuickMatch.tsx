import { useState } from "preact/hooks";
import { readStored, writeStored } from "../device/storage";
import { isInPlay } from "../game/seating";
import { VARIANTS } from "../game/settings";
import type { GetSiteResponse, Hall } from "../gen/kozel/v1/lobby_pb";
import { words } from "../messages/language";
import { inbox } from "../net/inbox";
import { asGuest, hasAccount, myId } from "../net/session";
import { useMyPeople } from "../players/myPeople";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { describePartner } from "../players/Presence";
import { describeWaiting } from "../queue/describe";
import { ANY_GAME, joinQueue } from "../queue/search";
import { othersForSearch } from "../queue/waitingCount";
import { describeValue } from "../rules/describe";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { OneOf } from "../ui/OneOf";
import { useRequest } from "../ui/request";
import { TickBox } from "../ui/TickBox";
import { BotLevelChoice, practise } from "./Practise";
import "./QuickMatch.css";

/** What to search for, as it is stored. An empty variant means any. */
interface Choice {
  variant: string;
  rated: boolean;
  acceptCasual?: boolean;
}

const DEFAULT_CHOICE: Choice = { variant: "", rated: true, acceptCasual: true };

/** The first page's button, with what it looks for folded away, and the other ways to play. */
export function QuickMatch({ siteInfo, games }: { siteInfo: GetSiteResponse; games?: Hall["games"] }) {
  const { site, settings, matchmaking, pool } = words();
  const [chosen, setChosen] = useState(() => readStored<Choice>("quick") ?? DEFAULT_CHOICE);
  const { busy, fault, run } = useRequest();
  const pairs = useMyPeople().value?.pairs ?? [];
  const variant = chosen.variant || ANY_GAME.variant;
  const rated = chosen.rated && hasAccount.value;
  const search = {
    variant,
    rated,
    pairId: "",
    anyGame: !chosen.variant,
    acceptCasual: rated && !!chosen.acceptCasual,
  };
  // While a match is on, the way back to it is the page's main button.
  const isPlaying = inbox.value.tables.some((table) => isInPlay(table) && !table.practice);
  const mainPair = pairs.find(({ partnerBanned }) => !partnerBanned);
  const lookOf = (pair?: typeof mainPair) =>
    pair === mainPair && !isPlaying ? "button primary large" : "button";
  const summary = [
    chosen.variant ? describeValue("variant", variant, settings) : pool.anyGame,
    hasAccount.value && (rated ? matchmaking.rated : matchmaking.casual),
  ];

  const choose = (change: Partial<Choice>) => {
    setChosen({ ...chosen, ...change });
    writeStored("quick", { ...chosen, ...change });
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const { name, value: pairId } = event.submitter as HTMLButtonElement;
    const start = name === "practice" ? () => practise(variant) : () => joinQueue({ ...search, pairId });
    void run(() => asGuest(typedName.value, start));
  };

  return (
    <form class="stack quick-match" onSubmit={submit}>
      <NameField />
      <ErrorMessage fault={fault} />
      {pairs.map((mine) => (
        <button
          key={mine.pair?.id}
          type="submit"
          class={lookOf(mine)}
          value={mine.pair?.id}
          disabled={busy || mine.partnerBanned}
        >
          <span>
            {matchmaking.playWithPartner}
            <small>
              {[playerName(partnerIn(mine.pair, myId.value)), describePartner(mine)]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </span>
        </button>
      ))}
      <button type="submit" class={lookOf()} disabled={busy}>
        {pairs.length > 0 ? matchmaking.playAlone : matchmaking.find}
      </button>
      {games && (
        <p class="hint centred">
          {describeWaiting(othersForSearch(search, games), pool.nobodyWaits, pool.waitingNow)}
        </p>
      )}
      <div class="other-ways">
        <a class="button" href="/new">
          {matchmaking.ownTable}
        </a>
        {siteInfo.practiceTables ? (
          <button type="submit" name="practice" class="button" disabled={busy}>
            {site.practise}
          </button>
        ) : (
          <a class="button" href="/puzzles">
            {pool.solve}
          </a>
        )}
      </div>
      <Fold title={summary.filter(Boolean).join(" · ")}>
        <div class="stack">
          <OneOf
            label={site.game}
            options={[
              ["", pool.any],
              ...VARIANTS.map((name): [string, string] => [name, settings.variants[name]]),
            ]}
            chosen={chosen.variant}
            onChoose={(variant) => choose({ variant })}
          />
          {hasAccount.value && (
            <OneOf
              label={matchmaking.stakes}
              options={[
                [true, matchmaking.rated],
                [false, matchmaking.casual],
              ]}
              chosen={rated}
              onChoose={(rated) => choose({ rated })}
            />
          )}
          {rated && (
            <TickBox checked={search.acceptCasual} onChange={(acceptCasual) => choose({ acceptCasual })}>
              {pool.acceptCasual}
            </TickBox>
          )}
          {siteInfo.practiceTables && (
            <div class="field">
              <b aria-hidden="true">{site.botLevel}</b>
              <BotLevelChoice />
            </div>
          )}
        </div>
      </Fold>
      {!hasAccount.value && (
        <a class="link centred" href={myId.value ? "/register" : "/sign-in"}>
          {myId.value ? matchmaking.accountForRating : site.signIn}
        </a>
      )}
      {hasAccount.value && pairs.length === 0 && (
        <a class="link centred" href="/people">
          {matchmaking.findPartner}
        </a>
      )}
    </form>
  );
}
