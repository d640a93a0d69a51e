import { useState } from "preact/hooks";
import { pageWords, words } from "../messages/language";
import { ShareLink } from "../share/ShareLink";
import { Dialog } from "../ui/Dialog";
import { puzzleLink } from "./themes";

/** The link has no theme, which would be a hint. */
export function SharePuzzle({ id, isDaily }: { id: string; isDaily: boolean }) {
  const { puzzles: text } = pageWords();
  const { site } = words();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {site.share}
      </button>
      {isOpen && (
        <Dialog title={site.share} onClose={() => setOpen(false)}>
          <p class="hint">{text.linkHint}</p>
          <ShareLink
            label={text.link}
            url={location.origin + puzzleLink(undefined, id)}
            text={isDaily ? text.inviteToDaily : text.invite}
          />
        </Dialog>
      )}
    </>
  );
}
