export const account = {
  whyAccount:
    "An account gives you a rating, friends and a steady partner, on any phone. It needs no e-mail, and the matches that you played as a guest stay yours.",
  nameHint: "Everybody sees it, and you sign in with it.",
  badName:
    "A name has 2 to 24 Kazakh, Russian or Latin letters or digits. After the first, it may also have spaces and . _ ' -",
  password: "Password",
  oldPassword: "Current password",
  newPassword: "New password",
  passwordHint: "At least 8 characters.",
  showPassword: "Show it",
  haveAccount: "I have an account already",
  wrongSignIn: "The name or the password is wrong. Check both, and try again.",
  guestWillBeLost: (name: string) =>
    `You are playing as the guest ${name}. If you sign in, the guest's matches and seats stay behind for good.`,
  keepHistory: "To keep them, make a new account.",

  forgot: "I forgot my password",
  recover: "Get your account back",
  recoverAction: "Set the password and sign in",
  howToRecover: "Enter the recovery code that you were given with your account, and choose a new password.",
  code: "Recovery code",
  codeHint: "Capitals, spaces and dashes do not matter.",
  wrongCode: "The name or the code is wrong. Only the newest code works.",
  noCode: "Without the code or the password, an account cannot be got back: make a new one.",
  keepCode: "Keep this code",
  whyCode: "If you forget your password, it lets you back in. Write it down, or send it to yourself.",
  shownOnce: "It is shown only this once. Give it to nobody.",
  saveCode: "Save as a file",
  codeKept: "I have kept it",
  codeNotKept:
    "You have not confirmed that you kept your recovery code, and this page cannot show it again. If you do not have it, get a new one now, while you know your password.",
  codeNote: (name: string, code: string, url: string) =>
    `Kozel\nName: ${name}\nRecovery code: ${code}\n${url}`,

  signedOut: "You are not signed in on this device.",
  myPage: "My page and rating",
  changePassword: "Change the password",
  passwordChanged: "The password is changed, and your other devices are signed out.",
  renewCode: "Get a new recovery code",
  renewWarning: "The old code will stop working.",
  exportData: "Download my data",
  signOutWarning: "To come back you will need your name and password.",
  signOutEverywhere: "Sign out everywhere",
  everywhereWarning:
    "Every device is signed out, this one too. To come back you will need your name and password.",
  deleteAccount: "Delete my account",
  deleteWarning:
    "Your name, ratings, pairs and friends go, and cannot be brought back. Your matches stay in the others' histories, without your name.",
  reportsStay:
    "A report about you stays open. Until it is closed, and while a mute lasts, nobody can take your name.",
  finishFirst: "You are in a match. Finish it or leave it first.",
  deleteForGood: "Delete it for good",
  deleted: "Your account is deleted.",
};
