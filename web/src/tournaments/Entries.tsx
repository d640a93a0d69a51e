import { useState } from "preact/hooks";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import { usesRoster } from "../roster/RosterNames";
import { Icon } from "../ui/Icon";
import { LongList } from "../ui/LongList";
import { Rank } from "../ui/Rank";
import { describeEntry, describeInFull, describePair } from "./describe";
import { AddDialog, EntryDialog } from "./EntryDialog";
import { EntryFaces } from "./EntryFaces";
import { ListDialog } from "./ListDialog";
import { isLive, type TournamentModel } from "./model";
import { takesLatecomers } from "./progress";
import "./games.css";

const ENTRIES_AT_FIRST = 32;

export function Entries({ model }: { model: TournamentModel }) {
  const { tournaments: text, organising, lists, roster } = model.words;
  const [shown, setShown] = useState<"add" | "list" | number>();
  const close = () => setShown(undefined);
  const { tournament, settings, playing } = model;
  const chosen = typeof shown === "number" && model.entry(shown);
  const groups: [string, Entry[]][] = [
    [text.pairCount(playing.length), playing],
    [text.waitingList, model.waiting],
    [text.out, tournament.entries.filter((entry) => !isLive(entry) && entry.state !== EntryState.DELETED)],
  ];
  const rows = groups.flatMap(([, entries], group) =>
    entries.map((entry, index) => ({ entry, group, number: index + 1 })),
  );
  const ticked = model.organised && usesRoster(tournament);
  return (
    <div class="stack">
      {ticked && !model.over && (
        <a class={model.hasTable ? "button" : "button primary"} href={`${model.path}/came`}>
          {roster.tickWhoCame}
        </a>
      )}
      {model.organised && !model.over && takesLatecomers(tournament) && (
        <div class="buttons">
          <button type="button" class="button" onClick={() => setShown("add")}>
            {organising.add}
          </button>
          {settings.inPerson && (
            <button
              type="button"
              class={model.hasTable || ticked ? "button" : "button primary"}
              onClick={() => setShown("list")}
            >
              {lists.list}
            </button>
          )}
        </div>
      )}
      {rows.length === 0 && !(settings.inPerson && model.organised) && (
        <p class="hint">{settings.inPerson ? text.nobodyTypedIn : text.nobodyYet}</p>
      )}
      <LongList
        items={rows}
        first={ENTRIES_AT_FIRST}
        search={[text.findPair, ({ entry }) => describeInFull(entry.pair)]}
        keep={({ entry }) => entry === model.own}
      >
        {(listed) =>
          groups.map(([title], group) => {
            const own = listed.filter((row) => row.group === group);
            return (
              own.length > 0 && (
                <section key={group} class="stack tight">
                  {(group > 0 || model.started) && <h2>{title}</h2>}
                  <ol class="games printed-two-up">
                    {own.map(({ entry, number }) => (
                      <EntryRow
                        key={entry.number}
                        {...{ model, entry, number }}
                        onEdit={() => setShown(entry.number)}
                      />
                    ))}
                  </ol>
                </section>
              )
            );
          })
        }
      </LongList>
      {shown === "add" && <AddDialog model={model} onClose={close} />}
      {shown === "list" && <ListDialog model={model} onClose={close} />}
      {chosen && <EntryDialog model={model} entry={chosen} onClose={close} />}
    </div>
  );
}

interface RowProps {
  model: TournamentModel;
  entry: Entry;
  number: number;
  onEdit(): void;
}

function EntryRow({ model, entry, number, onEdit }: RowProps) {
  // A typed name can be corrected even once the tournament is cancelled.
  const editable = model.settings.inPerson
    ? model.organised || model.owned
    : model.organised && (!model.over || entry.state !== EntryState.IN);
  const name = describePair(entry.pair);
  return (
    <li class={entry === model.own ? "game with-faces yours" : "game with-faces"}>
      <Rank place={number} />
      <EntryFaces pair={entry.pair} />
      <div>
        <p>{name}</p>
        <small>{describeEntry(model, entry)}</small>
      </div>
      {editable && (
        <button type="button" class="plain" aria-label={model.words.organising.edit(name)} onClick={onEdit}>
          <Icon name="pencil" />
        </button>
      )}
    </li>
  );
}
