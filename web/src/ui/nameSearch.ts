// A Russian keyboard lacks the Kazakh letters, and an English one the accents of Kazakh in Latin letters.
// The lobby searches by the same list.
const EQUIVALENT_LETTERS = "аә гғ кқ нң оө уұү хһ иіiıİ её aä gğ nñ oö sş uūü".split(" ");
const PLAIN = new Map(
  EQUIVALENT_LETTERS.flatMap((letters) => [...letters].map((letter) => [letter, letters[0]])),
);

function wordsOf(text: string): string[] {
  const plain = (letter: string) =>
    PLAIN.get(letter) ?? PLAIN.get(letter.toLowerCase()) ?? letter.toLowerCase();
  return (text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => [...word].map(plain).join(""));
}

/** Whether each typed word is somewhere in the name, whatever the case and the keyboard. */
export function matches(name: string, typed: string): boolean {
  const wanted = wordsOf(typed);
  // A name may be only signs, such as an emoji.
  if (wanted.length === 0) return name.includes(typed.trim());
  const whole = wordsOf(name).join(" ");
  return wanted.every((word) => whole.includes(word));
}
