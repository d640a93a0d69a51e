/** Strips what a messenger took for part of a link. Our paths are letters, digits, hyphens and slashes. */
export function withoutPunctuation(pathname: string): string {
  return pathname.match(/^[a-z0-9/-]*[a-z0-9]/i)?.[0] ?? "/";
}

/** A link's path, query and fragment, as `goTo` takes them. */
export function localAddress({ pathname, search, hash }: Pick<URL, "pathname" | "search" | "hash">): string {
  return withoutPunctuation(pathname) + search + hash;
}
