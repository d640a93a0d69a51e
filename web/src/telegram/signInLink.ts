export interface SignInLink {
  code: string;
  /** The page of the call that the link came with. Absent if the player asked for the link. */
  path?: string;
}

/**
 * Reads the fragment of `/telegram#<code><path>`. Anybody can write one, so the path must stay on this site.
 */
export function readSignInLink(hash: string): SignInLink {
  const [, code = "", rest] = hash.match(/^#([\w-]*)(\/.*)?$/) ?? [];
  if (!rest) return { code };
  return { code, path: /^\/[a-z0-9]/i.test(rest) ? rest : "/" };
}
