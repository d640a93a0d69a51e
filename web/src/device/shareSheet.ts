/** Opens the phone's share sheet. The browser reports closing it as a failure, which is ignored. */
export function openShareSheet(data: ShareData): void {
  navigator.share(data).catch(() => undefined);
}
