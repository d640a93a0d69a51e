import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { puzzleLink, THEMES } from "../puzzles/themes";
import { Icon } from "../ui/Icon";
import { LinkRow } from "../ui/LinkRow";
import { isDone, stepReached } from "./bookmarks";
import { LESSONS, type Lesson } from "./course";
import "./LearnPage.css";

/** The one way in to lessons, puzzles and progress. The lessons go first until they are all done. */
export function LearnPage() {
  const { site } = words();
  const next = LESSONS.find((lesson) => !isDone(lesson));
  return (
    <Page title={site.learn}>
      <h1 class="visually-hidden">{site.learn}</h1>
      <div class="learn">
        {next && <Lessons next={next} />}
        <Puzzles isFirst={!next} />
        {!next && <Lessons />}
      </div>
    </Page>
  );
}

function Lessons({ next }: { next?: Lesson }) {
  const { lessons } = pageWords();
  const invitation =
    next && (next === LESSONS[0] && stepReached(next) === 0 ? lessons.begin : lessons.carryOn);
  return (
    <section class="stack">
      <header>
        <h2>{lessons.heading}</h2>
        <a class="link" href="/rules">
          {words().site.rules}
        </a>
      </header>
      <ol class="menu-list lesson-list">
        {LESSONS.map((lesson, index) => (
          <LinkRow
            key={lesson.name}
            href={`/learn/${index + 1}`}
            class={lesson === next ? "lesson-due" : undefined}
            picture={
              <span class="lesson-number" data-done={isDone(lesson)}>
                {isDone(lesson) ? <Icon name="tick" label={lessons.done} /> : index + 1}
              </span>
            }
          >
            <b>{lessons.names[lesson.name]}</b>
            {lesson === next && <small>{invitation}</small>}
          </LinkRow>
        ))}
      </ol>
    </section>
  );
}

function Puzzles({ isFirst }: { isFirst: boolean }) {
  const { lessons, puzzles, progress, position } = pageWords();
  return (
    <section class="stack">
      <h2>{puzzles.title}</h2>
      <ul class="rows">
        <LinkRow href="/puzzles/daily" class={isFirst ? "row urgent" : "row"} picture={<Icon name="bulb" />}>
          <b>{puzzles.daily}</b>
          <small>{lessons.findBestMove}</small>
        </LinkRow>
        <LinkRow href={puzzleLink()} class="row" picture={<Icon name="tile" />}>
          <b>{lessons.solvePuzzles}</b>
          <small>{lessons.atYourLevel}</small>
        </LinkRow>
      </ul>
      <nav class="puzzle-themes" aria-label={lessons.themes}>
        {THEMES.map((theme) => (
          <a key={theme} class="button" href={puzzleLink(theme)}>
            {position.themes[theme]}
          </a>
        ))}
      </nav>
      <ul class="rows">
        <LinkRow href="/progress" class="row" picture={<Icon name="podium" />}>
          <b>{progress.title}</b>
          <small>{lessons.progressDetail}</small>
        </LinkRow>
      </ul>
    </section>
  );
}
