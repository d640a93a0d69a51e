import { useEffect, useState } from "preact/hooks";
import { houseRules } from "../game/settings";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { SheetTable, TableGame } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords, words } from "../messages/language";
import type { Fault } from "../net/connect";
import { isTransient } from "../net/retry";
import { pairName } from "../players/names";
import { describeGame, describeValue } from "../rules/describe";
import { Confirm } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { Notice } from "../ui/Notice";
import { ClosedGame } from "./ClosedGame";
import { Confirmation } from "./Confirmation";
import { Disagreement } from "./Disagreement";
import { NextRound, Undo } from "./NextRound";
import { opensOffline } from "./offline";
import { type Match, Slate } from "./Slate";
import { sideBehind, tallyOf } from "./scoring";
import { type Content, contentOf, edited, hasUnsent, isOpen, type TableCopy } from "./tableCopy";
import { syncOf, type TableSync } from "./tableSync";
import { PRESETS } from "./usualRules";
import "./heading.css";

/** The sheet that a tournament table's code opens. */
export function TableSheet({ code }: { code: string }) {
  const { settings } = words();
  const { score: text, tournaments } = pageWords();
  const sync = syncOf(code);
  useEffect(() => sync.show(code), [code]);
  const [copy, fault] = [sync.shown, sync.fault.value];
  const { table, game } = copy;
  if (!table) return <NotOpened fault={fault} />;
  const rules = table.rules as Rules;
  const match = game && matchOf(rules, game, contentOf(copy));
  return (
    <>
      <header class="sheet-heading">
        <div>
          <h1>{tournaments.table(table.number)}</h1>
          <p class="hint two-lines">
            {!!game?.round && `${text.tournamentRound(game.round)} · `}
            {table.tournamentName}
          </p>
        </div>
        {!fault && isOpen(copy) && (copy.draft || game?.keptByYou) && !copy.disagrees && (
          <small role="status">{hasUnsent(copy) ? text.sending : `✓ ${text.sent}`}</small>
        )}
      </header>
      {fault && <SyncError copy={copy} fault={fault} />}
      {!game || !match ? (
        <p class="note">{table.isOver ? text.tournamentOver : text.noGame}</p>
      ) : !isOpen(copy) ? (
        <ClosedGame sync={sync} match={match} />
      ) : copy.disagrees ? (
        <Disagreement sync={sync} match={match} />
      ) : (
        <OpenGame key={game.id} sync={sync} table={table} match={match} />
      )}
      <div class="hint centred">
        <p>{describeGame(rules, settings)}</p>
        {houseRules(rules, PRESETS).map((setting) => (
          <p key={setting}>
            {settings.labels[setting]}: <b>{describeValue(setting, rules[setting], settings)}</b>
          </p>
        ))}
      </div>
      <a class="link centred" href={`/tournaments/${table.tournamentId}`}>
        {text.toTournament}
      </a>
    </>
  );
}

function matchOf(rules: Rules, game: TableGame, { rounds, stopped }: Content): Match {
  const tally = tallyOf(rules, rounds);
  const behind = stopped && tally.goats.length === 0 ? sideBehind(rules, tally.standing) : undefined;
  return {
    rules,
    names: game.sides.map(pairName),
    tally: behind === undefined ? tally : { ...tally, goats: [behind] },
  };
}

function OpenGame({ sync, table, match }: { sync: TableSync; table: SheetTable; match: Match }) {
  const { score: text } = pageWords();
  const [isStopping, setStopping] = useState(false);
  const { rounds, stopped } = contentOf(sync.shown);
  const { goats, standing } = match.tally;
  const keep = (content: Partial<Content>) =>
    sync.change((copy) => edited(copy, { rounds, stopped: false, ...content }));
  const mayStop = table.hasTimeLimit && goats.length === 0 && sideBehind(match.rules, standing) !== undefined;
  return (
    <>
      {goats.length > 0 && <Confirmation sync={sync} match={match} />}
      <Slate match={match} />
      {goats.length === 0 && (
        <NextRound match={match} onRound={(round) => keep({ rounds: [...rounds, round] })} />
      )}
      <div class="buttons">
        {stopped ? (
          <button type="button" class="button" onClick={() => keep({})}>
            {text.playOn}
          </button>
        ) : (
          <Undo rounds={rounds.length} onUndo={() => keep({ rounds: rounds.slice(0, -1) })} />
        )}
        {mayStop && (
          <button type="button" class="button" onClick={() => setStopping(true)}>
            {text.timeIsUp}
          </button>
        )}
      </div>
      {isStopping && mayStop && (
        <Confirm
          action={text.timeIsUp}
          warning={text.timeIsUpWarning}
          onConfirm={() => keep({ stopped: true })}
          onClose={() => setStopping(false)}
        />
      )}
    </>
  );
}

function SyncError({ copy, fault }: { copy: TableCopy; fault: Fault }) {
  const { score: text } = pageWords();
  if (!isTransient(fault)) return <ErrorMessage fault={fault} />;
  return (
    <Notice temporary>
      {hasUnsent(copy) ? text.offlineUnsent : isOpen(copy) ? text.offline : words().site.retrying}
      {!opensOffline.value && <small>{text.doNotReload}</small>}
    </Notice>
  );
}

function NotOpened({ fault }: { fault: Fault | undefined }) {
  const { score: text } = pageWords();
  if (!fault) return <Loading />;
  return (
    <>
      <h1>{words().site.scoreSheet}</h1>
      {fault.code === ErrorCode.UNAVAILABLE ? (
        <Notice temporary>{text.notOpened}</Notice>
      ) : (
        <ErrorMessage fault={fault} />
      )}
      <a class="button" href="/score">
        {text.toOwnSheet}
      </a>
    </>
  );
}
