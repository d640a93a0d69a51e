import { pageWords, words } from "../messages/language";
import { Cup } from "../ui/Cup";
import { describeDecision, describePair, describeRound } from "./describe";
import { hasTwoPairs } from "./games";
import { type Columns, type Slot, tableRange, thirdPlaceOf } from "./knockout";
import type { TournamentModel } from "./model";
import "./BracketTree.css";

interface Props {
  model: TournamentModel;
  columns: Columns;
  /** On a wall: each column's share of the width, and whether the halves face each other. */
  wall?: { widths: number[]; mirrored: boolean };
}

/** A bracket, or a part of one, with lines from each two games to the one that their winners play. */
export function BracketTree({ model, columns, wall }: Props) {
  const { tournaments: text } = pageWords();
  const root = columns.length - 1;
  const present = model.tournament.rounds.length;
  const whole = columns.map((slots, depth) => ({ slots, depth, turned: false }));
  const half = (turned: boolean) =>
    whole.slice(0, root).map(({ slots, depth }) => ({
      slots: turned ? slots.slice(slots.length / 2) : slots.slice(0, slots.length / 2),
      depth,
      turned,
    }));
  const drawn = wall?.mirrored ? [...half(false), ...whole.slice(root), ...half(true).reverse()] : whole;
  const third = thirdPlaceOf(model.tournament);
  // On a wall nobody can scroll to the rest of a round, so a part says which tables it has.
  const titleOf = (round: number, slots: Slot[]) =>
    wall && round === present && columns[root]?.[0]?.round !== model.tournament.roundsPlanned
      ? text.tables(...tableRange([slots]))
      : describeRound(model, round);
  const box = (slot: Slot) => <Box model={model} slot={slot} linked={!wall} />;
  return (
    <div class={wall ? "bracket on-wall" : "bracket"}>
      {drawn.map(({ slots, depth, turned }, index) => {
        const round = slots[0]?.round ?? 0;
        const final = round === model.tournament.roundsPlanned;
        return (
          <div
            key={index}
            class={turned ? "bracket-round turned" : "bracket-round"}
            aria-current={round === present && !model.over ? "step" : undefined}
            style={wall && { flex: `${wall.widths[depth]} 1 0` }}
          >
            {wall && round > present + 1 ? <span /> : <h2>{titleOf(round, slots)}</h2>}
            <ol data-fed={depth > 0 || undefined} data-feeds={depth < root || wall?.mirrored || undefined}>
              {slots.map((slot) =>
                final ? (
                  <li key={slot.table} class="bracket-final">
                    <Cup />
                    {box(slot)}
                    {third && (
                      <div class="bracket-third">
                        <small>{text.forThirdPlace}</small>
                        {box(third)}
                      </div>
                    )}
                  </li>
                ) : (
                  <li key={slot.table}>{box(slot)}</li>
                ),
              )}
            </ol>
          </div>
        );
      })}
    </div>
  );
}

function Box({ model, slot, linked }: { model: TournamentModel; slot: Slot; linked: boolean }) {
  const { round, table, entries, game } = slot;
  const href = linked && game?.started && game.tableId ? `/t/${game.tableId}` : undefined;
  const Tag = href ? "a" : "div";
  const awaited = game && !game.decision && hasTwoPairs(game) && !model.over;
  return (
    <Tag class={game && hasTwoPairs(game) ? "bracket-game" : "bracket-game unplayed"} href={href}>
      {awaited && <b title={pageWords().tournaments.table(table)}>{table}</b>}
      <div>
        {entries.map((entry, side) => {
          const name = entry ? describePair(model.pairIn(round, entry)) : game && describeDecision(game);
          const won = entry > 0 && game?.winner === entry;
          return (
            <p
              key={side}
              data-result={won ? "won" : game?.decision ? "lost" : undefined}
              data-yours={(linked && entry === model.own?.number) || undefined}
            >
              <span title={name}>{name}</span>
              {won && <span class="visually-hidden">{words().table.won}</span>}
              <span>{game?.score[side]}</span>
            </p>
          );
        })}
      </div>
    </Tag>
  );
}
