import { useEffect, useState } from "preact/hooks";
import { Emblem } from "../faces/Emblem";
import { Page } from "../frame/Page";
import type { Club } from "../gen/kozel/v1/club_pb";
import { pageWords, words } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { hasAccount, myId, siteInfo } from "../net/session";
import { AccountNeeded } from "../players/AccountNeeded";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { ClubForm } from "./ClubForm";
import { describeClub } from "./describe";
import "../ui/directory.css";

const TYPING_MS = 300;
/** These ids give the banner three different emblems. */
const SAMPLE_CLUBS = ["a", "b", "c"];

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
  const { value, fault } = useResource(() => clubs.listClubs({ search }), [myId.value, search]);

  return (
    <Page title={site.clubs}>
      <h1>{site.clubs}</h1>
      {value?.mine.length ? (
        <section>
          <h2>{text.mine}</h2>
          <Clubs list={value.mine} />
        </section>
      ) : (
        (value || fault) && (
          <section class="wood directory-banner">
            <div>
              {SAMPLE_CLUBS.map((id) => (
                <Emblem key={id} club={{ id }} />
              ))}
            </div>
            <p>{text.pitch}</p>
            <button type="button" class="button primary" onClick={() => setFounding(true)}>
              {text.found}
            </button>
          </section>
        )
      )}
      {!!value?.mine.length && (
        <button type="button" class="button" onClick={() => setFounding(true)}>
          {text.found}
        </button>
      )}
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
    <ul class="directory">
      {list.map((club) => (
        <li key={club.id}>
          <a href={`/clubs/${club.id}`}>
            <Emblem club={club} />
            <span>
              <b>{club.settings?.name}</b>
              <small>{describeClub(club)}</small>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
