import { useState } from "preact/hooks";
import { useScreenAwake } from "../device/feedback";
import { Decision, type Entry, EntryState, Lapse, RoundState } from "../gen/kozel/v1/tournament_pb";
import { pageWords, words } from "../messages/language";
import { tournaments } from "../net/api";
import { hasAccount, me } from "../net/session";
import { useMyPeople } from "../players/myPeople";
import { pairName } from "../players/names";
import { Confirm } from "../ui/Dialog";
import { Trouble } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { tellPair } from "./describe";
import { type Evening, isLive } from "./model";
import { hasGameToCome, takesLatecomers } from "./progress";

/** Entering an online tournament, and then what the reader's pair is to do. */
export function OwnPart({ evening }: { evening: Evening }) {
  const { own } = evening;
  if (evening.settings.inPerson || evening.over || me.value === undefined) return null;
  return own && isLive(own) ? <Entered evening={evening} own={own} /> : <Entering evening={evening} />;
}

function Entering({ evening }: { evening: Evening }) {
  const { site } = words();
  const { tournaments: text, people, account } = pageWords();
  const { busy, fault, run } = useRequest();
  const pairs = useMyPeople().value?.pairs;
  const { own, tournament } = evening;
  if (own?.state === EntryState.REMOVED) return <p class="note">{text.youWereRemoved}</p>;
  // Most who come to a running tournament, or run one, are not there to enter it.
  const keen = !!own || !(evening.started || evening.organised);
  if (evening.knockout && evening.started) return own ? <p class="note">{text.youAreOut}</p> : null;
  if (!hasAccount.value) {
    return (
      keen && (
        <p class="note">
          {text.accountNeeded} <a href="/register">{site.register}</a> ·{" "}
          <a href="/sign-in">{account.haveAccount}</a>
        </p>
      )
    );
  }
  const enter = (pairId?: string) =>
    run(() => tournaments.enterTournament({ tournamentId: tournament.id, pairId }).finally(evening.refresh));
  return (
    <>
      {own?.state === EntryState.ABSENT && <p class="note">{text.youWereAbsent}</p>}
      {!!own?.lapse && (
        <p class="note">{own.lapse === Lapse.PAIR_PARTED ? text.youParted : text.youLapsed}</p>
      )}
      {keen && pairs?.length === 0 && (
        <p class="note">
          {text.pairNeeded} <a href="/people">{people.invitePartner}</a>
        </p>
      )}
      {pairs?.map(({ pair }) => (
        <button
          key={pair?.id}
          type="button"
          class={keen ? "button primary" : "button"}
          disabled={busy}
          onClick={() => enter(pair?.id)}
        >
          {text.enter(pairName(pair))}
        </button>
      ))}
      <Trouble fault={fault} />
    </>
  );
}

function Entered({ evening, own }: { evening: Evening; own: Entry }) {
  const { tournaments: text } = pageWords();
  const { fault, run } = useRequest();
  const [leaving, setLeaving] = useState(false);
  useScreenAwake(evening.started);
  const withdraw = () =>
    run(() => tournaments.withdrawEntry({ tournamentId: evening.tournament.id }).finally(evening.refresh));
  return (
    <div class="note good own-part">
      <p role="status">
        <b>{tellPair(own.pair)}</b>
        <br />
        {tellPart(evening, own)}
      </p>
      <button type="button" class="link" onClick={() => setLeaving(true)}>
        {text.withdraw}
      </button>
      <Trouble fault={fault} />
      {leaving && (
        <Confirm
          action={text.withdraw}
          warning={text.withdrawWarning}
          onConfirm={withdraw}
          onClose={() => setLeaving(false)}
        />
      )}
    </div>
  );
}

function tellPart(evening: Evening, { number, state, checkedIn }: Entry): string {
  const { tournaments: text } = pageWords();
  const { round, settings, tournament } = evening;
  if (state === EntryState.WAITING && !takesLatecomers(tournament)) return text.tooLateToEnter;
  if (state === EntryState.WAITING) return round ? text.youAwaitAdmission : text.youWait;
  if (!round)
    return settings.checkInMinutes && !checkedIn
      ? text.youMustCheckIn(settings.checkInMinutes)
      : text.youAreIn;
  const table = round.games.findIndex(({ entries }) => entries.includes(number));
  const game = round.games[table];
  const afterwards = hasGameToCome(tournament, number) ? text.youAwaitRound : text.youHaveNoMoreGames;
  if (!game) return afterwards;
  const against = game.entries.find((other) => other !== number);
  if (!against || game.decision === Decision.BYE) {
    return afterwards === text.youAwaitRound ? text.youHaveBye : afterwards;
  }
  if (game.decision && round.state !== RoundState.PAIRED) return afterwards;
  return text.youMeet(table + 1, tellPair(evening.entry(against)?.pair));
}
