/** Our paths are letters, digits, hyphens and slashes. A messenger may take what follows a link for part of it. */
export function withoutPunctuation(pathname: string): string {
  return pathname.match(/^[a-z0-9/-]*[a-z0-9]/i)?.[0] ?? "/";
}
