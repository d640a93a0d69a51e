import { useState } from "preact/hooks";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import { pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";
import { describeEntry, describePair } from "./describe";
import { AddDialog, EntryDialog } from "./EntryDialog";
import { ListDialog } from "./ListDialog";
import { isLive, type TournamentModel } from "./model";
import "./games.css";

export function Entries({ model }: { model: TournamentModel }) {
  const { tournaments: text, organising, lists } = pageWords();
  const [shown, setShown] = useState<"add" | "list" | number>();
  const close = () => setShown(undefined);
  const { tournament, settings } = model;
  const chosen = typeof shown === "number" && model.entry(shown);
  const playing = tournament.entries.filter(({ state }) => state === EntryState.IN);
  const groups: [string, Entry[]][] = [
    [
      model.started ? text.pairCount(playing.length) : text.entered(playing.length, settings.maxPairs),
      playing,
    ],
    [text.waitingList, model.waiting],
    [text.out, tournament.entries.filter((entry) => !isLive(entry) && entry.state !== EntryState.DELETED)],
  ];
  return (
    <div class="stack">
      {model.organised && !model.over && (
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
              <ol class="games printed-two-up">
                {entries.map((entry, index) => (
                  <li key={entry.number} class={entry === model.own ? "game yours" : "game"}>
                    <span class="table-number">{index + 1}</span>
                    <div>
                      <p>{describePair(entry.pair)}</p>
                      <small>{describeEntry(model, entry)}</small>
                    </div>
                    {model.organised &&
                      (settings.inPerson || !model.over || entry.state !== EntryState.IN) && (
                        <button
                          type="button"
                          class="plain"
                          aria-label={organising.edit(describePair(entry.pair))}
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
      {shown === "add" && <AddDialog model={model} onClose={close} />}
      {shown === "list" && <ListDialog model={model} onClose={close} />}
      {chosen && <EntryDialog model={model} entry={chosen} onClose={close} />}
    </div>
  );
}
