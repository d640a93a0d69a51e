import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { matches } from "./nameSearch";
import { printing } from "./printing";
import "./LongList.css";

const PAGE_SIZE = 64;
const SEARCH_ABOVE = 10;

interface Props<T> {
  items: T[];
  /** How many to draw at first. */
  first: number;
  /** The label of a search field, and the text of an item that it looks in. */
  search?: [label: string, textOf: (item: T) => string];
  /** An item that is drawn however far down it is, such as the reader's own. */
  keep?(item: T): boolean;
  children(shown: T[]): ComponentChildren;
}

/** Draws a long list a part at a time, for the sake of a cheap phone. All of it is printed. */
export function LongList<T>({ items, first, search, keep, children }: Props<T>) {
  const { ratings: text, tournaments } = pageWords();
  const [count, setCount] = useState(first);
  const [typed, setTyped] = useState("");
  const wanted = typed.trim();
  const found = search && wanted ? items.filter((item) => matches(search[1](item), wanted)) : items;
  const shown = printing.value ? items : found.filter((item, index) => index < count || keep?.(item));
  return (
    <>
      {search && (items.length > SEARCH_ABOVE || typed) && (
        <input
          class="list-search"
          type="search"
          aria-label={search[0]}
          placeholder={search[0]}
          maxLength={60}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      )}
      {children(shown)}
      {wanted && found.length === 0 && <p class="hint">{tournaments.nobodyFound}</p>}
      {shown.length < found.length && (
        <button type="button" class="link centred" onClick={() => setCount(count + PAGE_SIZE)}>
          {text.more}
        </button>
      )}
    </>
  );
}
