import { PairFaces } from "../faces/PairFaces";
import type { GetPartnerEvidenceResponse, Partnership } from "../gen/kozel/v1/fair_play_pb";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { PlayerLink } from "../players/Links";
import { Fold } from "../ui/Fold";
import { Loading } from "../ui/Loading";
import { fairPlay } from "./api";
import { SeenButton, SuspectSanctions } from "./Decision";
import { EvidenceChart } from "./EvidenceChart";
import { ReportsOfPartners } from "./Reports";
import { Bans, oddsOf, playersOf, StillCounting } from "./Summary";
import { TellingMoves } from "./TellingMoves";
import { VoidControls } from "./VoidControls";
import { formatDays } from "./VoidingStatus";
import { hasFaded, verdictOf } from "./verdict";
import "./Evidence.css";
import "../ui/sections.css";

/** All that is known of two partners, flagged or not, and what a moderator can do about it. */
export function Evidence({ playerId, partnerId }: { playerId: string; partnerId: string }) {
  const { fairPlay: text } = pageWords();
  const ids = { playerId, partnerId };
  const { value, fault, refresh } = useResource(
    () => fairPlay.getPartnerEvidence(ids),
    [playerId, partnerId],
    {
      topics: ["reports"],
    },
  );
  if (!value?.partnership) return <Loading fault={fault} />;
  const { partnership, positions } = value;
  return (
    <div class="sections">
      <Finding partnership={partnership} evidence={value} />
      <TellingMoves partnership={partnership} positions={positions} />
      {partnership.matches > 0 && (
        <Fold title={text.model.title} lazy>
          <div class="stack">
            {" "}
            <BotsOpinion {...ids} />
          </div>
        </Fold>
      )}
      <section class="card stack">
        <h2>{text.decide.title}</h2>
        <p class="hint">{text.decide.hint}</p>
        {partnership.matches > 0 && <VoidControls {...ids} onChanged={refresh} />}
        <SuspectSanctions suspects={partnership.partners} />
        {partnership.flagged && (
          <SeenButton seen={partnership.seen} mark={(undo) => fairPlay.markPartnersSeen({ ...ids, undo })} />
        )}
      </section>
      <ReportsOfPartners ids={[playerId, partnerId]} />
    </div>
  );
}

/** What the exact test says, and nothing that rests on a model. */
function Finding({
  partnership,
  evidence,
}: {
  partnership: Partnership;
  evidence: GetPartnerEvidenceResponse;
}) {
  const { fairPlay: text } = pageWords();
  const { matches, moves, flagged, returned } = partnership;
  const players = playersOf(partnership);
  const verdict = verdictOf(partnership);
  const odds = oddsOf(partnership);
  return (
    <section class="card stack finding">
      <header>
        <PairFaces pair={{ players }} />
        <h2>
          <PlayerLink player={players[0]} />
          {words().table.and}
          <PlayerLink player={players[1]} />
        </h2>
      </header>
      {matches > 0 && (
        <small>
          {text.ratedMatches(matches)}
          <br />
          {formatDays(partnership)}
        </small>
      )}
      <Bans suspects={partnership.partners} />
      <StillCounting matches={evidence.matchesWaiting} />
      <div class={flagged ? "note bad stack tight" : "note stack tight"}>
        <b>{text.verdicts[verdict]}</b>
        {odds && <p>{text.odds(odds)}</p>}
        {hasFaded(partnership) && <p>{text.faded}</p>}
        {returned && <p>{text.decide.returned}</p>}
      </div>
      <p class="hint">{text.meaning[verdict]}</p>
      <EvidenceChart series={evidence.series} flagged={flagged} />
      <Fold title={text.howTitle}>
        <div class="stack tight hint">
          {[...text.how, text.counted(moves)].map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </div>
      </Fold>
    </section>
  );
}

function BotsOpinion(ids: { playerId: string; partnerId: string }) {
  const { model: text } = pageWords().fairPlay;
  const { value, fault } = useResource(
    () => fairPlay.getPartnerEvidence({ ...ids, withModelHint: true }),
    [],
  );
  if (!value) return <Loading fault={fault} />;
  const hint = value.modelHint;
  return (
    <>
      <p>{hint ? text.counts(hint.matches, hint.better, hint.worse) : text.tooFew}</p>
      <p class="hint">{text.caution}</p>
    </>
  );
}
