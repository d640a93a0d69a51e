import { computed } from "@preact/signals";
import { TableState } from "../gen/kozel/v1/lobby_pb";
import { inbox } from "../net/inbox";

/** The solver is in the queue, or sits at a table that is filling. */
export const isWaiting = computed(
  () => !!inbox.value.queue || inbox.value.tables.some(({ state }) => state === TableState.GATHERING),
);
