import { pageWords, words } from "../messages/language";
import { playerName } from "../players/names";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { Copyable } from "../ui/Copyable";
import { QrCode } from "../ui/QrCode";
import type { TournamentModel } from "./model";
import "../rules/TableRules.css";
import "./About.css";

export function About({ model: { settings, tournament, path } }: { model: TournamentModel }) {
  const { tournaments: text } = pageWords();
  const url = location.origin + path;
  return (
    <div class="stack">
      <section class="card stack tight">
        <h2>{describeGame(settings.rules, words().settings)}</h2>
        <TableRules rules={settings.rules} clock={settings.inPerson ? undefined : settings.clock} />
        <div class="table-rules">
          {settings.roundMinutes > 0 && <p>{text.roundLasts(settings.roundMinutes)}</p>}
          {!settings.inPerson && <p>{text.tableWaits(settings.noShowMinutes)}</p>}
          <p>{text.organisers([tournament.organiser, ...tournament.deputies].map(playerName).join(", "))}</p>
        </div>
      </section>
      <section class="card stack share">
        <h2>{settings.inPerson ? text.shareToFollow : text.shareToEnter}</h2>
        <QrCode url={url} />
        <Copyable label={text.link} text={url} shared={{ title: settings.name, url }} />
      </section>
    </div>
  );
}
