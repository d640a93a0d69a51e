import { useState } from "preact/hooks";
import type { ClubEvening, EveningWeek } from "../gen/kozel/v1/club_evening_pb";
import type { TournamentSettings } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { clubs } from "../net/clubsApi";
import { retryBriefly } from "../net/retry";
import { siteInfo } from "../net/session";
import { describeFormat } from "../tournaments/describe";
import { SettingsForm } from "../tournaments/SettingsForm";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";
import { evenings } from "./api";

interface Props {
  evening: ClubEvening;
  week: EveningWeek;
  primary: boolean;
  onChange(): void;
}

/** The link to the week's tournament, or for an organiser the button that makes it. */
export function WeekTournament({ evening, week, primary, onChange }: Props) {
  const { evenings: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const [given, setGiven] = useState<Partial<TournamentSettings>>();
  const { clubId, last, settings: { name = "", inPerson = false } = {} } = evening;
  const look = primary ? "button primary large" : "button";
  if (week.tournamentId) {
    return (
      <div class="stack tight">
        <a class={look} href={`/tournaments/${week.tournamentId}`}>
          {text.openTournament}
        </a>
        {!inPerson && week.youAreComing && <p class="hint centred">{text.checkEntry}</p>}
      </div>
    );
  }
  if (!evening.youMayMakeTournament) {
    return week.isOn && !inPerson ? <p class="hint centred">{text.noTournament}</p> : null;
  }

  const make = async (settings?: TournamentSettings) => {
    const request = { clubId, week: week.week, settings };
    const { tournamentId } = await retryBriefly(() => evenings.makeEveningTournament(request)).catch(
      (error) => {
        onChange();
        throw error;
      },
    );
    goTo(`/tournaments/${tournamentId}${inPerson ? "/came" : ""}`);
  };
  const choose = async () => {
    const house = last ? undefined : (await clubs.getClub({ clubId })).club?.settings;
    setGiven({ rules: house?.rules, clock: house?.clock, ...last?.settings, name, clubId, inPerson });
  };
  return (
    <div class="stack tight">
      <button type="button" class={look} disabled={busy} onClick={() => run(last ? make : choose)}>
        {text.makeTournament}
      </button>
      <ErrorMessage fault={fault} />
      {last?.settings && (
        <>
          <p class="hint centred">{text.asLastTime(describeFormat(last.settings))}</p>
          <button type="button" class="link centred" onClick={() => run(choose)}>
            {text.otherSettings}
          </button>
        </>
      )}
      {given && siteInfo.value && (
        <Dialog title={text.makeTournament} onClose={() => setGiven(undefined)}>
          <SettingsForm siteInfo={siteInfo.value} given={given} stage="evening" onSubmit={make} />
        </Dialog>
      )}
    </div>
  );
}
