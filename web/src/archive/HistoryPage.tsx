import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { me, sessionFault } from "../net/session";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Matches } from "./Matches";

export function HistoryPage() {
  const { site } = words();
  const { history: text } = pageWords();
  const none = <DeadEnd>{text.noMatches}</DeadEnd>;
  return (
    <Page title={site.history}>
      <h1>{site.history}</h1>
      {me.value === undefined && <Loading fault={sessionFault.value} />}
      {me.value === null && (
        <div class="card stack">
          <p>{text.historySignedOut}</p>
          <a class="button primary" href="/sign-in">
            {site.signIn}
          </a>
        </div>
      )}
      {me.value && (
        <Matches key={me.value.id} whose={{ case: "playerId", value: me.value.id }} own none={none} />
      )}
    </Page>
  );
}
