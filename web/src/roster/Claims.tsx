import type { Claim, RosterPerson } from "../gen/kozel/v1/roster_pb";
import { pageWords, words } from "../messages/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { rosters } from "./api";
import { idOf } from "./PersonList";
import { useSameEvening } from "./sameEvening";

interface Props {
  claims: Claim[];
  people: RosterPerson[];
  onChange(): void;
}

export function WaitingClaims({ claims, people, onChange }: Props) {
  // The error is kept here, since a claim that was refused as stale leaves the list.
  const request = useRequest();
  return (
    <>
      <ErrorMessage fault={request.fault} />
      {claims.map((claim, place) => {
        const personId = claim.person?.personId;
        return (
          <WaitingClaim
            key={`${claim.claimant?.id} ${personId}`}
            claim={claim}
            evenings={people.find((person) => idOf(person) === personId)?.evenings ?? 0}
            disputed={claims.some((other) => other !== claim && other.person?.personId === personId)}
            first={place === 0}
            busy={request.busy}
            run={(answer) => request.run(() => answer().finally(onChange))}
          />
        );
      })}
    </>
  );
}

interface ClaimProps {
  claim: Claim;
  evenings: number;
  disputed: boolean;
  first: boolean;
  busy: boolean;
  run(answer: () => Promise<unknown>): void;
}

function WaitingClaim({ claim: { claimant, person }, evenings, disputed, first, busy, run }: ClaimProps) {
  const { roster: text } = pageWords();
  const { warned, warning, send } = useSameEvening();
  const about = { personId: person?.personId, playerId: claimant?.id };
  const grant = () =>
    send((despiteSameEvening) => rosters.answerClaim({ ...about, grant: true, despiteSameEvening }));
  return (
    <section class="card stack tight">
      <p class="user-text">
        <a href={`/players/${claimant?.id}`}>{claimant?.name}</a>
        {text.claims(person?.name ?? "")}
      </p>
      <small>
        {text.wouldGet(evenings)} {disputed && text.disputed}
      </small>
      {warning}
      <div class="buttons">
        <button
          type="button"
          class="button"
          disabled={busy}
          onClick={() => run(() => rosters.answerClaim(about))}
        >
          {text.decline}
        </button>
        <button
          type="button"
          class={first && !disputed ? "button primary" : "button"}
          disabled={busy}
          onClick={() => run(grant)}
        >
          {warned ? text.grantAnyway : text.grant}
        </button>
      </div>
    </section>
  );
}

export function OwnClaim({ clubId, claim, onChange }: { clubId: string; claim: Claim; onChange(): void }) {
  const { roster: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const name = claim.person?.name ?? "";
  const withdraw = () => run(() => rosters.withdrawClaim({ clubId }).finally(onChange));
  return (
    <>
      <div class="note with-action">
        <p role="status">{claim.declined ? text.youWereDeclined(name) : text.youClaimed(name)}</p>
        <button type="button" class="link" disabled={busy} onClick={withdraw}>
          {claim.declined ? words().site.close : text.withdraw}
        </button>
      </div>
      <ErrorMessage fault={fault} />
    </>
  );
}
