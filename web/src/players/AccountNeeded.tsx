import { pageWords, words } from "../messages/language";

export function AccountNeeded({ why }: { why?: string }) {
  const { site } = words();
  const { people, account } = pageWords();
  return (
    <div class="card stack">
      <p>{why ?? people.accountNeeded}</p>
      <a class="button primary" href="/register">
        {site.register}
      </a>
      <a class="link centred" href="/sign-in">
        {account.haveAccount}
      </a>
    </div>
  );
}
