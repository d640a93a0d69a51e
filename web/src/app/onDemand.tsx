import type { FunctionComponent } from "preact";
import { reloadIfReleased } from "../device/reload";
import { Page } from "../frame/Page";
import { needPageWords, words } from "../messages/language";
import { Loading } from "../ui/Loading";
import { deferred } from "../ui/lazy";
import { NotLoaded } from "./NotLoaded";

// Vite never asks for a sheet twice, so after one has failed a later page could come without its styles.
let sheetFailed = false;
addEventListener("vite:preloadError", ({ payload }) => {
  sheetFailed ||= payload.message.includes(".css");
});

/** Wraps a page that is fetched, with its styles and messages, when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  { awaitsWords = true } = {},
): FunctionComponent<Props> {
  const loadWithWords = async () => {
    const wordsLoading = needPageWords();
    // Whatever needs them asks again, and reports the failure.
    wordsLoading.catch(() => undefined);
    const [page] = await Promise.all([load(), awaitsWords && wordsLoading]).catch(async (error) => {
      await reloadIfReleased();
      throw error;
    });
    if (sheetFailed) throw new Error("A style sheet did not load");
    return page;
  };
  return deferred(loadWithWords, (failed) => {
    const { site } = words();
    return <Page>{failed ? <NotLoaded text={site.notLoaded} action={site.tryAgain} /> : <Loading />}</Page>;
  });
}
