import { useState } from "preact/hooks";
import { DealCheck, DealExplanation } from "../deal/DealCheck";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { tellGame } from "../lobby/settings";
import { words } from "../messages/language";
import { Score } from "../sheet/Score";
import { ScoreSheet } from "../sheet/ScoreSheet";
import { Dialog } from "../site/Dialog";
import { Icon } from "../site/Icon";
import { useTitle } from "../site/title";
import type { LiveTable } from "./live";
import { Menu } from "./Menu";
import { Notices } from "./Notices";
import { Play } from "./Play";
import { RoundResult } from "./RoundResult";
import { Seats } from "./Seats";
import { currentRound } from "./view";

interface Props {
  live: LiveTable;
  view: TableView;
  onRetry(): void;
}

/** The whole screen of a match. */
export function Table({ live, view, onRetry }: Props) {
  const { site, table, sheet, settings } = words();
  const [shown, setShown] = useState<"sheet" | "menu" | "deal">();
  const close = () => setShown(undefined);
  const explainDeal = () => setShown("deal");
  const round = currentRound(view);
  const verdict = live.verdict.value;
  const game = tellGame(view.rules, settings);
  useTitle(view.hand?.legal.length && !view.outcome ? `● ${table.yourTurn}` : game);

  return (
    <div class="table">
      <header class="table-head">
        <a href="/" class="plain" aria-label={site.toHome}>
          <img src="/icon.svg" alt="" width="32" height="32" />
        </a>
        <h1>{game}</h1>
        <Score view={view} onOpen={() => setShown("sheet")} />
        <button type="button" class="plain" aria-label={table.menu} onClick={() => setShown("menu")}>
          <Icon name="menu" />
        </button>
      </header>
      <div class="notices">
        {verdict.kind === "alarm" && <DealCheck verdict={verdict} onExplain={explainDeal} />}
        <Notices live={live} view={view} onRetry={onRetry} />
      </div>
      <main class="play">
        <Seats live={live} view={view} />
        <Play key={round?.number} live={live} view={view}>
          <RoundResult
            live={live}
            view={view}
            onSheet={() => setShown("sheet")}
            onExplainDeal={explainDeal}
          />
        </Play>
      </main>
      <aside class="stack">
        <h2>{sheet.title}</h2>
        <ScoreSheet view={view} />
        {verdict.kind !== "alarm" && !round?.showdown && (
          <DealCheck verdict={verdict} onExplain={explainDeal} />
        )}
      </aside>
      {shown === "sheet" && (
        <Dialog title={sheet.title} onClose={close}>
          <ScoreSheet view={view} opened={round?.number} />
        </Dialog>
      )}
      {shown === "menu" && <Menu live={live} view={view} onExplainDeal={explainDeal} onClose={close} />}
      {shown === "deal" && <DealExplanation verdict={verdict} onClose={close} />}
    </div>
  );
}
