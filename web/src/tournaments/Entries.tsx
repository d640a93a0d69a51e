import { useState } from "preact/hooks";
import { type Entry, EntryState } from "../gen/kozel/v1/tournament_pb";
import { usesRoster } from "../roster/RosterNames";
import { LongList } from "../ui/LongList";
import { describeEntry, describeInFull } from "./describe";
import { AddEntryDialog, EntryDialog } from "./EntryDialog";
import { EntryRow } from "./EntryRow";
import { takesLatecomers } from "./games";
import { ListDialog } from "./ListDialog";
import { isLive, type TournamentModel } from "./model";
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
    entries.map((entry, index) => ({ entry, group, place: index + 1 })),
  );
  const ticksWhoCame = model.isOrganiser && usesRoster(tournament);
  // A typed name can be corrected even once the tournament is cancelled.
  const isEditable = ({ state }: Entry) =>
    settings.inPerson
      ? model.isOrganiser || model.isOwner
      : model.isOrganiser && (!model.over || state !== EntryState.IN);
  return (
    <div class="stack">
      {ticksWhoCame && !model.over && (
        <a class={model.hasTable ? "button" : "button primary"} href={`${model.path}/came`}>
          {roster.tickWhoCame}
        </a>
      )}
      {model.isOrganiser && !model.over && takesLatecomers(tournament) && (
        <div class="buttons">
          <button type="button" class="button" onClick={() => setShown("add")}>
            {organising.add}
          </button>
          {settings.inPerson && (
            <button
              type="button"
              class={model.hasTable || ticksWhoCame ? "button" : "button primary"}
              onClick={() => setShown("list")}
            >
              {lists.list}
            </button>
          )}
        </div>
      )}
      {rows.length === 0 && !(settings.inPerson && model.isOrganiser) && (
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
                    {own.map(({ entry, place }) => (
                      <EntryRow
                        key={entry.number}
                        {...{ model, entry, place }}
                        detail={describeEntry(model, entry)}
                        onEdit={isEditable(entry) ? () => setShown(entry.number) : undefined}
                      />
                    ))}
                  </ol>
                </section>
              )
            );
          })
        }
      </LongList>
      {shown === "add" && <AddEntryDialog model={model} onClose={close} />}
      {shown === "list" && <ListDialog model={model} onClose={close} />}
      {chosen && <EntryDialog model={model} entry={chosen} onClose={close} />}
    </div>
  );
}
