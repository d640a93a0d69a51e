import { useEffect } from "preact/hooks";
import { useScreenAwake } from "../device/wakeLock";
import { Page } from "../frame/Page";
import { words } from "../messages/language";
import { OwnSheet } from "./OwnSheet";
import { useOfflineCopy } from "./offline";
import { TableSheet } from "./TableSheet";
import { sendUnsent } from "./tableSync";

/** A real table's score sheet. A tournament table's code is in the fragment, which no request carries. */
export function ScorePage({ hash }: { hash: string }) {
  const code = hash.match(/[a-z0-9-]+/)?.[0];
  useOfflineCopy();
  useScreenAwake(true);
  useEffect(sendUnsent, [code]);
  return (
    <Page title={words().site.scoreSheet}>
      <div class="stack narrow">{code ? <TableSheet key={code} code={code} /> : <OwnSheet />}</div>
    </Page>
  );
}
