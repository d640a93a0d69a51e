import { Theme } from "../gen/kozel/v1/review_pb";

/** By their names in a link, in the order in which they are offered. */
const NAMED = {
  fish: Theme.FISH,
  partner: Theme.PARTNER,
  double: Theme.DOUBLE,
  counting: Theme.COUNTING,
  score: Theme.SCORE,
};

export const THEMES: readonly Theme[] = Object.values(NAMED);

export function themeNamed(name: string | null): Theme | undefined {
  return Object.entries(NAMED).find(([known]) => known === name)?.[1];
}

/** The link to the next puzzle of a theme or of any, or with `id` to one puzzle among those. */
export function puzzleLink(theme?: Theme, id?: string): string {
  const name = Object.entries(NAMED).find(([, known]) => known === theme)?.[0];
  return `/puzzles${id ? `/${id}` : ""}${name ? `?theme=${name}` : ""}`;
}
