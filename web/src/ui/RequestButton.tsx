import type { ComponentChildren } from "preact";
import { ErrorMessage } from "./ErrorMessage";
import { useRequest } from "./request";

interface Props {
  class?: string;
  "aria-label"?: string;
  request(): Promise<unknown>;
  children: ComponentChildren;
}

/** A button that is disabled while its request is in progress, and is followed by the error if that fails. */
export function RequestButton({ request, children, ...button }: Props) {
  const { busy, fault, run } = useRequest();
  return (
    <>
      <button type="button" class="button" {...button} disabled={busy} onClick={() => run(request)}>
        {children}
      </button>
      <ErrorMessage fault={fault} />
    </>
  );
}
