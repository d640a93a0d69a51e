import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import { account } from "../net/api";
import { faultOf } from "../net/connect";
import { changeSession } from "../net/session";

export async function signOut(everywhere = false): Promise<void> {
  try {
    await account.signOut({ everywhere });
  } catch (thrown) {
    if (faultOf(thrown).code !== ErrorCode.NOT_SIGNED_IN) throw thrown;
  }
  changeSession();
}
