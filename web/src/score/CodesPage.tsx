import { useState } from "preact/hooks";
import { Page } from "../frame/Page";
import { pageWords } from "../messages/language";
import { withRequestId } from "../net/requestId";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { ActionList } from "../ui/ActionList";
import { Loading } from "../ui/Loading";
import { printPage } from "../ui/printing";
import { QrCode } from "../ui/QrCode";
import { scoreSheets } from "./api";
import "./CodesPage.css";

const MAX_TABLES = 256;

/** The cards that an organiser prints and puts on the tables. */
export function CodesPage({ tournamentId }: { tournamentId: string }) {
  const { score: text, tournaments } = pageWords();
  const [tables, setTables] = useState(0);
  const [isReplaced, setReplaced] = useState(false);
  const { value, fault, refresh } = useResource(
    () => scoreSheets.listTableCodes({ tournamentId, tables }),
    [tables, myId.value],
  );
  const replace = async () => {
    await withRequestId(scoreSheets.listTableCodes, { tournamentId, replace: true }).finally(refresh);
    setReplaced(true);
  };
  return (
    <Page title={text.codes} wide>
      <header class="stack tight codes-controls screen-only">
        <h1>{text.codes}</h1>
        <a class="link" href={`/tournaments/${tournamentId}`}>
          {value?.tournamentName ?? text.toTournament}
        </a>
        {value && <p>{text.codesHint}</p>}
        {value && (
          <button type="button" class="button primary" onClick={printPage}>
            {tournaments.print}
          </button>
        )}
      </header>
      {!value && <Loading fault={fault} />}
      {value && (
        <>
          <ol class="table-cards">
            {value.codes.map((code, index) => (
              <li key={code}>
                <h2>{tournaments.table(index + 1)}</h2>
                <b class="two-lines">{value.tournamentName}</b>
                <a href={`/score#${code}`} aria-label={text.sheetOf(index + 1)}>
                  <QrCode url={`${location.origin}/score#${code}`} />
                </a>
                <p>{text.onCard}</p>
              </li>
            ))}
          </ol>
          <div class="stack codes-controls screen-only">
            {isReplaced && (
              <p class="note good" role="status">
                {text.codesReplaced}
              </p>
            )}
            <ActionList
              actions={[
                value.codes.length < MAX_TABLES && {
                  label: text.oneMoreTable,
                  act: () => setTables(value.codes.length + 1),
                },
                { label: text.replaceCodes, warning: text.replaceCodesWarning, act: replace },
              ]}
            />
          </div>
        </>
      )}
    </Page>
  );
}
