import { Page } from "../frame/Page";
import type { GetProgressResponse, Progress } from "../gen/kozel/v1/progress_pb";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { me, sessionFault } from "../net/session";
import { puzzleLink } from "../puzzles/themes";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { Loading } from "../ui/Loading";
import { useRequest } from "../ui/request";
import { Tabs } from "../ui/Tabs";
import { TickBox } from "../ui/TickBox";
import { AccuracyChart } from "./AccuracyChart";
import { progressApi } from "./api";
import { Breakdown } from "./Breakdown";
import "./ProgressPage.css";
import "../ui/sections.css";

// Reviews finish in the background, and the setting may be changed in another tab.
const POLL_MS = 30_000;
// The server names no weak spot from fewer matches than this.
const MIN_MATCHES = 5;

export function ProgressPage({ ofPractice }: { ofPractice: boolean }) {
  const { site } = words();
  const { progress: text } = pageWords();
  return (
    <Page title={text.title}>
      <h1>{text.title}</h1>
      {me.value === undefined && <Loading fault={sessionFault.value} />}
      {me.value === null && (
        <div class="card stack">
          <p>{text.none}</p>
          <a class="button primary" href="/">
            {text.play}
          </a>
          <a class="button" href="/sign-in">
            {site.signIn}
          </a>
        </div>
      )}
      {me.value && <OwnProgress key={me.value.id} ofPractice={ofPractice} />}
    </Page>
  );
}

function OwnProgress({ ofPractice }: { ofPractice: boolean }) {
  const { progress: text } = pageWords();
  const {
    value: answer,
    fault,
    refresh,
  } = useResource(() => progressApi.getProgress({}), [], { pollMs: POLL_MS });
  if (!answer) return <Loading fault={fault} />;
  const progress = (ofPractice ? answer.practice : undefined) ?? answer.progress ?? answer.practice;
  const isPractice = !!progress && progress === answer.practice;
  return (
    <>
      {answer.progress && answer.practice && (
        <Tabs
          label={text.title}
          links={[
            ["/progress", text.withPeople, !isPractice],
            ["/progress/practice", text.practice, isPractice],
          ]}
        />
      )}
      {progress && (
        <div class="slate accuracy-slate">
          <AccuracyChart points={progress.points} />
        </div>
      )}
      {isPractice && <small>{text.practiceApart}</small>}
      {progress ? <Weakest progress={progress} /> : <NothingYet answer={answer} />}
      {progress && answer.unreviewed > 0 && (
        <div class="note with-action">
          <p>{text.unreviewed(answer.unreviewed)}</p>
          <a class="button" href={reviewOf(answer)}>
            {text.reviewLatest}
          </a>
        </div>
      )}
      <div class="sections progress-details">
        {progress && <Breakdown progress={progress} />}
        <VisibilitySetting shown={answer.shown} onSaved={refresh} />
        <Fold title={text.howTitle}>
          <p class="hint">{text.how}</p>
        </Fold>
      </div>
    </>
  );
}

const reviewOf = (answer: GetProgressResponse) => `/matches/${answer.unreviewedMatchId}/review`;

function NothingYet({ answer }: { answer: GetProgressResponse }) {
  const { progress: text } = pageWords();
  const [said, href, action] = answer.unreviewed
    ? [text.unreviewed(answer.unreviewed), reviewOf(answer), text.reviewLatest]
    : [text.none, "/", text.play];
  return (
    <div class="card stack">
      <p>{said}</p>
      <a class="button primary" href={href}>
        {action}
      </a>
    </div>
  );
}

function Weakest({ progress: { weakest, points } }: { progress: Progress }) {
  const { progress: text, position } = pageWords();
  return (
    <section class="card stack">
      {weakest ? (
        <div>
          <small>{text.weakest}</small>
          <h2>{position.themes[weakest]}</h2>
        </div>
      ) : (
        <p>
          {text.noWeakest} {points.length < MIN_MATCHES && text.tooFewMatches}
        </p>
      )}
      <a class="button primary" href={puzzleLink(weakest)}>
        {text.solvePuzzles}
      </a>
    </section>
  );
}

function VisibilitySetting({ shown, onSaved }: { shown: boolean; onSaved(): void }) {
  const { progress: text } = pageWords();
  const { busy, fault, run } = useRequest();
  const save = (shown: boolean) => run(() => progressApi.showProgress({ shown }).finally(onSaved));
  return (
    <section class="stack tight">
      <TickBox checked={shown} disabled={busy} onChange={save}>
        {text.show}
      </TickBox>
      <p class="hint" role="status">
        {shown ? text.isShown : text.isPrivate}
      </p>
      <ErrorMessage fault={fault} />
    </section>
  );
}
