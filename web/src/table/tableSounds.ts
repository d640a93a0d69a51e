import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { playCues } from "../device/feedback";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { cuesBetween } from "./cues";

/** Not by rendering, which a tab that is out of sight puts off. */
export function useTableSounds(view: Signal<TableView | undefined>): void {
  useEffect(() => {
    let before = view.peek();
    return view.subscribe((after) => {
      if (before && after) playCues(...cuesBetween(before, after));
      before = after;
    });
  }, [view]);
}
