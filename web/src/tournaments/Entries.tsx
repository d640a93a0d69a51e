import { useState } from "preact/hooks";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { tellEntry, tellPair } from "./describe";
import { AddDialog, EntryDialog } from "./EntryDialog";
import { ListDialog } from "./ListDialog";
import { type Evening, isLive } from "./model";

export function Entries({ evening }: { evening: Evening }) {
  const { tournaments: text, organising, lists } = pageWords();
  const [shown, setShown] = useState<"add" | "list" | number>();
  const close = () => setShown(undefined);
  const { tournament, settings } = evening;
  const chosen = typeof shown === "number" && evening.entry(shown);
  const playing = tournament.entries.filter(({ state }) => state === EntryState.IN);
  const groups: [string, Entry[]][] = [
    [
      evening.started ? text.pairCount(playing.length) : text.entered(playing.length, settings.maxPairs),
      playing,
    ],
    [text.waitingList, evening.waiting],
    [text.out, tournament.entries.filter((entry) => !isLive(entry) && entry.state !== EntryState.DELETED)],
  ];
  return (
    <div class="stack">
      {evening.organised && !evening.over && (
        <div class="buttons">
          <button type="button" class="button" onClick={() => setShown("add")}>
            {organising.add}
          </button>
          {settings.inPerson && (
            <button type="button" class="button" onClick={() => setShown("list")}>
              {lists.list}
            </button>
          )}
        </div>
      )}
      {groups.every(([, entries]) => entries.length === 0) && (
        <p class="hint">{settings.inPerson ? text.nobodyTypedIn : text.nobodyYet}</p>
      )}
      {groups.map(
        ([title, entries]) =>
          entries.length > 0 && (
            <section key={title} class="stack tight">
              <h2>{title}</h2>
              <ol class="games">
                {entries.map((entry, index) => (
                  <li key={entry.number} class={entry === evening.own ? "game yours" : "game"}>
                    <span class="table-number">{index + 1}</span>
                    <div>
                      <p>{tellPair(entry.pair)}</p>
                      <small>{tellEntry(evening, entry)}</small>
                    </div>
                    {evening.organised &&
                      (settings.inPerson || !evening.over || entry.state !== EntryState.IN) && (
                        <button
                          type="button"
                          class="plain"
                          aria-label={organising.mend(tellPair(entry.pair))}
                          onClick={() => setShown(entry.number)}
                        >
                          <Icon name="pencil" />
                        </button>
                      )}
                  </li>
                ))}
              </ol>
            </section>
          ),
      )}
      {shown === "add" && <AddDialog evening={evening} onClose={close} />}
      {shown === "list" && <ListDialog evening={evening} onClose={close} />}
      {chosen && <EntryDialog evening={evening} entry={chosen} onClose={close} />}
    </div>
  );
}
