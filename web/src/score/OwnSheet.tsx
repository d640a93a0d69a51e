import { useState } from "preact/hooks";
import { sides } from "../game/sides";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import type { SheetRound } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords, words } from "../messages/language";
import { describeGame } from "../rules/describe";
import { Confirm } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { NextRound, Undo } from "./NextRound";
import { opensOffline } from "./offline";
import { SetUpDialog, usualName } from "./SetUpDialog";
import type { Match } from "./Slate";
import { Slate } from "./Slate";
import { tallyOf } from "./scoring";
import { stored } from "./stored";
import { isOpen } from "./tableCopy";
import { copies } from "./tableSync";
import { KOZEL } from "./usualRules";
import "./heading.css";

/** The sheet as it is stored. An empty name stands for the usual one, in the reader's language. */
interface Own {
  rules: Rules;
  names: string[];
  rounds: SheetRound[];
}

const own = stored<Own>("score:own", { rules: KOZEL, names: [], rounds: [] });

/** A sheet that is kept only in this browser. */
export function OwnSheet() {
  const { site, settings } = words();
  const { score: text } = pageWords();
  const [shown, setShown] = useState<"setUp" | "anew">();
  const { rules, names, rounds } = own.shown.value;
  const tally = tallyOf(rules, rounds);
  const match = { rules, tally, names: sides(rules).map((_, side) => names[side] || usualName(rules, side)) };
  const [played, isOver] = [tally.lines.length, tally.goats.length > 0];
  const keep = (rounds: SheetRound[]) => own.change((sheet) => ({ ...sheet, rounds }));
  const close = () => setShown(undefined);
  return (
    <>
      <header class="sheet-heading">
        <div>
          <h1>{site.scoreSheet}</h1>
          <p class="hint">{describeGame(rules, settings)}</p>
        </div>
        <button type="button" class="link" onClick={() => setShown("setUp")}>
          {text.setUp}
        </button>
      </header>
      {isOver && <Goats match={match} />}
      <Slate match={match} />
      {!isOver && <NextRound match={match} onRound={(round) => keep([...rounds, round])} />}
      <div class="buttons">
        <Undo rounds={played} onUndo={() => keep(rounds.slice(0, played - 1))} />
        {played > 0 && (
          <button type="button" class={isOver ? "button primary" : "button"} onClick={() => setShown("anew")}>
            {text.anew}
          </button>
        )}
      </div>
      <LastTable />
      <p class="hint centred">{opensOffline.value ? text.keptOffline : text.keptHere}</p>
      {shown === "anew" && (
        <Confirm action={text.anew} warning={text.anewWarning} onConfirm={() => keep([])} onClose={close} />
      )}
      {shown === "setUp" && (
        <SetUpDialog
          rules={rules}
          names={names}
          hasBegun={played > 0}
          onSave={(chosen) => own.change((sheet) => ({ ...sheet, ...chosen }))}
          onClose={close}
        />
      )}
    </>
  );
}

/** A link back to a tournament's game whose sheet this phone has had open. */
function LastTable() {
  const last = copies.shown.value.find((copy) => isOpen(copy) && (copy.draft || copy.game?.keptByYou));
  if (!last?.table) return null;
  return (
    <ul class="menu-list">
      <LinkRow href={`/score#${last.code}`} picture={<Icon name="cup" />}>
        {pageWords().tournaments.table(last.table.number)}
        <small>{last.table.tournamentName}</small>
      </LinkRow>
    </ul>
  );
}

/** Names the goats of a match that is over. */
function Goats({ match: { rules, names, tally } }: { match: Match }) {
  const { table } = words();
  const goats = tally.goats.map((side) => names[side]);
  return (
    <div class="note centred user-text" role="status">
      <h2>{table.goats(goats.join(", "), rules.pairs ? 2 : goats.length)}</h2>
    </div>
  );
}
