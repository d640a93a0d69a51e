import { render } from "preact";
import { detectKeyboardUse } from "../board/keyboard";
import { watchCalls } from "../calls/watch";
import { unlockAudioOnTap } from "../device/feedback";
import { captureInstallPrompt } from "../device/install";
import { forgetOldTables } from "../device/storage";
import { requestWakeLockOnTap } from "../device/wakeLock";
import { watchTournamentCalls } from "../inbox/Calls";
import { FALLBACK_TEXT } from "../messages/catalogue";
import { fetchWords } from "../messages/language";
import { startInbox } from "../net/inbox";
import { startSession } from "../net/session";
import { startSubscriptions } from "../net/subscriptions";
import { watchQueue } from "../queue/watch";
import { interceptLinks } from "../ui/navigation";
import { App } from "./App";
import { NotLoaded } from "./NotLoaded";
import "./splash.css";

// The theme, and the classes that any component may use. Their order does not matter.
import.meta.glob("../ui/styles/*.css", { eager: true });

forgetOldTables();
interceptLinks();
void startSession();
startSubscriptions();
startInbox();
watchCalls();
watchQueue();
watchTournamentCalls();
unlockAudioOnTap();
requestWakeLockOnTap();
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
