/** Writes a count with an English noun: "1 point", "2 points". */
export function english(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "1 очко", "2 очка", "5 очков". Kazakh nouns keep their form after a number. */
export function russian(count: number, one: string, few: string, many: string): string {
  const form = new Intl.PluralRules("ru").select(count);
  return `${count} ${form === "one" ? one : form === "few" ? few : many}`;
}
