/** The parameters of a pattern: "/clubs/:id/:code?" has `id`, and may have `code`. */
type Params<Pattern> = Pattern extends `${infer Head}/${infer Rest}`
  ? Params<Head> & Params<Rest>
  : Pattern extends `:${infer Name}?`
    ? Partial<Record<Name, string>>
    : Pattern extends `:${infer Name}`
      ? Record<Name, string>
      : unknown;

/** Gives the page for an address, or undefined if the address is not this route's. */
export type Route<Page> = (address: URL) => Page | undefined;

/**
 * Makes a route. Segments past the end of `pattern` are ignored. `show` is also given the whole address, for
 * its query and fragment.
 */
export function route<Pattern extends string, Page>(
  pattern: Pattern,
  show: (params: Params<Pattern>, address: URL) => Page | undefined,
): Route<Page> {
  return (address) => {
    const segments = address.pathname.split("/");
    const params: Record<string, string> = {};
    for (const [index, part] of pattern.split("/").entries()) {
      const segment = segments[index];
      if (!part.startsWith(":")) {
        if (part !== segment) return undefined;
      } else if (segment) params[part.replace(/[:?]/g, "")] = segment;
      else if (!part.endsWith("?")) return undefined;
    }
    return show(params as Params<Pattern>, address);
  };
}

/** The page of the first route that has one for `address`. */
export function resolve<Page>(routes: readonly Route<Page>[], address: URL): Page | undefined {
  for (const candidate of routes) {
    const page = candidate(address);
    if (page !== undefined) return page;
  }
  return undefined;
}
