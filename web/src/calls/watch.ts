import { effect } from "@preact/signals";
import { readStored } from "../device/storage";
import { language } from "../messages/language";
import { me } from "../net/session";

/**
 * Keeps calls in step with who is signed in, and their language. It fetches nothing for somebody with no
 * calls.
 */
export function watchCalls(): void {
  effect(() => {
    if (me.value !== undefined && language.value && readStored("calls")) {
      import("./device").then(({ syncDevice }) => syncDevice()).catch(() => undefined);
    }
  });
}
