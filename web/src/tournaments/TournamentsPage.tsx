import { useState } from "preact/hooks";
import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { Cup } from "../ui/Cup";
import { Loading } from "../ui/Loading";
import { NewTournamentDialog } from "./NewTournamentDialog";
import { Summaries } from "./Summaries";
import "../ui/directory.css";

export function TournamentsPage() {
  const { site } = words();
  const { tournaments: text } = pageWords();
  const { value, fault } = useResource(() => tournaments.listTournaments({}), [myId.value]);
  const [creating, setCreating] = useState(false);
  const button = (
    <button type="button" class="button primary" onClick={() => setCreating(true)}>
      {pageWords().organising.organise}
    </button>
  );
  return (
    <Page title={site.tournaments}>
      <h1>{site.tournaments}</h1>
      {!value && <Loading fault={fault} />}
      {!!value?.mine.length && (
        <section>
          <h2>{text.mine}</h2>
          <Summaries list={value.mine} />
        </section>
      )}
      {(value || fault) &&
        (value?.mine.length ? (
          button
        ) : (
          <section class="wood directory-banner">
            <Cup />
            <p>{text.pitch}</p>
            {button}
          </section>
        ))}
      {creating && <NewTournamentDialog onClose={() => setCreating(false)} />}
      {value && (
        <section>
          <h2>{text.others}</h2>
          <Summaries list={value.others} />
          {value.others.length === 0 && <p class="hint">{text.noneListed}</p>}
        </section>
      )}
    </Page>
  );
}
