import { useState } from "preact/hooks";
import { recall, remember } from "../device/storage";
import { VARIANTS } from "../game/settings";
import type { GetSiteResponse } from "../gen/kozel/v1/lobby_pb";
import type { MyPair } from "../gen/kozel/v1/people_pb";
import { words } from "../messages/language";
import { lobby } from "../net/api";
import { asGuest, hasAccount, myId } from "../net/session";
import { hall } from "../net/subscriptions";
import { NameField, typedName } from "../players/NameField";
import { partnerIn, playerName } from "../players/names";
import { tellPartner } from "../players/Presence";
import { joinQueue } from "../queue/search";
import { Trouble } from "../ui/ErrorMessage";
import { goTo } from "../ui/navigation";
import { OneOf } from "../ui/OneOf";
import { once, useRequest } from "../ui/request";
import { botLevel, Practise } from "./Practise";

export function QuickMatch({ offer, pairs }: { offer: GetSiteResponse; pairs: MyPair[] }) {
  const { site, settings, finding } = words();
  const [chosen, setChosen] = useState(
    () => recall<{ variant: string; rated: boolean }>("quick") ?? { variant: "kozel", rated: true },
  );
  const { busy, fault, run } = useRequest();
  const { variant } = chosen;
  const rated = chosen.rated && hasAccount.value;
  const waiting = hall.value?.queues.find((queue) => queue.variant === variant && queue.rated === rated);

  const choose = (change: Partial<typeof chosen>) => {
    setChosen({ ...chosen, ...change });
    remember("quick", { ...chosen, ...change });
  };
  const practise = async () => {
    const request = { rules: { variant }, practice: true, botLevel: botLevel.value };
    goTo(`/t/${(await once(lobby.openTable, request)).table?.id}`);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const { name, value: pairId } = event.submitter as HTMLButtonElement;
    const deed = name === "practice" ? practise : () => joinQueue({ variant, rated, pairId });
    void run(() => asGuest(typedName.value, deed));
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
          label={finding.stakes}
          options={[
            [true, finding.rated],
            [false, finding.casual],
          ]}
          chosen={rated}
          onChoose={(rated) => choose({ rated })}
        />
      )}
      <Trouble fault={fault} />
      {pairs.map((mine) => (
        <button
          key={mine.pair?.id}
          type="submit"
          class="button primary large"
          value={mine.pair?.id}
          disabled={busy || mine.partnerBanned}
        >
          <span>
            {finding.playWithPartner}
            <small>
              {[playerName(partnerIn(mine.pair, myId.value)), tellPartner(mine)].filter(Boolean).join(" · ")}
            </small>
          </span>
        </button>
      ))}
      <button
        type="submit"
        class={pairs.some(({ partnerBanned }) => !partnerBanned) ? "button" : "button primary large"}
        disabled={busy}
      >
        {pairs.length > 0 ? finding.playAlone : finding.find}
      </button>
      {hall.value && <p class="hint centred">{finding.inQueue(waiting?.players ?? 0)}</p>}
      {offer.practiceTables && <Practise disabled={busy} />}
      {!hasAccount.value && (
        <a class="link centred" href="/register">
          {finding.accountForRating}
        </a>
      )}
      {hasAccount.value && pairs.length === 0 && (
        <a class="link centred" href="/people">
          {finding.findPartner}
        </a>
      )}
    </form>
  );
}
