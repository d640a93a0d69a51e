import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reloadIfReleased } from "../device/reload";
import { Page } from "../frame/Page";
import { needPageWords, words } from "../messages/language";
import { Loading } from "../ui/Loading";
import { NotLoaded } from "./NotLoaded";

/** A page that is fetched, with the words of such pages, when it is first shown. */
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
          loaded.value = page;
        },
        () => reloadIfReleased().then(() => setFailed(true)),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded) return <Loaded {...props} />;
    return <Page>{failed ? <NotLoaded text={site.notLoaded} action={site.tryAgain} /> : <Loading />}</Page>;
  };
}
