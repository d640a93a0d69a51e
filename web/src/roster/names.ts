const NUMBERING = /^\s*(?:[№#]?\s*\d+\s*[.):]?|[-–—•·*+])\s*/u;
const TELEPHONE = /\+?\(?\d(?:[ ()-]{0,2}\d){6,14}/gu;
const EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u200d|\ufe0f|\u20e3/gu;

/** Names are not separated by commas, since a name may have one in it. */
export const BETWEEN_NAMES = "\u00a0· ";

/** Returns a key that ignores a name's case, punctuation and order of words, as the server's does. */
export function keyOf(name: string): string {
  const words = name
    .toLowerCase()
    .replace(/ё/g, "е")
    .match(/[\p{L}\p{N}]+/gu);
  return words?.sort().join(" ") ?? name;
}

/** Reads a list from a chat or a spreadsheet: a name to a line, or on one line with commas between. */
export function namesIn(pasted: string): string[] {
  const text = pasted.trim();
  const names = text
    .split(/[\n\r]/.test(text) ? /[\n\r;]+/ : /[,;]/)
    .map((line) =>
      line
        .replace(EMOJI, "")
        .replace(TELEPHONE, "")
        .replace(NUMBERING, "")
        .replace(/\s+/g, " ")
        .replace(/^[ ,]+|[ ,+–—-]+$/g, ""),
    )
    // A line that ends in a colon is a heading.
    .filter((name) => /\p{L}/u.test(name) && !name.endsWith(":"));
  return names.filter((name, place) => names.findIndex((one) => keyOf(one) === keyOf(name)) === place);
}
