import { useState } from "preact/hooks";
import { readStored, writeStored } from "../device/storage";
import { VARIANTS } from "../game/settings";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { withRequestId } from "../net/requestId";
import { asGuest, hasAccount, myId } from "../net/session";
import { hall } from "../net/subscriptions";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { describePartner } from "../players/Presence";
import { joinQueue } from "../queue/search";
import { ErrorMessage } from "../ui/ErrorMessage";
import { goTo } from "../ui/navigation";
import { OneOf } from "../ui/OneOf";
import { useRequest } from "../ui/request";
import { botLevel, Practise } from "./Practise";

export function QuickMatch({ siteInfo, pairs }: { siteInfo: GetSiteResponse; pairs: MyPair[] }) {
  const { site, settings, matchmaking } = words();
  const [chosen, setChosen] = useState(
    () => readStored<{ variant: string; rated: boolean }>("quick") ?? { variant: "kozel", rated: true },
  );
  const { busy, fault, run } = useRequest();
  const { variant } = chosen;
  const rated = chosen.rated && hasAccount.value;
  const waiting = hall.value?.queues.find((queue) => queue.variant === variant && queue.rated === rated);

  const choose = (change: Partial<typeof chosen>) => {
    setChosen({ ...chosen, ...change });
    writeStored("quick", { ...chosen, ...change });
  };
  const practise = async () => {
    const request = { rules: { variant }, practice: true, botLevel: botLevel.value };
    goTo(`/t/${(await withRequestId(lobby.openTable, request)).table?.id}`);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const { name, value: pairId } = event.submitter as HTMLButtonElement;
    const start = name === "practice" ? practise : () => joinQueue({ variant, rated, pairId });
    void run(() => asGuest(typedName.value, start));
  };

  return (
    <form class="stack" onSubmit={submit}>
      <NameField />
      <OneOf
        label={site.game}
        options={VARIANTS.map((name) => [name as string, settings.variants[name]])}
        chosen={variant}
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
      <ErrorMessage fault={fault} />
      {pairs.map((mine) => (
        <button
          key={mine.pair?.id}
          type="submit"
          class="button primary large"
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
      <button
        type="submit"
        class={pairs.some(({ partnerBanned }) => !partnerBanned) ? "button" : "button primary large"}
        disabled={busy}
      >
        {pairs.length > 0 ? matchmaking.playAlone : matchmaking.find}
      </button>
      {hall.value && <p class="hint centred">{matchmaking.inQueue(waiting?.players ?? 0)}</p>}
      {siteInfo.practiceTables && <Practise disabled={busy} />}
      {!hasAccount.value && (
        <a class="link centred" href="/register">
          {matchmaking.accountForRating}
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
