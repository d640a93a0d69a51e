import { useState } from "preact/hooks";
import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { Rank } from "../ui/Rank";
import { type Draft, drawnPairs, type Pairing, type Row, withoutPair, withPair } from "./draft";
import { alphabetically } from "./order";
import "./PairUp.css";

interface Props {
  rows: Row[];
  pairing: Pairing;
  draft: Draft;
  /** Names the entry of somebody whose partner is not on the list. */
  entryOf(personId: string): string;
  onChange(draft: Draft): void;
}

export function PairUp({ rows, pairing: { saved, added, alone }, draft, entryOf, onChange }: Props) {
  const { roster: text } = pageWords();
  const [tapped, setTapped] = useState<string>();
  const first = alone.find((id) => id === tapped);
  const nameOf = (id: string) => rows.find((row) => row.id === id)?.name ?? "";
  const choose = (id: string) => {
    if (first && first !== id) onChange(withPair(draft, [first, id]));
    setTapped(first ? undefined : id);
  };
  const pairs = [...saved, ...added];
  return (
    <>
      {alone.length > 0 && (
        <section class="stack tight">
          <h2>{text.noPartner}</h2>
          <p class="hint">{alone.length > 1 ? text.tapTwo : text.oddOne}</p>
          <div class="unpaired">
            {alphabetically(alone, nameOf).map((id) => (
              <button key={id} type="button" aria-pressed={id === first} onClick={() => choose(id)}>
                {nameOf(id)}
              </button>
            ))}
          </div>
          {alone.length > 1 && (
            <button
              type="button"
              class="button"
              onClick={() => onChange(withPair(draft, ...drawnPairs(alone)))}
            >
              {alone.length > 2 ? text.drawPairs : text.pairThem}
            </button>
          )}
        </section>
      )}
      {pairs.length > 0 && (
        <section class="stack tight">
          <h2>{text.pairs}</h2>
          <ol class="made-pairs">
            {pairs.map((ids, place) => {
              const names = ids.length > 1 ? ids.map(nameOf).join(words().table.and) : entryOf(ids.join());
              return (
                <li key={ids.join()}>
                  <Rank place={place + 1} />
                  <p>{names}</p>
                  <button
                    type="button"
                    class="plain"
                    aria-label={text.part(names)}
                    onClick={() => onChange(withoutPair(draft, ids))}
                  >
                    <Icon name="close" />
                  </button>
                </li>
              );
            })}
          </ol>
        </section>
      )}
    </>
  );
}
