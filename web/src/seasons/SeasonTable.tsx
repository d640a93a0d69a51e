import { useState } from "preact/hooks";
import type { Pair } from "../gen/kozel/v1/player_pb";
import type { SeasonEvening, SeasonRow } from "../gen/kozel/v1/season_pb";
import { pageWords } from "../messages/language";
import { myId } from "../net/session";
import { pairName, partnersOf } from "../players/names";
import { Dialog } from "../ui/Dialog";
import { LongList } from "../ui/LongList";
import { Rank } from "../ui/Rank";
import { describeUnbrokenDate, shortDay } from "./describe";
import "./SeasonPage.css";
import "./SeasonTable.css";

const ROWS_AT_FIRST = 40;

export function isMine(who: Pair | undefined): boolean {
  return !!who?.players.some(({ id }) => id && id === myId.value);
}

/**
 * Each row has its evenings' points under it, in cells that wrap as the dates above do, so nothing scrolls.
 */
export function SeasonTable({ rows, evenings }: { rows: SeasonRow[]; evenings: SeasonEvening[] }) {
  const { seasons: text } = pageWords();
  const [opened, setOpened] = useState<{ row: SeasonRow; evenings: SeasonEvening[] }>();
  const numbers = [...new Set(rows.flatMap(({ scores }) => scores.map(({ evening }) => evening)))].sort(
    (one, other) => one - other,
  );
  const anyDropped = rows.some(({ scores }) => scores.some(({ dropped }) => dropped));
  return (
    <>
      <LongList
        items={rows}
        first={ROWS_AT_FIRST}
        search={
          rows.length > ROWS_AT_FIRST
            ? [text.find, ({ who }) => `${who?.name} ${partnersOf(who)}`]
            : undefined
        }
        keep={({ who }) => isMine(who)}
      >
        {(shown) => (
          <div>
            <div class="season-line season-dates" aria-hidden="true">
              <span class="season-cells">
                {numbers.map((number) => (
                  <span key={number}>{shortDay(evenings[number]?.day ?? "")}</span>
                ))}
              </span>
            </div>
            <ol class="season-table">
              {shown.map((row, index) => (
                <li key={index} class={isMine(row.who) ? "yours" : undefined}>
                  <button type="button" class="season-line" onClick={() => setOpened({ row, evenings })}>
                    <Rank place={row.place} medal={row.points > 0} />
                    <span class="season-name">
                      {pairName(row.who)}
                      {row.who?.name && <small>{partnersOf(row.who)}</small>}
                    </span>
                    <b class="season-total" role="img" aria-label={text.points(row.points)}>
                      {row.points}
                    </b>
                    <Cells row={row} numbers={numbers} />
                  </button>
                </li>
              ))}
            </ol>
          </div>
        )}
      </LongList>
      <small>
        {text.legend} {anyDropped && text.droppedLegend}
      </small>
      {opened && <Details {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Cells({ row, numbers }: { row: SeasonRow; numbers: number[] }) {
  const scores = new Map(row.scores.map((score) => [score.evening, score]));
  return (
    <span class="season-cells" aria-hidden="true">
      {numbers.map((number) => {
        const score = scores.get(number);
        if (!score) return <span key={number}>·</span>;
        if (score.dropped) return <s key={number}>{score.points}</s>;
        return (
          <b key={number} data-first={score.place === 1 || undefined}>
            {score.points}
          </b>
        );
      })}
    </span>
  );
}

function Details({ row, evenings, onClose }: { row: SeasonRow; evenings: SeasonEvening[]; onClose(): void }) {
  const { seasons: text } = pageWords();
  const [only, partner] = row.who?.players ?? [];
  const profile = row.who?.id ? `/pairs/${row.who.id}` : !partner && only?.id && `/players/${only.id}`;
  return (
    <Dialog title={pairName(row.who)} onClose={onClose}>
      <p>
        {text.placeThatEvening(row.place)} · <b>{text.points(row.points)}</b>
      </p>
      <ul class="season-list">
        {row.scores.map(({ evening, place, points, dropped }) => (
          <li key={evening}>
            <div class="season-evening">
              {evenings[evening]?.name}
              <small>
                {describeUnbrokenDate(evenings[evening]?.day ?? "")} ·{" "}
                {place ? text.placeThatEvening(place) : text.noPlace}
                {dropped && ` · ${text.dropped}`}
              </small>
            </div>
            {dropped ? <s class="faint">{points}</s> : <b>{points}</b>}
          </li>
        ))}
      </ul>
      {profile && (
        <a class="button" href={profile}>
          {text.profile}
        </a>
      )}
    </Dialog>
  );
}
