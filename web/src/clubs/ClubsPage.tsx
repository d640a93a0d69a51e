import { useEffect, useState } from "preact/hooks";
import { Page } from "../frame/Page";
import { Admission, type Club, Role } from "../gen/kozel/v1/club_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/api";
import { hasAccount, myId, siteInfo } from "../net/session";
import { AccountNeeded } from "../players/AccountNeeded";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/ErrorMessage";
import { LinkRow } from "../ui/LinkRow";
import { goTo } from "../ui/navigation";
import { useLoaded, withRequestId } from "../ui/request";
import { ClubForm } from "./ClubForm";

const TYPING_MS = 300;

export function ClubsPage() {
  const { site } = words();
  const { clubs: text } = pageWords();
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const [founding, setFounding] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { value, fault } = useLoaded(() => clubs.listClubs({ search }), `${myId.value} ${search}`);
  return (
    <Page title={site.clubs}>
      <h1>{site.clubs}</h1>
      <p class="hint">{text.pitch}</p>
      {!!value?.mine.length && <h2>{text.mine}</h2>}
      {value && <Clubs list={value.mine} />}
      <button type="button" class="button primary" onClick={() => setFounding(true)}>
        {text.found}
      </button>
      <label class="field">
        <b>{text.search}</b>
        <input
          type="search"
          maxLength={60}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {value ? <Clubs list={value.others} /> : <Loading fault={fault} />}
      {value?.others.length === 0 && <p class="hint">{text.noneFound}</p>}
      {founding && siteInfo.value && (
        <Dialog title={text.found} onClose={() => setFounding(false)}>
          {hasAccount.value ? (
            <ClubForm
              siteInfo={siteInfo.value}
              action={text.found}
              onSubmit={async (settings) =>
                goTo(`/clubs/${(await withRequestId(clubs.foundClub, { settings })).club?.id}`)
              }
            />
          ) : (
            <AccountNeeded why={text.accountNeeded} />
          )}
        </Dialog>
      )}
    </Page>
  );
}

function Clubs({ list }: { list: Club[] }) {
  return (
    <ul class="deeds">
      {list.map((club) => (
        <LinkRow key={club.id} href={`/clubs/${club.id}`}>
          <b>{club.settings?.name}</b>
          <small>{describeClub(club)}</small>
        </LinkRow>
      ))}
    </ul>
  );
}

/** "12 members · By request · officer". */
export function describeClub({ memberCount, settings, yourRole }: Club): string {
  const { clubs: text } = pageWords();
  const admissions: Record<string, string> = text.admissions;
  const roles: Record<string, string> = text.roles;
  return [
    text.count(memberCount),
    admissions[Admission[settings?.admission ?? Admission.OPEN]],
    roles[Role[yourRole]],
  ]
    .filter(Boolean)
    .join(" · ");
}
