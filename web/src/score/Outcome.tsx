import type { ComponentChildren } from "preact";
import { pageWords } from "../messages/language";
import "./Outcome.css";

interface Props {
  names: string[];
  /** By side; empty for a forfeit. */
  score: number[];
  winner: number | undefined;
  look?: "good" | "bad";
  children: ComponentChildren;
}

/** A tournament game's result, with a word on how it stands. */
export function Outcome({ names, score, winner, look, children }: Props) {
  const { score: text, organising } = pageWords();
  return (
    <div class={`stack tight note ${look ?? ""}`} role="status">
      <h2>{winner === undefined ? text.noWinner : organising.wins(names[winner] ?? "")}</h2>
      {names.map((name, side) => (
        <p key={side} class="outcome-side">
          {name}
          <b>{score[side]}</b>
        </p>
      ))}
      <p>{children}</p>
    </div>
  );
}
