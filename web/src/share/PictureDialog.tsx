import { useMemo } from "preact/hooks";
import { openShareSheet } from "../device/shareSheet";
import { pageWords, words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Icon } from "../ui/Icon";
import { useRequest } from "../ui/request";
import { type Context, SIZE } from "./picture/scene";
import { pictureFile, savePicture } from "./pictureFile";
import "./PictureDialog.css";

interface Props {
  title: string;
  /** What the picture says, for the message that carries it and for a screen reader. */
  caption: string;
  /** The page that it is about. */
  path: string;
  draw(ctx: Context): void;
  onClose(): void;
}

/** Shows a picture, to be sent through the share sheet where that takes files, or saved. */
export function PictureDialog({ title, caption, path, draw, onClose }: Props) {
  const { share: text } = pageWords();
  const { busy, fault, run } = useRequest();
  // It is ready before the tap, since Safari opens the share sheet only at once.
  const { file, dataUrl } = useMemo(() => pictureFile(draw), [caption]);
  const shared = { files: [file], text: `${caption} ${location.origin}${path}` };
  const canShare = !!navigator.canShare?.(shared);

  return (
    <Dialog title={title} onClose={onClose}>
      <img class="picture" src={dataUrl} alt={caption} width={SIZE} height={SIZE} />
      <ErrorMessage fault={fault} />
      <div class="buttons">
        <button
          type="button"
          class={canShare ? "button" : "button primary"}
          disabled={busy}
          onClick={() => run(() => savePicture(file))}
        >
          {!canShare && <Icon name="download" />} {text.save}
        </button>
        {canShare && (
          <button type="button" class="button primary" onClick={() => openShareSheet(shared)}>
            <Icon name="share" /> {words().talk.send}
          </button>
        )}
      </div>
      {!canShare && <p class="hint">{text.thenAttach}</p>}
    </Dialog>
  );
}
