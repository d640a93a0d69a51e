import { words } from "../messages/language";
import type { Fault } from "../net/connect";
import { isTransient } from "../net/retry";
import { ErrorMessage } from "./ErrorMessage";
import "./Loading.css";

/** A placeholder while something is fetched. It shows the error if the fetch has failed for good. */
export function Loading({ fault, text }: { fault?: Fault; text?: string }) {
  const { site } = words();
  if (fault && !isTransient(fault)) return <ErrorMessage fault={fault} />;
  return (
    <p class="loading" role="status">
      {fault ? site.retrying : (text ?? site.loading)}
    </p>
  );
}
