import { useState } from "preact/hooks";
import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { DeadEnd } from "../ui/DeadEnd";
import { Icon } from "../ui/Icon";
import { noteStepDone, stepReached } from "./bookmarks";
import { LESSONS, type Lesson } from "./course";
import { FirstMatch } from "./FirstMatch";
import { StepBoard } from "./StepBoard";
import "./LessonPage.css";

/** `number` is as the address has it. */
export function LessonPage({ number }: { number: string }) {
  const lesson = LESSONS.find((_, index) => `${index + 1}` === number);
  if (lesson) return <Steps lesson={lesson} number={Number(number)} />;
  return (
    <Page>
      <DeadEnd>{words().site.noPage}</DeadEnd>
    </Page>
  );
}

function Steps({ lesson, number }: { lesson: Lesson; number: number }) {
  const { lessons } = pageWords();
  const [index, setIndex] = useState(() => stepReached(lesson));
  const step = lesson.steps[index];
  const name = lessons.names[lesson.name];
  const title = `${lessons.title(number)}. ${name}`;
  if (!step) {
    return (
      <Page title={title}>
        <Finished number={number} />
      </Page>
    );
  }
  return (
    <Page title={title} bare>
      <div>
        <header class="lesson-head">
          <a class="plain" href="/learn" aria-label={lessons.leave}>
            <Icon name="close" />
          </a>
          <h1>{name}</h1>
          <span role="img" aria-label={lessons.step(index + 1, lesson.steps.length)}>
            {lesson.steps.map((one, place) => (
              <i key={one.name} data-reached={place <= index} />
            ))}
          </span>
        </header>
        <StepBoard
          key={step.name}
          step={step}
          onSolved={() => noteStepDone(lesson, index)}
          onNext={() => setIndex(index + 1)}
        />
      </div>
    </Page>
  );
}

function Finished({ number }: { number: number }) {
  const { lessons } = pageWords();
  const next = LESSONS[number];
  return (
    <div class="stack narrow lesson-end">
      <header>
        <Icon name="tick" />
        <h1>{next ? lessons.finished(number) : lessons.ready}</h1>
      </header>
      {next ? (
        <a class="button primary large" href={`/learn/${number + 1}`}>
          <span>
            {lessons.nextLesson}
            <small>{lessons.names[next.name]}</small>
          </span>
        </a>
      ) : (
        <FirstMatch />
      )}
      <a class="link centred" href="/learn">
        {lessons.allLessons}
      </a>
    </div>
  );
}
