import { words } from "../messages/language";
import { hasAccount, me } from "../net/session";

/** Says why the reader may not have a seat, if the table is another club's or needs an account. */
export function AdmissionNote({ outsider, needsAccount }: { outsider: boolean; needsAccount: boolean }) {
  const { site, matchmaking, errors } = words();
  const signIn = <a href="/sign-in">{site.signIn}</a>;
  if (outsider) {
    return (
      <p class="note">
        {errors.MEMBERS_ONLY} {!hasAccount.value && signIn}
      </p>
    );
  }
  // Until the session is known, the reader may have an account.
  if (!needsAccount || me.value === undefined) return null;
  return (
    <p class="note">
      {matchmaking.ratedNeedsAccount} <a href="/register">{site.register}</a> · {signIn}
    </p>
  );
}
