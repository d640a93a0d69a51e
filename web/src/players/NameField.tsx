import { signal } from "@preact/signals";
import { words } from "../messages/language";
import { me } from "../net/session";

export const typedName = signal("");

/** Asks for a name, unless the visitor has one. */
export function NameField() {
  const { site } = words();
  if (me.value) return null;
  return (
    <label class="field">
      <b>{site.yourName}</b>
      <input
        name="name"
        required
        maxLength={24}
        autocomplete="given-name"
        placeholder={site.nameHint}
        value={typedName.value}
        onInput={(event) => {
          typedName.value = event.currentTarget.value;
        }}
        // Enter would press the form's first button, and choose a table or a seat unasked.
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
    </label>
  );
}
