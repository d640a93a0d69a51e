import { render } from "preact";
import { awaitInstalling } from "./feel/installing";
import { wakeSenses } from "./feel/senses";
import { followCalls } from "./inbox/Calls";
import { keepInbox } from "./inbox/contents";
import { WORDLESS } from "./messages/catalogue";
import { fetchWords } from "./messages/language";
import { keepListening } from "./net/listening";
import { arrive } from "./net/session";
import { followQueue } from "./queue/queueing";
import { App } from "./site/App";
import { NotLoaded } from "./site/NotLoaded";
import { followLinks } from "./site/route";
import { forgetOldTables } from "./storage";
import { noticeKeyboard } from "./table/keyboard";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/site.css";
import "./styles/lobby.css";
import "./styles/board.css";
import "./styles/table.css";
import "./styles/turn.css";
import "./styles/moments.css";
import "./styles/sheet.css";
import "./styles/archive.css";
import "./styles/rules.css";
import "./styles/finding.css";
import "./styles/talk.css";
import "./styles/people.css";
import "./styles/ratings.css";
import "./styles/review.css";
import "./styles/tournaments.css";
import "./styles/lists.css";
import "./styles/screen.css";
import "./styles/print.css";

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
