import { useState } from "preact/hooks";
import { reloadIfReachable } from "../device/reload";
import "../ui/DeadEnd.css";

/** Says that a part of the client could not be fetched, and offers a reload. */
export function NotLoaded({ text, action }: { text: string; action: string }) {
  const [trying, setTrying] = useState(false);
  const retry = async () => {
    setTrying(true);
    await reloadIfReachable();
    setTrying(false);
  };
  return (
    <div class="dead-end">
      <div role="alert">
        <h1>{text}</h1>
      </div>
      <button type="button" class="button primary" disabled={trying} onClick={retry}>
        {action}
      </button>
    </div>
  );
}
