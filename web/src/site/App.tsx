import { useLayoutEffect } from "preact/hooks";
import { CheckPage } from "../archive/CheckPage";
import { HistoryPage } from "../archive/HistoryPage";
import { MatchPage } from "../archive/MatchPage";
import { HomePage } from "../lobby/HomePage";
import { language, words } from "../messages/language";
import { CHAPTERS } from "../rules/chapter";
import { RulesPage } from "../rules/RulesPage";
import { TablePage } from "../table/TablePage";
import { DeadEnd, Page } from "./Page";
import { path } from "./route";
import { dark } from "./theme";

export function App() {
  useLayoutEffect(() => {
    document.documentElement.lang = language.value;
    document.documentElement.classList.toggle("dark", dark.value);
  }, [language.value, dark.value]);

  const [, section, id] = path.value.split("/");
  const chapter = CHAPTERS.find((name) => name === (id || "kozel"));
  if (!section) return <HomePage />;
  if (section === "t" && id) return <TablePage key={id} tableId={id} />;
  if (section === "matches" && id) return <MatchPage key={id} matchId={id} />;
  if (section === "history") return <HistoryPage />;
  if (section === "check") return <CheckPage />;
  if (section === "rules" && chapter) return <RulesPage chapter={chapter} />;
  return (
    <Page>
      <DeadEnd>{words().site.noPage}</DeadEnd>
    </Page>
  );
}
