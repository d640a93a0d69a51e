import { account } from "../net/api";
import { retryBriefly } from "../net/retry";

/**
 * Downloads a file by a link from the server, since Telegram's browser ignores a file that a page has made.
 */
export async function download(request: Parameters<typeof account.prepareDownload>[0]): Promise<void> {
  const { path } = await retryBriefly(() => account.prepareDownload(request));
  const link = document.createElement("a");
  link.href = path;
  link.download = "";
  link.click();
}
