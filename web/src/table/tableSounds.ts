import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { playCues } from "../device/feedback";
import type { TableView } from "../gen/kozel/v1/table_pb";
import { cuesBetween } from "./cues";

/** Plays the table's sounds. It subscribes to the view, since a hidden tab puts off rendering. */
export function useTableSounds(view: Signal<TableView | undefined>): void {
  useEffect(() => {
    let before = view.peek();
    return view.subscribe((after) => {
      if (before && after) playCues(...cuesBetween(before, after));
      before = after;
    });
  }, [view]);
}
