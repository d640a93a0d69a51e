import { pageWords, words } from "../messages/language";
import { Icon } from "../ui/Icon";
import { isWaiting } from "./waiting";
import "./Heading.css";

/** Takes the masthead's place, whose room the board needs on a phone. */
export function Heading({ isDaily = false, hasTask = false }) {
  const { puzzles: text } = pageWords();
  return (
    <header class="puzzle-heading">
      <a class="plain" href={isWaiting.value ? "/" : "/learn"} aria-label={words().site.close}>
        <Icon name="close" />
      </a>
      <div>
        <h1>{isDaily ? text.daily : text.one}</h1>
        {hasTask && <p>{text.task}</p>}
      </div>
    </header>
  );
}
