import { useEffect, useState } from "preact/hooks";
import { Page } from "../frame/Page";
import { isNotFound, placeholderPage } from "../frame/placeholderPage";
import { GetClubResponseSchema, Role } from "../gen/kozel/v1/club_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { useLivePage } from "../net/livePage";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { Loading } from "../ui/Loading";
import { AddPeopleDialog } from "./AddPeopleDialog";
import { rosters } from "./api";
import { OwnClaim, WaitingClaims } from "./Claims";
import { LinkNames } from "./LinkNames";
import { PersonDialog } from "./PersonDialog";
import { idOf, PersonList } from "./PersonList";

export function RosterPage({ clubId }: { clubId: string }) {
  const { roster: text, clubs: general } = pageWords();
  const { value, fault } = useLivePage(clubId, GetClubResponseSchema, () => clubs.getClub({ clubId }));
  const club = value?.page.club;
  if (!club || isNotFound(fault)) return placeholderPage(fault, general.noClub);
  return (
    <Page title={text.roster}>
      <header class="stack tight">
        <h1>{text.roster}</h1>
        <p class="hint">
          <a href={`/clubs/${clubId}`}>{club.settings?.name}</a>
        </p>
      </header>
      {club.yourRole >= Role.MEMBER ? (
        <People
          clubId={clubId}
          officer={club.yourRole >= Role.OFFICER}
          version={value.page.roster?.version}
        />
      ) : (
        <p class="note">{text.forMembers}</p>
      )}
    </Page>
  );
}

function People({ clubId, officer, version }: { clubId: string; officer: boolean; version: unknown }) {
  const { roster: text } = pageWords();
  const { value, fault, refresh } = useResource(() => rosters.getRoster({ clubId }), [clubId, officer]);
  useEffect(refresh, [version]);
  const [adding, setAdding] = useState(false);
  const [chosenId, setChosenId] = useState<string>();
  if (!value) return <Loading fault={fault} />;
  const { people, claims } = value;
  const chosen = people.find((person) => idOf(person) === chosenId);
  const own = people.find(({ player }) => player?.id === myId.value);
  const ownClaim = claims.find(({ claimant }) => claimant?.id === myId.value);
  const waiting = officer ? claims.filter(({ declined }) => !declined) : [];
  const mayClaim = !ownClaim && !own?.parts.length && people.some(({ player }) => !player?.id);
  return (
    <>
      {fault && <p class="note">{words().site.retrying}</p>}
      <WaitingClaims claims={waiting} people={people} onChange={refresh} />
      {ownClaim && !waiting.includes(ownClaim) && (
        <OwnClaim clubId={clubId} claim={ownClaim} onChange={refresh} />
      )}
      {value.unlinkedTournaments > 0 && <LinkNames clubId={clubId} roster={value} onChange={refresh} />}
      {officer ? (
        <>
          <p class="hint">{text.about}</p>
          <button
            type="button"
            class={waiting.length > 0 ? "button" : "button primary"}
            onClick={() => setAdding(true)}
          >
            {text.addPeople}
          </button>
        </>
      ) : (
        mayClaim && <p class="hint">{text.findYourself}</p>
      )}
      <PersonList people={people} onChoose={(person) => setChosenId(idOf(person))} />
      {adding && (
        <AddPeopleDialog
          clubId={clubId}
          people={people}
          onChange={refresh}
          onClose={() => setAdding(false)}
        />
      )}
      {chosen && (
        <PersonDialog
          key={chosenId}
          person={chosen}
          roster={value}
          officer={officer}
          onChange={refresh}
          onClose={() => setChosenId(undefined)}
        />
      )}
    </>
  );
}
