import type { ComponentChildren } from "preact";
import type { Game, Placing } from "../gen/kozel/v1/tournament_pb";
import { words } from "../messages/language";
import { signed } from "../messages/signed";
import { Icon } from "../ui/Icon";
import { describeDecision, describePair, describePeople, describePoints } from "./describe";
import { hasTwoPairs } from "./games";
import type { TournamentModel } from "./model";
import { SheetMark } from "./SheetReport";
import { hasSoloRounds, rowsOf, sittingOut } from "./solo";
import type { ListPanel } from "./wallLayout";
import { hasValidResult, tablesOf, waitingIn } from "./winnersStay/line";
import { WallPlaceInLine, WallWaitingTable } from "./winnersStay/WallRows";
import "./WallList.css";

/** One page of the wall's entries, games or standings. */
export function WallList({ model, panel }: { model: TournamentModel; panel: ListPanel }) {
  const { tournaments: text, winnersStay } = model.words;
  const { kind, start, end, columns, rows, lines, fontSize } = panel;
  const games = rowsOf(model.settings, model.round?.games ?? []);
  const list = <T,>(
    title: string,
    legend: string,
    all: T[],
    row: (item: T, number: number) => ComponentChildren,
  ) => (
    <section class="wall-list">
      <header>
        <h2>{title}</h2>
        <span>{legend}</span>
      </header>
      <ol
        style={{
          fontSize: `${fontSize}vmin`,
          gridTemplate: `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`,
          "--lines": lines,
        }}
      >
        {all.slice(start, end).map((item, index) => row(item, start + index + 1))}
      </ol>
    </section>
  );
  switch (kind) {
    case "entries":
      return list(text.pairCount(model.playing.length), "", model.playing, ({ pair, checkedIn }, number) => (
        <li key={number} class="wall-row">
          <span class="wall-rank">{number}</span>
          <span class="wall-name">{describePair(pair)}</span>
          {checkedIn && model.tournament.checkInOpen && <Icon name="tick" label={text.checkedIn} />}
        </li>
      ));
    case "line":
      return list(winnersStay.line, "", waitingIn(model.tournament), (entry, place) => (
        <WallPlaceInLine key={entry} {...{ model, entry, place }} />
      ));
    case "games":
      if (model.winnersStay) {
        const played = winnersStay.gamesPlayed(games.filter(hasValidResult).length);
        return list(text.allTables, played, tablesOf(model.tournament), (table) =>
          table.game ? (
            <WallGame key={table.number} model={model} game={table.game} table={table.number} />
          ) : (
            <WallWaitingTable key={table.number} model={model} table={table} />
          ),
        );
      }
      return list(
        end - start < games.length ? text.tables(start + 1, end) : text.allTables,
        text.resultsIn(...model.resultsIn),
        games,
        (game, table) => <WallGame key={table} model={model} game={game} table={table} />,
      );
    case "standings":
      return list(
        text.views.standings,
        `${hasSoloRounds(model.settings) ? model.words.solo.points : text.wins} · ${model.winnersStay ? winnersStay.longestRun : text.difference}`,
        model.tournament.standings,
        (placing) => <WallPlacing key={placing.entry} model={model} placing={placing} />,
      );
  }
}

function WallGame({ model, game, table }: { model: TournamentModel; game: Game; table: number }) {
  const round = model.tournament.rounds.length;
  if (hasSoloRounds(model.settings) && sittingOut([game]).length > 0) return <WallSittingOut model={model} />;
  return (
    <li class="wall-game" data-decided={game.decision > 0 || undefined}>
      <b>{hasTwoPairs(game) ? table : "—"}</b>
      <div>
        {game.entries.map((entry, side) => (
          <p key={side} data-won={(entry > 0 && game.winner === entry) || undefined}>
            <span class="wall-name">
              {entry ? describePair(model.sideIn(round, game, side)) : describeDecision(game)}
            </span>
            <SheetMark model={model} game={game} side={side} />
            {game.score[side] ??
              (entry > 0 && game.winner === entry && <Icon name="tick" label={words().table.won} />)}
          </p>
        ))}
      </div>
    </li>
  );
}

function WallSittingOut({ model }: { model: TournamentModel }) {
  const entries = sittingOut(model.round?.games ?? []);
  return (
    <li class="wall-game" data-decided>
      <b>—</b>
      <div>
        <p>
          <span class="wall-name wall-sitting-out">
            {model.words.solo.sittingOut(entries.length)}: {describePeople(model, entries)}
          </span>
        </p>
      </div>
    </li>
  );
}

function WallPlacing({ model, placing }: { model: TournamentModel; placing: Placing }) {
  const { place, entry, wins, difference, apart, longestRun } = placing;
  return (
    <li class="wall-row" data-leads={(place === 1 && wins > 0) || undefined}>
      <span class="wall-rank">{place || "—"}</span>
      <span class="wall-name">{describePair(model.entry(entry)?.pair)}</span>
      {hasSoloRounds(model.settings) ? <b>{describePoints(placing.points)}</b> : <b>{!apart && wins}</b>}
      <span class="wall-difference">{model.winnersStay ? longestRun : !apart && signed(difference)}</span>
    </li>
  );
}
