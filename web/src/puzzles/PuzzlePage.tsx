import { useEffect, useState } from "preact/hooks";
import { useScreenAwake } from "../device/wakeLock";
import { Page } from "../frame/Page";
import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { GetPuzzleResponse } from "../gen/kozel/v1/puzzle_pb";
import type { Theme } from "../gen/kozel/v1/review_pb";
import { pageWords } from "../messages/language";
import type { Fault } from "../net/connect";
import { useResource } from "../net/resource";
import { myId } from "../net/session";
import { Loading } from "../ui/Loading";
import { address, goTo } from "../ui/navigation";
import { deviceKey, puzzles } from "./api";
import { sendUnsent } from "./attempts";
import { isBeginner } from "./beginner";
import { Heading } from "./Heading";
import { Solving } from "./Solving";
import { puzzleLink, themeNamed } from "./themes";
import { isWaiting } from "./waiting";

/** The most that the server takes. */
const MAX_SKIPPED = 50;
/** The puzzles that this tab has shown, so that one that was passed over does not come straight back. */
let shownIds: string[] = [];
/** What `NextPuzzle` has fetched, for the page at the puzzle's own link. */
let chosen: GetPuzzleResponse | undefined;

/** One puzzle by its id, or with "daily" today's, or with no id the next. */
export function PuzzlePage({ id }: { id?: string }) {
  const theme = themeNamed(address.value.searchParams.get("theme"));
  // A phone that locked itself while its owner thought would count as away.
  useScreenAwake(isWaiting.value);
  useEffect(sendUnsent, []);
  return (
    <Page wide bare title={pageWords().puzzles.title}>
      {id && id !== "daily" ? (
        <PuzzleById key={id} id={id} theme={theme} />
      ) : (
        <NextPuzzle key={`${id} ${theme}`} daily={!!id} theme={theme} />
      )}
    </Page>
  );
}

/** Moves on to the puzzle's own link, which shows the same puzzle to anybody, on any day. */
function NextPuzzle({ daily, theme }: { daily: boolean; theme?: Theme }) {
  const { value, fault } = useResource(
    () =>
      puzzles.getPuzzle({
        deviceKey: deviceKey(),
        which: daily ? { case: "daily", value: true } : { case: "theme", value: theme ?? 0 },
        skippedIds: shownIds,
        beginner: isBeginner(),
      }),
    [],
  );
  useEffect(() => {
    if (!value) return;
    chosen = value;
    goTo(puzzleLink(theme, value.puzzle?.id), "replaceState");
  }, [value]);
  return <NotShown fault={fault} missing={pageWords().puzzles.noneOfTheme} />;
}

function PuzzleById({ id, theme }: { id: string; theme?: Theme }) {
  const [known] = useState(chosen?.puzzle?.id === id ? chosen : undefined);
  const [knownFor] = useState(myId.value);
  const { value = known, fault } = useResource(
    async () =>
      known && knownFor === myId.value
        ? known
        : puzzles.getPuzzle({ deviceKey: deviceKey(), which: { case: "puzzleId", value: id } }),
    [myId.value],
  );
  const puzzle = value?.puzzle;
  useEffect(() => {
    chosen = undefined;
    if (puzzle) shownIds = [...shownIds.filter((other) => other !== id), id].slice(-MAX_SKIPPED);
  }, [puzzle]);
  if (!value || !puzzle) return <NotShown fault={fault} missing={pageWords().puzzles.missing} />;
  return <Solving puzzle={puzzle} opened={value} theme={theme} />;
}

function NotShown({ fault, missing }: { fault?: Fault; missing: string }) {
  return (
    <>
      <Heading />
      {fault?.code === ErrorCode.NOT_FOUND ? (
        <div class="stack narrow centred">
          <p>{missing}</p>
          <a class="button primary" href={puzzleLink()}>
            {pageWords().puzzles.another}
          </a>
        </div>
      ) : (
        <Loading fault={fault} />
      )}
    </>
  );
}
