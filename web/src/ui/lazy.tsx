import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reloadIfReachable } from "../device/reload";
import { needPageWords, words } from "../messages/language";
import { Notice } from "./Notice";

/**
 * Wraps a part of a page that is fetched when it is first shown, with `pageWords` unless told that it needs
 * none. A failure never reloads the page unasked, since the part may be shown over a match.
 */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  { withPageWords = true } = {},
): FunctionComponent<Props> {
  return deferred(
    () => Promise.all([load(), withPageWords && needPageWords()]).then(([part]) => part),
    (failed) => {
      const { site } = words();
      return failed && <Notice actions={[[site.tryAgain, reloadIfReachable]]}>{site.notLoaded}</Notice>;
    },
  );
}

/** Wraps a component that is loaded when it is first shown. Until it comes, `placeholder` takes its place. */
export function deferred<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  placeholder: (failed: boolean) => ComponentChildren,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  return (props) => {
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      if (loaded.value) return;
      load().then(
        (component) => {
          loaded.value = component;
        },
        () => setFailed(true),
      );
    }, []);
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : placeholder(failed);
  };
}
