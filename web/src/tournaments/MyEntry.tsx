import { useState } from "preact/hooks";
import { useScreenAwake } from "../device/wakeLock";
import { Decision, type Entry, EntryState, type Game, Lapse } from "../gen/kozel/v1/tournament_pb";
import { words } from "../messages/language";
import { hasAccount, me } from "../net/session";
import { tournaments } from "../net/tournamentsApi";
import { useIsOutsider } from "../players/membership";
import { useMyPeople } from "../players/myPeople";
import { pairName } from "../players/names";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useRequest } from "../ui/request";
import { describePair } from "./describe";
import { EntryFaces } from "./EntryFaces";
import { hasGameToCome, hasTwoPairs, tableNumberOf, takesLatecomers } from "./games";
import { MyGame } from "./MyGame";
import { isLive, type TournamentModel } from "./model";
import { describeLeavingMatch, describeMyPlace } from "./winnersStay/myPlace";
import "./MyEntry.css";

/** Lets the reader enter an online tournament, and then says what their pair is to do. */
export function MyEntry({ model }: { model: TournamentModel }) {
  const { own } = model;
  if (model.settings.inPerson || model.over || me.value === undefined) return null;
  return own && isLive(own) ? <Entered model={model} own={own} /> : <Entering model={model} />;
}

function Entering({ model }: { model: TournamentModel }) {
  const { site, errors } = words();
  const { tournaments: text, people, account } = model.words;
  const { busy, fault, run } = useRequest();
  const myPeople = useMyPeople().value;
  const pairs = model.solo ? undefined : myPeople?.pairs;
  const { own, tournament, settings } = model;
  const outsider = useIsOutsider(!!tournament.clubName, settings.clubId);
  if (own?.state === EntryState.REMOVED) return <p class="note">{text.youWereRemoved}</p>;
  // Most who come to a running tournament, or run one, are not there to enter it.
  const likelyToEnter = !!own || !((model.started && !model.winnersStay) || model.isOrganiser);
  if (tournament.line?.closed) return likelyToEnter && <p class="note">{model.words.winnersStay.isClosed}</p>;
  if (model.knockout && model.started) return own ? <p class="note">{text.youAreOut}</p> : null;
  if (!hasAccount.value) {
    return (
      likelyToEnter && (
        <p class="note">
          {text.accountNeeded} <a href="/register">{site.register}</a> ·{" "}
          <a href="/sign-in">{account.haveAccount}</a>
        </p>
      )
    );
  }
  if (outsider) return likelyToEnter && <p class="note">{errors.MEMBERS_ONLY}</p>;

  const enter = (pairId?: string) =>
    run(() => tournaments.enterTournament({ tournamentId: tournament.id, pairId }).finally(model.refresh));
  return (
    <>
      {own?.state === EntryState.ABSENT && <p class="note">{text.youWereAbsent}</p>}
      {!!own?.lapse && (
        <p class="note">{own.lapse === Lapse.PAIR_PARTED ? text.youParted : text.youLapsed}</p>
      )}
      {model.solo && (
        <button
          type="button"
          class={likelyToEnter && !model.isOrganiser ? "button primary large" : "button"}
          disabled={busy}
          onClick={() => enter()}
        >
          {model.words.solo.enter}
        </button>
      )}
      {likelyToEnter && pairs?.length === 0 && (
        <p class="note">
          {text.pairNeeded} <a href="/people">{people.invitePartner}</a>
        </p>
      )}
      {pairs?.map(({ pair }) => (
        <button
          key={pair?.id}
          type="button"
          class={
            likelyToEnter && pairs.length === 1 && !model.isOrganiser ? "button primary large" : "button"
          }
          disabled={busy}
          onClick={() => enter(pair?.id)}
        >
          {text.enter(pairName(pair))}
        </button>
      ))}
      <ErrorMessage fault={fault} />
    </>
  );
}

function Entered({ model, own }: { model: TournamentModel; own: Entry }) {
  const { tournaments: text } = model.words;
  const { fault, run } = useRequest();
  const [leaving, setLeaving] = useState(false);
  useScreenAwake(model.started && !model.settings.roundDays);
  const withdraw = () =>
    run(() => tournaments.withdrawEntry({ tournamentId: model.tournament.id }).finally(model.refresh));
  const games = model.round?.games ?? [];
  const index = games.findIndex((game) => model.isOwn(game) && !(model.winnersStay && game.decision));
  const game = games[index];
  const toPlay = game && hasTwoPairs(game) && !game.decision && own.state === EntryState.IN;
  return (
    <div class="my-entry">
      {toPlay ? (
        <MyGame model={model} game={game} table={tableNumberOf(game, index + 1)} />
      ) : (
        <div class="my-next-step">
          <EntryFaces pair={own.pair} />
          <p role="status">
            <b>{describePair(own.pair)}</b>
            {describeNextStep(model, own)}
          </p>
        </div>
      )}
      <button type="button" class="link" onClick={() => setLeaving(true)}>
        {text.withdraw}
      </button>
      <ErrorMessage fault={fault} />
      {leaving && (
        <Confirm
          action={text.withdraw}
          warning={describeWithdrawal(model, toPlay ? game : undefined)}
          onConfirm={withdraw}
          onClose={() => setLeaving(false)}
        />
      )}
    </div>
  );
}

function describeWithdrawal(model: TournamentModel, toPlay: Game | undefined): string {
  const { tournaments: text, arranged } = model.words;
  if (model.winnersStay && toPlay?.started) return describeLeavingMatch(model, toPlay);
  if (toPlay?.arrangementId && !toPlay.started) return arranged.withdrawWarning;
  return model.settings.rated ? text.withdrawRatedWarning : text.withdrawWarning;
}

function describeNextStep(model: TournamentModel, { number, state, checkedIn }: Entry): string {
  const { tournaments: text } = model.words;
  const { round, settings, tournament } = model;
  if (state === EntryState.WAITING && tournament.line?.closed) return model.words.winnersStay.isClosed;
  if (state === EntryState.WAITING && !takesLatecomers(tournament)) return text.tooLateToEnter;
  if (state === EntryState.WAITING) return round ? text.youAwaitAdmission : text.youWait;
  if (!round && settings.checkInMinutes && !checkedIn) return text.youMustCheckIn(settings.checkInMinutes);
  if (!round) return (settings.roundDays ? model.words.arranged : text).youAreIn;
  if (model.winnersStay) return describeMyPlace(model);
  const game = round.games.find((game) => model.isOwn(game));
  if (!hasGameToCome(tournament, number)) return text.youHaveNoMoreGames;
  if (game?.excused.includes(number)) return model.words.solo.youAreExcused;
  const rests = game && (!hasTwoPairs(game) || game.decision === Decision.BYE);
  if (settings.roundDays)
    return rests ? model.words.arranged.noGameThisRound : model.words.arranged.awaitRound;
  return rests ? text.youHaveBye : text.youAwaitRound;
}
