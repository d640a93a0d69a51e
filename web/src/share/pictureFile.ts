import { PictureService } from "../gen/kozel/v1/picture_pb";
import { clientOf } from "../net/connect";
import { retryBriefly } from "../net/retry";
import { type Context, SIZE } from "./picture/scene";

const QUALITY = 0.86;
const BLOB_LIFE_MS = 60_000;

const pictures = clientOf(PictureService);

/** Draws a picture. Pages may show `data:` images, and not `blob:` ones. */
export function pictureFile(draw: (ctx: Context) => void): { file: File; dataUrl: string } {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIZE;
  draw(canvas.getContext("2d") as Context);
  const dataUrl = canvas.toDataURL("image/jpeg", QUALITY);
  const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  return { file: new File([bytes], "kozel.jpg", { type: "image/jpeg" }), dataUrl };
}

export async function savePicture(file: File): Promise<void> {
  const link = document.createElement("a");
  link.download = file.name;
  // Messengers' browsers on Android ignore a file that a page has made, and pass for Chrome.
  link.href = /Android/.test(navigator.userAgent) ? await uploadedLink(file) : blobLink(file);
  link.click();
}

async function uploadedLink(file: File): Promise<string> {
  const jpeg = new Uint8Array(await file.arrayBuffer());
  return (await retryBriefly(() => pictures.preparePicture({ jpeg }))).path;
}

function blobLink(file: File): string {
  const url = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
  return url;
}
