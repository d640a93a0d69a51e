import { Partners } from "../gen/kozel/v1/tournament_pb";
import { words } from "../messages/language";
import { playerName } from "../players/names";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { ShareLink } from "../share/ShareLink";
import { describeStart } from "./describe";
import { LeagueTerms } from "./League";
import type { TournamentModel } from "./model";
import "../rules/TableRules.css";
import "../ui/sections.css";

export function About({ model }: { model: TournamentModel }) {
  const { settings, tournament, path, started, over } = model;
  const { tournaments: text, share, organising, winnersStay } = model.words;
  const hints: Record<string, string> = model.words.solo.hints;
  const url = location.origin + path;
  const toEnter = !(settings.inPerson || over || (tournament.line ? tournament.line.closed : started));
  const sentence = toEnter
    ? share.enterTournament(settings.name, describeStart(settings))
    : share.followTournament(settings.name);
  return (
    <div class="sections">
      <section class="card stack screen-only">
        <h2>{toEnter ? text.shareToEnter : text.shareToFollow}</h2>
        <ShareLink label={text.link} url={url} text={sentence} withQr />
      </section>
      <section class="stack tight">
        <h2>{describeGame(settings.rules, words().settings)}</h2>
        <TableRules rules={settings.rules} clock={settings.inPerson ? undefined : settings.clock} />
        <div class="table-rules">
          {settings.rated && <p>{text.ratedNote}</p>}
          {model.winnersStay && <p>{organising.formatHints.WINNERS_STAY}</p>}
          {model.solo && <p>{hints[Partners[settings.partners]]}</p>}
          {model.winnersStay && (
            <p>
              {settings.lineMinutes ? winnersStay.openFor(settings.lineMinutes) : winnersStay.openUntilEnded}
            </p>
          )}
          {settings.roundMinutes > 0 && <p>{text.roundLasts(settings.roundMinutes)}</p>}
          {settings.roundDays > 0 && <LeagueTerms model={model} />}
          {!settings.inPerson && !settings.roundDays && <p>{text.tableWaits(settings.noShowMinutes)}</p>}
          <p>{text.organisers([tournament.organiser, ...tournament.deputies].map(playerName).join(", "))}</p>
        </div>
      </section>
    </div>
  );
}
