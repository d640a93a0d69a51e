import { pageWords, words } from "../messages/language";

export function AccountNeeded() {
  const { site } = words();
  const { people, account } = pageWords();
  return (
    <div class="card stack">
      <p>{people.accountNeeded}</p>
      <a class="button primary" href="/register">
        {site.register}
      </a>
      <a class="link centred" href="/sign-in">
        {account.haveAccount}
      </a>
    </div>
  );
}
