import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../messages/language";
import { Icon } from "./Icon";
import { historyEntries } from "./navigation";
import "./Dialog.css";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Back closes it. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const rendered = useRef(true);
  const close = () => dialog.current?.close();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    const removeEntry = historyEntries.addDialog(close);
    // Only closing it gives the focus back to what opened it.
    return () => {
      rendered.current = false;
      removeEntry();
      close();
    };
  }, []);
  // A stray tap beside a form must not lose what was typed.
  const onBackdrop = () => dialog.current?.querySelector("form, textarea") || close();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: this is the backdrop, and Escape closes a dialog by itself
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={() => rendered.current && onClose()}
      onClick={(event) => event.target === dialog.current && onBackdrop()}
    >
      <div class="stack">
        <div class="dialog-head">
          <h2>{title}</h2>
          <button type="button" class="plain" aria-label={words().site.close} onClick={close}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps {
  action: string;
  warning: string;
  onConfirm(): void;
  onClose(): void;
}

/** Asks before an action. `onClose` is called whatever the answer, after any `onConfirm`. */
export function Confirm({ action, warning, onConfirm, onClose }: ConfirmProps) {
  const confirm = () => {
    onConfirm();
    onClose();
  };
  return (
    <Dialog title={action} onClose={onClose}>
      <p>{warning}</p>
      <div class="buttons">
        <button type="button" class="button" onClick={onClose}>
          {words().site.cancel}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
