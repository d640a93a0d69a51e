import { GamePicture } from "../frame/GamePicture";
import { Page } from "../frame/Page";
import { CHAPTERS, type Chapters, type Passage } from "../messages/chapters";
import { pageWords, words } from "../messages/language";
import { Tabs } from "../ui/Tabs";
import { Example } from "./Example";
import "./RulesPage.css";

export function RulesPage({ chapter }: { chapter: keyof Chapters }) {
  const { site } = words();
  const { rules } = pageWords();
  const { title, sections } = rules.chapters[chapter];
  return (
    <Page title={`${site.rules}: ${title}`}>
      <Tabs
        look="wrapped"
        label={site.rules}
        links={CHAPTERS.map((name) => [`/rules/${name}`, rules.chapters[name].title, name === chapter])}
      />
      <article class="rules">
        <h1>{title}</h1>
        {chapter === "kozel" && <GamePicture />}
        {chapter === "kozel" && (
          <a class="button" href="/learn">
            {pageWords().lessons.fromRules}
          </a>
        )}
        {sections.map(([heading, ...passages]) => (
          <section key={heading}>
            <h2>{heading}</h2>
            {passages.map(renderPassage)}
          </section>
        ))}
        <p class="hint">{rules.choiceNote}</p>
      </article>
    </Page>
  );
}

function renderPassage(passage: Passage) {
  if (typeof passage === "string") return <p>{passage}</p>;
  if ("choice" in passage) {
    return (
      <p class="our-choice">
        <small>◇ {pageWords().rules.ourChoice}</small>
        {passage.choice}
      </p>
    );
  }
  return (
    <figure>
      <Example drawing={passage.drawing} />
      <figcaption>{passage.caption}</figcaption>
    </figure>
  );
}
