import { BotLevel } from "../gen/kozel/v1/rules_pb";
import { practise } from "../lobby/Practise";
import { pageWords, words } from "../messages/language";
import { inbox } from "../net/inbox";
import { asGuest, me, sessionFault, siteInfo } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { ANY_GAME, joinQueue } from "../queue/search";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { goTo } from "../ui/navigation";
import { useRequest } from "../ui/request";

/** Looks for the game that the lessons taught, unless the player is in the queue already. */
async function findGame(): Promise<void> {
  if (!inbox.value.queue) await joinQueue({ ...ANY_GAME, anyGame: false });
  goTo("/");
}

/** The way from the last lesson to a table: with bots where the site has them, and otherwise with people. */
export function FirstMatch() {
  const { site, matchmaking } = words();
  const { lessons } = pageWords();
  const { busy, fault, run } = useRequest();
  if (!siteInfo.value || me.value === undefined) return <Loading fault={sessionFault.value} />;
  const { practiceTables } = siteInfo.value;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const start = practiceTables ? () => practise("kozel", BotLevel.EASY) : findGame;
    void run(() => asGuest(typedName.value, start));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p class="centred">{practiceTables ? lessons.withBots : lessons.withPeople}</p>
      <NameField />
      <ErrorMessage fault={fault} />
      <button type="submit" class="button primary large" disabled={busy}>
        {practiceTables ? site.practise : matchmaking.find}
      </button>
      <div class="buttons">
        <a class="button" href="/new">
          {lessons.inviteFriends}
        </a>
        <a class="button" href="/puzzles">
          {lessons.solvePuzzle}
        </a>
      </div>
    </form>
  );
}
