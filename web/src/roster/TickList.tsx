import { useState } from "preact/hooks";
import { pageWords } from "../messages/language";
import { LongList } from "../ui/LongList";
import { matches } from "../ui/nameSearch";
import { TickBox } from "../ui/TickBox";
import { LONGEST_NAME } from "./api";
import { type Draft, newcomerId, type Row } from "./draft";
import { keyOf } from "./names";
import { alphabetically } from "./order";
import "./TickList.css";

const SHOWN_AT_FIRST = 64;

interface Props {
  rows: Row[];
  draft: Draft;
  onChange(draft: Draft): void;
}

export function TickList({ rows, draft, onChange }: Props) {
  const { roster: text } = pageWords();
  const [typed, setTyped] = useState("");
  const name = typed.trim().replace(/\s+/g, " ");
  const tick = (ids: string[], ticked: boolean, newcomers = draft.newcomers) => {
    onChange({
      ...draft,
      newcomers,
      ticks: { ...draft.ticks, ...Object.fromEntries(ids.map((id) => [id, ticked])) },
    });
    setTyped("");
  };
  const exact = rows.find((row) => keyOf(row.name) === keyOf(name));
  const found = alphabetically(
    rows.filter((row) => matches(row.name, name)),
    (row) => row.name,
  );
  const add = () => tick([newcomerId(name)], true, [...draft.newcomers, name]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (exact) tick([exact.id], true);
    else if (name && found.length === 0) add();
  };
  const isNew = (row: Row) => row.id === newcomerId(row.name);
  const regulars = found.filter((row) => row.regular);
  const groups: [string, Row[]][] = [
    [text.newcomers, found.filter(isNew)],
    [text.cameLastTime, regulars],
    [text.others, found.filter((row) => !row.regular && !isNew(row))],
  ];
  const shown = groups.filter(([, own]) => own.length > 0);
  const regularIds = regulars.map(({ id }) => id);
  return (
    <>
      <form class="stack" onSubmit={submit}>
        <input
          type="text"
          aria-label={text.findOrAdd}
          placeholder={text.findOrAdd}
          autocomplete="off"
          autocapitalize="words"
          maxLength={LONGEST_NAME}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      {shown.map(([title, own]) => (
        <section key={title} class="stack tight">
          {(shown.length > 1 || own === regulars) && (
            <div class="tick-heading">
              <h2>{title}</h2>
              {own === regulars && !name && own.some(({ ticked }) => !ticked) && (
                <button type="button" class="link" onClick={() => tick(regularIds, true)}>
                  {text.tickAll}
                </button>
              )}
            </div>
          )}
          <LongList items={own} first={SHOWN_AT_FIRST} keep={({ ticked }) => ticked}>
            {(listed) => (
              <ul class="tick-list">
                {listed.map((row) => (
                  <li key={row.id}>
                    <TickBox checked={row.ticked} onChange={(ticked) => tick([row.id], ticked)}>
                      {row.name}
                    </TickBox>
                  </li>
                ))}
              </ul>
            )}
          </LongList>
        </section>
      ))}
      {/* This comes last, since one of the names that were found is likely to be meant. */}
      {name && !exact && (
        <button type="button" class="button" onClick={add}>
          {text.addNewcomer(name)}
        </button>
      )}
    </>
  );
}
