import { useLayoutEffect, useState } from "preact/hooks";
import { TileRow } from "../board/TileFace";
import { Page } from "../frame/Page";
import type { CheckRecordResponse } from "../gen/kozel/v1/archive_pb";
import type { TableView } from "../gen/kozel/v1/table_pb";
import type { Position } from "../match/position";
import { describeFault } from "../messages/faults";
import { pageWords, words } from "../messages/language";
import { archive } from "../net/api";
import { type Fault, faultOf } from "../net/connect";
import { useResource } from "../net/resource";
import { type Place, START } from "../review/place";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { Findings } from "./Findings";
import { Replay } from "./Replay";
import "./CheckPage.css";

const MAX_BYTES = 5_000_000;
/** A large file takes a while on a poor connection. */
const UPLOAD_MS = 120_000;

type Check =
  | { stage: "fileTooLarge" | "fileUnreadable" | "sent" }
  | { stage: "failed"; fault: Fault }
  | { stage: "answered"; answer: CheckRecordResponse };

async function checkFile(file: File): Promise<Check> {
  if (file.size > MAX_BYTES) return { stage: "fileTooLarge" };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { stage: "fileUnreadable" };
  return archive.checkRecord({ file: new Uint8Array(bytes) }, { timeoutMs: UPLOAD_MS }).then(
    (answer) => ({ stage: "answered", answer }),
    (thrown) => ({ stage: "failed", fault: faultOf(thrown) }),
  );
}

export function CheckPage() {
  const { site } = words();
  const { history: text } = pageWords();
  const [file, setFile] = useState<File>();
  const { value: last } = useResource(async () => file && { file, check: await checkFile(file) }, [file]);
  const check: Check | undefined = file && (last?.file === file ? last.check : { stage: "sent" });
  const take = (chosen: File | undefined) => chosen && setFile(chosen);

  // The whole page takes the drop: a near miss would make the browser open the file in its place.
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      if (event.type === "drop") take(event.dataTransfer?.files[0]);
    };
    addEventListener("dragover", onDrag);
    addEventListener("drop", onDrag);
    return () => {
      removeEventListener("dragover", onDrag);
      removeEventListener("drop", onDrag);
    };
  }, []);

  return (
    <Page title={site.check} wide>
      <h1>{site.check}</h1>
      <p>{text.checkPitch}</p>
      <label class={file ? "drop" : "drop wood"}>
        {!file && (
          <span class="drop-tiles" aria-hidden="true">
            <TileRow tiles={["1-1", "1-4", "4-6"]} />
          </span>
        )}
        <span class="drop-hint">{text.dropFile}</span>
        <span class={file ? "button" : "button primary"}>{text.chooseFile}</span>
        <input
          type="file"
          onChange={({ currentTarget }) => {
            take(currentTarget.files?.[0]);
            // Otherwise the same file, corrected and chosen again, would be no change.
            currentTarget.value = "";
          }}
        />
      </label>
      {check?.stage === "sent" && <Loading />}
      {check?.stage === "failed" && <ErrorMessage fault={check.fault} />}
      {(check?.stage === "fileTooLarge" || check?.stage === "fileUnreadable") && (
        <p class="note bad" role="alert">
          {check.stage === "fileTooLarge" ? text.fileTooLarge : site.fileUnreadable}
        </p>
      )}
      {check?.stage === "answered" && <Answer answer={check.answer} name={file?.name} />}
    </Page>
  );
}

function Answer({ answer, name }: { answer: CheckRecordResponse; name?: string }) {
  const { site } = words();
  const { history: text } = pageWords();
  const { fault, view, proved } = answer;
  const rounds = view?.rounds ?? [];
  // The view stops just short of the fault, which is the place to look at.
  const end = { round: Math.max(0, rounds.length - 1), move: rounds[rounds.length - 1]?.moves.length ?? 0 };
  return (
    <>
      {fault ? (
        <div class="note bad" role="alert">
          <b>{text.fileFaulty}</b> {fault.round > 0 && `${site.place(fault.round, fault.move)}. `}
          {describeFault(fault)}
          <small>
            {text.checkerNote}: <span lang="en">{fault.message}</span>
          </small>
        </div>
      ) : (
        view && <Findings answer={answer} view={view} />
      )}
      {view && <FileReplay view={{ ...view, outcome: proved }} name={name} start={fault && end} />}
    </>
  );
}

/** A file is nowhere on the server, so its positions have no links. */
function FileReplay({ view, name, start }: { view: TableView; name?: string; start?: Position }) {
  const [place, setPlace] = useState<Place>({ ...START, ...start, open: true });
  return <Replay view={view} subtitle={name} place={place} onPlace={setPlace} />;
}
