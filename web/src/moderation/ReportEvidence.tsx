import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Report } from "../gen/kozel/v1/moderation_pb";
import { pageWords } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { Loading } from "../ui/Loading";
import { fairPlay } from "./api";
import { namesOf, StillCounting, Summary } from "./Summary";

const PARTNERS_SHOWN = 3;

/** What the test says of the player in a report of cheating, or why it can say nothing. */
export function ReportEvidence({ report: { player, play } }: { report: Report }) {
  const { report: text } = pageWords().fairPlay;
  const [playerId, partnerId] = [player?.id ?? "", play?.partner?.id];
  if (play && !partnerId) return <p class="hint">{play.pairs ? text.noPartner : text.noPairs}</p>;
  return (
    <WhenNear>
      {partnerId ? <OfPair playerId={playerId} partnerId={partnerId} /> : <OfPlayer playerId={playerId} />}
      {play && !play.rated && <p class="hint">{text.unrated}</p>}
    </WhenNear>
  );
}

/** What the test says on the page of a player or a pair, for a suspicion that has come without a report. */
export function ProfileEvidence({ ids }: { ids: readonly string[] }) {
  const [playerId = "", partnerId] = ids;
  if (ids.includes(myId.value ?? "")) return null;
  return partnerId ? <OfPair playerId={playerId} partnerId={partnerId} /> : <OfPlayer playerId={playerId} />;
}

function OfPair({ playerId, partnerId }: { playerId: string; partnerId: string }) {
  const { value, fault } = useResource(() => fairPlay.getPartnerEvidence({ playerId, partnerId }), []);
  if (!value?.partnership) return <Loading fault={fault} />;
  return (
    <>
      <Summary partnership={value.partnership} />
      <StillCounting matches={value.matchesWaiting} />
    </>
  );
}

/** A report from a player's page names no partner, so it gets their least likely records. */
function OfPlayer({ playerId }: { playerId: string }) {
  const { value, fault } = useResource(() => fairPlay.listPartnerships({ playerId }), []);
  if (!value) return <Loading fault={fault} />;
  return (
    <>
      {value.partnerships.slice(0, PARTNERS_SHOWN).map((partnership) => (
        <Summary key={namesOf(partnership)} partnership={partnership} />
      ))}
      {value.partnerships.length === 0 && <p class="hint">{pageWords().fairPlay.report.noPartners}</p>}
    </>
  );
}

/** Waits until it is within a screen of being seen, so that fifty reports do not ask for evidence at once. */
function WhenNear({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { rootMargin: "100%" },
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="stack">
      {near && children}
    </div>
  );
}
