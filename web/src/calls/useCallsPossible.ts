import { useResource } from "../net/resource";

/** Whether to offer calls. Plain http has no push, so there they need Telegram or another device. */
export function useCallsPossible(): boolean {
  const { value } = useResource(
    async () => isSecureContext || (await import("./otherWays")).hasOtherWay(),
    [],
  );
  return value ?? isSecureContext;
}
