import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { tournaments } from "../net/api";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { Loading } from "../ui/Loading";
import { NewTournament } from "./NewTournament";
import { Summaries } from "./Summaries";

export function TournamentsPage() {
  const { site } = words();
  const { tournaments: text } = pageWords();
  const { value, fault } = useResource(() => tournaments.listTournaments({}), [myId.value]);
  return (
    <Page title={site.tournaments}>
      <h1>{site.tournaments}</h1>
      <p class="hint">{text.pitch}</p>
      {!!value?.mine.length && <h2>{text.mine}</h2>}
      {value && <Summaries list={value.mine} />}
      <NewTournament />
      <h2>{text.others}</h2>
      {value ? <Summaries list={value.others} /> : <Loading fault={fault} />}
      {value?.others.length === 0 && <p class="hint">{text.noneListed}</p>}
    </Page>
  );
}
