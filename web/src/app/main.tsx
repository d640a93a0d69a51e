import { render } from "preact";
import { unlockAudioOnTap } from "../device/feedback";
import { captureInstallPrompt } from "../device/install";
import { forgetOldTables } from "../device/storage";
import { watchTournamentCalls } from "../inbox/Calls";
import { FALLBACK_TEXT } from "../messages/catalogue";
import { fetchWords } from "../messages/language";
import { startInbox } from "../net/inbox";
import { startSession } from "../net/session";
import { startSubscriptions } from "../net/subscriptions";
import { watchQueue } from "../queue/search";
import { detectKeyboardUse } from "../table/keyboard";
import { interceptLinks } from "../ui/navigation";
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
interceptLinks();
void startSession();
startSubscriptions();
startInbox();
watchQueue();
watchTournamentCalls();
unlockAudioOnTap();
detectKeyboardUse();
captureInstallPrompt();

fetchWords()
  .then(
    () => <App />,
    () => <NotLoaded {...FALLBACK_TEXT} />,
  )
  .then((page) => {
    const root = document.getElementById("app") as HTMLElement;
    root.replaceChildren();
    render(page, root);
  });
