import { useEffect } from "preact/hooks";
import { timeZone } from "../device/timeZone";
import { Page } from "../frame/Page";
import type { Clock, Rules } from "../gen/kozel/v1/rules_pb";
import { pageWords, words } from "../messages/language";
import { withRequestId } from "../net/requestId";
import { asGuest } from "../net/session";
import { NameField, typedName } from "../players/NameField";
import { describeGame } from "../rules/describe";
import { TableRules } from "../rules/TableRules";
import { goTo } from "../ui/navigation";
import { meetings } from "./api";
import { usualStart } from "./chosenTime";
import { draft } from "./draft";
import { TimeForm } from "./TimeForm";

interface Request {
  seconds: bigint;
  table: NonNullable<typeof draft.value>;
  requestId?: string;
}

function bookTable({ seconds, table, requestId }: Request) {
  const { rules, clock, rated, clubId } = table;
  return meetings.bookTable({
    table: { rules, clock, rated, clubId, public: table.public, requestId },
    startsAt: { seconds },
    timeZone: timeZone(),
  });
}

/** Asks for the time of the table that the player has just set up. */
export function BookPage() {
  const { settings, matchmaking } = words();
  const { meetings: text } = pageWords();
  const table = draft.value;
  // After a reload the table has to be set up again.
  useEffect(() => (table ? undefined : goTo("/new", "replaceState")), []);
  if (!table) return null;
  const book = async ({ seconds }: { seconds: bigint }) => {
    const request = { seconds, table };
    const { booking } = await asGuest(typedName.value, () => withRequestId(bookTable, request));
    goTo(`/b/${booking?.id}`, "replaceState");
  };
  const rules = table.rules as Rules;
  return (
    <Page title={text.when}>
      <div class="stack narrow">
        <h1>{text.when}</h1>
        <div>
          <b>{describeGame(rules, settings)}</b>
          <TableRules rules={rules} clock={table.clock as Clock} rated={table.rated} public={table.public} />
          {table.clubId && <p class="hint">{matchmaking.clubTable}</p>}
        </div>
        <section class="card">
          <TimeForm action={text.book} from={usualStart(Date.now())} onSubmit={book}>
            <NameField />
            <p class="hint">{table.pairId ? text.partnerBooksOwn : text.youGetALink}</p>
          </TimeForm>
        </section>
      </div>
    </Page>
  );
}
