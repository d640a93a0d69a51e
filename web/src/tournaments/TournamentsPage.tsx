import { useState } from "preact/hooks";
import { Page } from "../frame/Page";
import type { Club } from "../gen/kozel/v1/club_pb";
import {
  type TournamentSettings,
  TournamentState,
  type TournamentSummary,
} from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { tournaments } from "../net/api";
import { hasAccount, myId, siteInfo } from "../net/session";
import { AccountNeeded } from "../players/AccountNeeded";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/ErrorMessage";
import { LinkRow } from "../ui/LinkRow";
import { goTo } from "../ui/navigation";
import { useLoaded, withRequestId } from "../ui/request";
import { describeFormat, describeStart } from "./describe";
import { SettingsForm } from "./SettingsForm";

export function TournamentsPage() {
  const { site } = words();
  const { tournaments: text } = pageWords();
  const { value, fault } = useLoaded(() => tournaments.listTournaments({}), myId.value);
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

export function Summaries({ list }: { list: TournamentSummary[] }) {
  const { tournaments: text } = pageWords();
  const states: Record<string, string> = text.states;
  return (
    <ul class="deeds">
      {list.map(({ id, state, pairCount, ...summary }) => {
        const settings = summary.settings as TournamentSettings;
        return (
          <LinkRow key={id} href={`/tournaments/${id}`}>
            <b>{settings.name}</b>
            <small>{describeFormat(settings)}</small>
            <small>{describeStart(settings)}</small>
            <small class={state <= TournamentState.RUNNING ? "call" : undefined}>
              {states[TournamentState[state]]} · {text.pairCount(pairCount)}
            </small>
          </LinkRow>
        );
      })}
    </ul>
  );
}

export function NewTournament({ club }: { club?: Club }) {
  const { organising: text } = pageWords();
  const [open, setOpen] = useState(false);
  const create = async (settings: TournamentSettings) => {
    const { tournament } = await withRequestId(tournaments.createTournament, { settings });
    goTo(`/tournaments/${tournament?.id}`);
  };
  const given = { clubId: club?.id, rules: club?.settings?.rules, clock: club?.settings?.clock };
  return (
    <>
      <button type="button" class={club ? "button" : "button primary"} onClick={() => setOpen(true)}>
        {text.organise}
      </button>
      {open && siteInfo.value && (
        <Dialog title={text.organise} onClose={() => setOpen(false)}>
          {hasAccount.value ? (
            <SettingsForm siteInfo={siteInfo.value} given={given} stage="new" onSubmit={create} />
          ) : (
            <AccountNeeded why={text.accountNeeded} />
          )}
        </Dialog>
      )}
    </>
  );
}
