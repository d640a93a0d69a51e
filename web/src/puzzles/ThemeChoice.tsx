import { useState } from "preact/hooks";
import type { Theme } from "../gen/kozel/v1/review_pb";
import { pageWords } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { LinkRow } from "../ui/LinkRow";
import { puzzleLink, THEMES } from "./themes";

export function ThemeChoice({ theme }: { theme?: Theme }) {
  const { puzzles: text, position } = pageWords();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {theme ? text.theme(position.themes[theme]) : text.themes}
      </button>
      {isOpen && (
        <Dialog title={text.themes} onClose={() => setOpen(false)}>
          <ul class="menu-list">
            <LinkRow href={puzzleLink()}>{text.anyTheme}</LinkRow>
            {THEMES.map((each) => (
              <LinkRow key={each} href={puzzleLink(each)}>
                {position.themes[each]}
              </LinkRow>
            ))}
            <LinkRow href="/puzzles/daily">{text.daily}</LinkRow>
          </ul>
        </Dialog>
      )}
    </>
  );
}
