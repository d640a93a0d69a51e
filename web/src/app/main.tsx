import { render } from "preact";
import { wakeSenses } from "../device/feedback";
import { awaitInstalling } from "../device/install";
import { forgetOldTables } from "../device/storage";
import { followCalls } from "../inbox/Calls";
import { WORDLESS } from "../messages/catalogue";
import { fetchWords } from "../messages/language";
import { keepInbox } from "../net/inbox";
import { arrive } from "../net/session";
import { keepListening } from "../net/subscriptions";
import { followQueue } from "../queue/search";
import { noticeKeyboard } from "../table/keyboard";
import { followLinks } from "../ui/navigation";
import { App } from "./App";
import { NotLoaded } from "./NotLoaded";
import "../styles/theme.css";
import "../styles/controls.css";
import "../styles/site.css";
import "../styles/lobby.css";
import "../styles/board.css";
import "../styles/table.css";
import "../styles/turn.css";
import "../styles/moments.css";
import "../styles/sheet.css";
import "../styles/archive.css";
import "../styles/rules.css";
import "../styles/finding.css";
import "../styles/talk.css";
import "../styles/people.css";
import "../styles/ratings.css";
import "../styles/review.css";
import "../styles/tournaments.css";
import "../styles/lists.css";
import "../styles/screen.css";
import "../styles/print.css";

forgetOldTables();
followLinks();
void arrive();
keepListening();
keepInbox();
followQueue();
followCalls();
wakeSenses();
noticeKeyboard();
awaitInstalling();

fetchWords()
  .then(
    () => <App />,
    () => <NotLoaded {...WORDLESS} />,
  )
  .then((page) => {
    const root = document.getElementById("app") as HTMLElement;
    root.replaceChildren();
    render(page, root);
  });
