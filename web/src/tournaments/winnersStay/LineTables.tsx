import type { Game } from "../../gen/kozel/v1/tournament_pb";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { RequestButton } from "../../ui/RequestButton";
import { useRequest } from "../../ui/request";
import { GameRow, ResultButton } from "../GameRow";
import type { TournamentModel } from "../model";
import { describeRun, describeSeated, describeWait } from "./describe";
import { awaitsOtherOpponents, type LineTable, MAX_TABLES, tablesOf } from "./line";
import "../games.css";
import "./LineTables.css";

interface Props {
  model: TournamentModel;
  onEdit(place: number, game: Game): void;
}

/** Each table: its game, or who waits at it. */
export function LineTables({ model, onEdit }: Props) {
  const { winnersStay: text, organising } = model.words;
  const { busy, fault, run } = useRequest();
  const { settings, tournament, isOrganiser } = model;
  const step = (by: number, label: string, sign: string) => {
    const tables = settings.tables + by;
    const seen = { case: "settings", value: settings } as const;
    return (
      <button
        type="button"
        class="button square"
        aria-label={label}
        disabled={busy || tables < 1 || tables > MAX_TABLES}
        onClick={() =>
          run(() => model.organise({ case: "settings", value: { ...settings, tables } }, { seen }))
        }
      >
        {sign}
      </button>
    );
  };
  const isGoing = ({ number }: LineTable) => number > settings.tables;
  return (
    <section class="stack tight">
      <header class="line-head">
        <h2>{text.tables}</h2>
        {isOrganiser && !tournament.line?.closed && (
          <>
            {step(-1, text.fewerTables, "−")}
            <b class="line-count">{settings.tables}</b>
            {step(1, text.moreTables, "+")}
          </>
        )}
      </header>
      <ErrorMessage fault={fault} />
      <ol class="games printed-two-up">
        {tablesOf(tournament).map((table) => {
          const { number, game, place } = table;
          if (!game) return !isGoing(table) && <WaitingTable key={number} model={model} table={table} />;
          const note = [describeRun(model, game), isGoing(table) && text.lastAtTable]
            .filter(Boolean)
            .join(" · ");
          return (
            <GameRow key={number} model={model} round={1} game={game} table={number} note={note}>
              {isOrganiser && (
                <ResultButton
                  label={organising.resultAt(number)}
                  wanted={settings.inPerson}
                  onClick={() => onEdit(place, game)}
                />
              )}
            </GameRow>
          );
        })}
      </ol>
    </section>
  );
}

function WaitingTable({ model, table }: { model: TournamentModel; table: LineTable }) {
  const { winnersStay: text, tournaments } = model.words;
  const seated = describeSeated(model, table);
  const seatAgain = () => model.organise({ case: "start", value: true });
  return (
    <li class={table.seats.includes(model.own?.number ?? -1) ? "game yours" : "game"}>
      <span class="table-number" title={tournaments.table(table.number)}>
        {table.number}
      </span>
      <div>
        {seated && <p>{seated}</p>}
        <small>{describeWait(model, table)}</small>
        {model.isOrganiser && awaitsOtherOpponents(model.tournament, table) && (
          <RequestButton class="link line-again" request={seatAgain}>
            {text.seatAgain}
          </RequestButton>
        )}
      </div>
    </li>
  );
}
