import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reloadIfReleased } from "../device/reload";
import { Page } from "../frame/Page";
import { needPageWords, words } from "../messages/language";
import { Loading } from "../ui/Loading";
import { NotLoaded } from "./NotLoaded";

// Vite never asks for a sheet twice, so after one has failed a later page could come without its styles.
let sheetFailed = false;
addEventListener("vite:preloadError", ({ payload }) => {
  sheetFailed ||= payload.message.includes(".css");
});

/** Wraps a page that is fetched, with its styles and messages, when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  return (props) => {
    const { site } = words();
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      if (loaded.value) return;
      Promise.all([load(), needPageWords()]).then(
        ([page]) => {
          if (sheetFailed) setFailed(true);
          else loaded.value = page;
        },
        () => reloadIfReleased().then(() => setFailed(true)),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded) return <Loaded {...props} />;
    return <Page>{failed ? <NotLoaded text={site.notLoaded} action={site.tryAgain} /> : <Loading />}</Page>;
  };
}
